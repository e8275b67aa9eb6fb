package quizzes

import (
	"context"
	"errors"
	"time"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/quiz"
)

const (
	// tick is how often a quiz that is running or attended looks for what is due.
	tick = 250 * time.Millisecond
	// idleTime is how long a finished quiz stays in memory unused, and how often an unattended one wakes.
	idleTime = 2 * time.Minute
	// reportEvery is how often a node tells the others who is connected to it.
	reportEvery = time.Second
)

// run is the quiz's goroutine. It ends when the quiz leaves memory.
func (q *liveQuiz) run() {
	s, ctx := q.service, q.service.Tasks.Context()
	defer q.leaveMemory()
	if s.Shared {
		s.Tasks.Go(q.keepReportingPresence)
	}
	var swept time.Time
	for !q.stopped.Load() && !s.Tasks.Stopped() {
		if err := q.step(ctx); fold.IsFault(err) {
			s.logFault("cannot advance a quiz", q.code, err)
			s.Tasks.Sleep(task.RetryAfter)
			continue
		}
		state, wait := q.latest.Load().state, tick
		if state.Phase == quiz.Finished && time.Since(swept) >= idleTime {
			swept = time.Now()
			s.unloadIfUnused(q, true)
		}
		if !state.IsRunning() && !q.summary.Load().Attended && q.watches.isEmpty() {
			wait = idleTime
		}
		select {
		case <-time.After(wait):
		case <-q.wake:
		case <-ctx.Done():
		}
	}
}

func (q *liveQuiz) leaveMemory() {
	_ = q.mu.Do(context.Background(), func() error { q.closePlayers(); return nil })
	if q.latest.Load().state.IsRunning() && !q.service.Tasks.Stopped() {
		q.service.Tasks.Retry(q.deleteGuessesIfErased)
	}
}

// step does what is due. A game that panics ends its quiz, which would otherwise stand still for ever.
func (q *liveQuiz) step(ctx context.Context) error {
	err := task.Contain(func() error {
		return q.mu.Do(ctx, func() error {
			defer q.publish()
			if q.service.Clock.CheckWrite() != nil {
				return nil // and no wait for the store with the lock held
			}
			return q.log.Update(ctx, func() error {
				if err := q.log.Follow(ctx); err != nil {
					return err
				}
				return q.advance(ctx)
			})
		})
	})
	if errors.Is(err, task.ErrPanic) {
		err = errors.Join(err, q.cancel(ctx, func(*quizfold.Quiz) bool { return true }))
	}
	if state := q.latest.Load().state; err == nil && state.Phase == quiz.Finished && q.service.index.stateOf(q.code) == open {
		return q.service.index.move(ctx, indexEntry{Code: q.code, State: ended, At: state.Changed, Played: state.WasPlayed()}, open)
	}
	return err
}

// cancel ends a quiz of which a condition holds, and runs none of its game's code.
func (q *liveQuiz) cancel(ctx context.Context, wanted func(*quizfold.Quiz) bool) error {
	return q.mu.Do(ctx, func() error {
		defer q.publish()
		return q.log.Update(ctx, func() error {
			if q.state.Phase == quiz.Finished || !wanted(q.state) {
				return nil
			}
			return q.commit(quizfold.Cancellation(q.moment()))
		})
	})
}

// keepReportingPresence never waits for the store, or a node that is slow would seem to have lost its
// guests, and the others would end a round under them.
func (q *liveQuiz) keepReportingPresence() {
	for q.service.Tasks.Sleep(reportEvery) && !q.stopped.Load() {
		q.reportPresence(q.presence.connectedAmong(q.takesPart))
	}
}

func (q *liveQuiz) reportPresence(guests []string) {
	if len(guests) > 0 {
		q.service.Nodes.Send(cluster.News{Quiz: &cluster.QuizPresence{Code: q.code, Guests: guests}})
	}
}
