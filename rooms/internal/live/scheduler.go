package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/bots"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/random"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

// scheduler does what is due in a room: timeouts, the moves of chance, bots' commands, sequels, and
// the consequences of a removal. They race people's commands through the same writer.
type scheduler struct {
	room *Room

	mu    sync.Mutex
	timer *time.Timer
	// At most one job of each kind runs at a time.
	appending, thinking bool
	stopped             bool
}

// update starts what is due now, and sets the timer for what is due next.
func (s *scheduler) update() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return
	}
	latest := s.room.Latest()
	due := latest.room.Due()
	atOnce := due.Roll || due.Sequel != nil || latest.room.RemovalDue(latest.house.Removed)
	if due.Bot != rules.Nobody && !s.thinking {
		s.start(&s.thinking, s.playBot)
	}
	wait, timed := latest.untilDue(due.Timeout)
	switch {
	case s.appending || !timed && !atOnce:
		s.stopTimer()
	case atOnce || wait <= 0:
		s.start(&s.appending, s.appendDue)
	case s.timer == nil:
		s.timer = time.AfterFunc(wait, s.update)
	default:
		s.timer.Reset(wait)
	}
}

// untilDue returns how long it is until the timeout, or until the handover after a match, if either is to come.
func (s *Snapshot) untilDue(timeout fold.Uptime) (wait time.Duration, ok bool) {
	switch {
	case !s.handoverAt.IsZero():
		return time.Until(s.handoverAt), true
	case timeout == 0:
		return 0, false
	default:
		now, stopped := s.clock.Read() // a clock that starts again shows the room anew
		return timeout - now, !stopped
	}
}

func (s *scheduler) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	s.stopTimer()
}

// stopTimer needs mu.
func (s *scheduler) stopTimer() {
	if s.timer != nil {
		s.timer.Stop()
	}
}

// start runs a job in the background and then looks for more, after a pause if it failed. It needs mu.
func (s *scheduler) start(running *bool, job func(context.Context) error) {
	*running = true
	r, tasks := s.room, s.room.set.Tasks
	tasks.Go(func() {
		err := task.Contain(func() error { return job(tasks.Context()) })
		if errors.Is(err, task.ErrPanic) {
			// It would only panic again, with the players left waiting.
			r.logFault("calling off a match whose game is at fault", err)
			err = r.Update(tasks.Context(), (*fold.Room).DecideAbort)
		}
		if err != nil {
			r.logFault("cannot do what is due in a room", err)
			tasks.Sleep(task.RetryAfter)
		}
		s.mu.Lock()
		*running = false
		s.mu.Unlock()
		s.update()
	})
}

func (s *scheduler) appendDue(ctx context.Context) error {
	latest := s.room.Latest()
	switch due := latest.room.Due(); {
	case due.Sequel != nil:
		return s.room.openSequel(ctx, due.Sequel)
	case !latest.handoverAt.IsZero() && !time.Now().Before(latest.handoverAt):
		return s.room.Update(ctx, (*fold.Room).DecideHandover)
	case !due.Roll:
		if err := s.room.set.Clock.CheckTimeout(ctx); err != nil {
			return err
		}
	}
	return s.room.Update(ctx, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		if e, err := room.DecideRemoval(s.room.set.House.Get().Removed, now); e != nil || err != nil {
			return e, err
		}
		return room.DecideDue(now, random.Secure)
	})
}

// playBot sends one command of a bot's, by the same path as a person's. The room goes on meanwhile,
// and if that makes the command stale the bot is simply asked again.
func (s *scheduler) playBot(ctx context.Context) error {
	r := s.room
	if !r.set.Tasks.Sleep(bots.Pause(r.State())) {
		return nil
	}
	state := r.State()
	seat := state.Due().Bot
	if seat == rules.Nobody {
		return nil
	}
	command, err := r.set.Bots.Command(ctx, state, seat, r.set.House.Get().Secrets[state.Settings.Game])
	if err == nil {
		_, err = r.do(ctx, state.Players[seat], command)
	}
	switch rules.CodeOf(err) {
	case fold.RefusalStale, fold.RefusalNoOffer, fold.RefusalRoomClosed, fold.RefusalOpponentRemoved, fold.RefusalMovedOn, rules.RefusalMatchOver:
		return nil
	default:
		return err
	}
}
