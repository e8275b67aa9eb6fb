package quizzes

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// liveQuiz is a quiz in memory, which need not exist. Whoever holds its lock may take a player's, and
// never the other way round.
type liveQuiz struct {
	service *Service
	code    string
	// users and used are under the service's lock.
	users int
	used  bool

	mu      lock.Mutex
	log     *journal.Log
	state   *quizfold.Quiz
	players []*player // by index; none if the quiz was loaded after it had finished
	publisher

	// indexes holds each player's index by guest, and receipts the sum of each command in the quiz's own journal.
	indexes, receipts sync.Map
	watches           watches
	presence          presence
	// lastGuessAt is the latest time, in milliseconds, that a guess is known to have been given.
	lastGuessAt atomic.Int64

	wake    task.Signal
	stopped atomic.Bool
}

type receiptKey struct {
	guest, id string
	round     int
}

// decision returns the entry to append, or none. After a race it is asked again.
type decision func(*quizfold.Quiz, quizfold.Moment) (*quizfold.Entry, error)

func newLiveQuiz(s *Service, code string) *liveQuiz {
	q := &liveQuiz{service: s, code: code, mu: lock.NewMutex(), state: &quizfold.Quiz{}, wake: task.NewSignal()}
	q.presence.init(s.Clock)
	q.log = journal.New(journal.Config{Store: s.Store, Code: journalOf(code), Fold: q.fold, Behind: q.wake.Raise, Shared: s.Shared})
	q.log.Open()
	return q
}

// stop is called once, when the quiz has left the service's map.
func (q *liveQuiz) stop(reason *rules.Refusal) {
	q.stopped.Store(true)
	q.wake.Raise()
	q.log.Close()
	q.watches.dismissAll(reason)
	if summary := q.summary.Load(); summary != nil && summary.Phase != quiz.Finished {
		q.service.Changed(*summary, quiz.Summary{Code: q.code, Phase: quiz.Finished})
	}
}

func (q *liveQuiz) load(ctx context.Context) error {
	if q.latest.Load() != nil {
		return nil
	}
	return q.mu.Do(ctx, func() error {
		if q.latest.Load() != nil {
			return nil
		}
		q.log.Restart()
		if err := q.log.CatchUp(ctx); err != nil {
			q.closePlayers()
			return err
		}
		if q.state.IsRunning() {
			q.presence.expectEverybody()
		}
		q.publish()
		q.service.Tasks.Go(q.run)
		return nil
	})
}

// refresh takes in what other nodes have acknowledged, to the quiz and to one guest. If that fails, the
// quiz as it stands is better than none.
func (q *liveQuiz) refresh(ctx context.Context, guest string) {
	if !q.service.Shared || q.service.Clock.Outage() != nil {
		return
	}
	if q.catchUp(ctx) == nil {
		if p := q.latest.Load().playerAt(q.indexOf(guest)); p != nil {
			_ = p.catchUp(ctx)
		}
	}
}

// catchUp takes the quiz's lock only if its journal has gone on, so that guessers can call it side by side.
func (q *liveQuiz) catchUp(ctx context.Context) error {
	news, err := q.service.Store.Read(ctx, journalOf(q.code), q.latest.Load().position)
	if err != nil || len(news) == 0 {
		return err
	}
	return q.mu.Do(ctx, func() error {
		defer q.publish()
		return q.log.CatchUp(ctx)
	})
}

// indexOf returns -1 for a guest who never joined.
func (q *liveQuiz) indexOf(guest string) int {
	if index, ok := q.indexes.Load(guest); ok {
		return index.(int)
	}
	return -1
}

func (q *liveQuiz) hasJoined(guest string) bool {
	index, players := q.indexOf(guest), q.latest.Load().state.Players
	return index >= 0 && index < len(players) && !players[index].Removed
}

// update appends what decide returns, and all that falls due before and after it.
func (q *liveQuiz) update(ctx context.Context, decide decision) error {
	return q.mu.Do(ctx, func() error {
		if q.stopped.Load() {
			return errNoQuiz
		}
		defer q.publish()
		var appended bool
		return q.log.Update(ctx, func() error {
			if err := q.advance(ctx); err != nil || appended {
				return err
			}
			e, err := decide(q.state, q.moment())
			if e == nil || err != nil {
				return err
			}
			if err := q.commit(e); err != nil {
				return err
			}
			appended = true
			if err := q.advance(ctx); errors.Is(err, journal.ErrBehind) {
				return err
			}
			return nil // the command is stored, and the quiz's goroutine does whatever is still due
		})
	})
}

// advance appends all that is due. It needs mu.
func (q *liveQuiz) advance(ctx context.Context) error {
	// Each entry takes a player out or a step forward, and a quiz has only so many.
	for {
		if q.state.AwaitsCount() {
			if err := q.awaitGuesses(ctx); err != nil {
				return err
			}
		}
		e, err := q.state.Due(q.service.Games, q.moment())
		if e == nil || err != nil {
			return err
		}
		if e.EndsGuessing() {
			if err := q.service.Clock.CheckTimeout(ctx); err != nil {
				return err
			}
		}
		if err := q.commit(e); err != nil {
			return err
		}
	}
}

// awaitGuesses reads every guess that has been or will be acknowledged in a step that is closed. Here,
// a guess that saw the step open holds its player's lock. On another node, it is stored before that
// node looks whether the step is still open.
func (q *liveQuiz) awaitGuesses(ctx context.Context) error {
	return eachPlayer(ctx, q.players, func(ctx context.Context, p *player) error {
		if q.service.Shared {
			return p.catchUp(ctx)
		}
		return p.follow(ctx)
	})
}

func eachPlayer(ctx context.Context, players []*player, do func(context.Context, *player) error) error {
	const inFlight = 16
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(inFlight, len(players)) {
		group.Go(func() (err error) {
			for i := next.Add(1) - 1; i < int64(len(players)) && err == nil; i = next.Add(1) - 1 {
				err = do(ctx, players[i])
			}
			return err
		})
	}
	return group.Wait()
}

// commit is the only way in which this node changes a quiz's own journal: first on disk, then in memory. It needs mu.
func (q *liveQuiz) commit(e *quizfold.Entry) error {
	next, err := q.state.Apply(q.service.Games, e)
	if err != nil {
		return fmt.Errorf("quiz %s: %w", q.code, err)
	}
	if err := q.service.append(q.log, e); err != nil {
		return err
	}
	q.take(e, next)
	q.addPlayers()
	q.storeSnapshot(q.log.Position())
	return nil
}

// take moves on to the state after an entry. It needs mu.
func (q *liveQuiz) take(e *quizfold.Entry, next *quizfold.Quiz) {
	if e.ID != "" {
		q.receipts.Store(receiptKey{e.By, e.ID, q.state.Round}, e.Sum)
	}
	for index := len(q.state.Players); index < len(next.Players); index++ {
		q.indexes.Store(next.Players[index].Guest, index)
		if q.latest.Load() != nil || time.Since(next.Changed) < arrivalLease { // or else they came long before this load
			q.presence.extend([]string{next.Players[index].Guest}, arrivalLease)
		}
	}
	q.urgent = q.urgent || !e.IsJoin()
	q.state = next
}

// addPlayers follows the journals of those who have joined. It needs mu.
func (q *liveQuiz) addPlayers() {
	for len(q.players) < len(q.state.Players) && q.state.Phase != quiz.Finished {
		q.players = append(q.players, newPlayer(q, len(q.players)))
	}
}

func (q *liveQuiz) closePlayers() {
	for _, p := range q.players {
		p.log.Close()
	}
	q.players = nil
}

// fold is the [journal.Fold], and so runs under mu.
func (q *liveQuiz) fold(records []storage.Record, restart bool) error {
	if len(records) == 0 {
		if q.latest.Load() != nil {
			q.service.drop(q, errNoQuiz)
		}
		return errNoQuiz
	}
	if restart {
		q.state = &quizfold.Quiz{}
	}
	for _, record := range records {
		e, next := new(quizfold.Entry), q.state
		err := task.Contain(func() (err error) {
			if err = journal.Decode(record.Data, e); err == nil {
				next, err = next.Apply(q.service.Games, e)
			}
			return err
		})
		if err != nil {
			return q.giveUp(record.Position, err)
		}
		q.take(e, next)
	}
	q.addPlayers()
	if err := eachPlayer(q.service.Tasks.Context(), q.players, q.readMissedGuesses); err != nil {
		return err
	}
	q.storeSnapshot(storage.End(records))
	return nil
}

// readMissedGuesses reads what a player guessed before their journal was followed, and what another
// node has counted before its notice came.
func (q *liveQuiz) readMissedGuesses(ctx context.Context, p *player) error {
	if q.state.Players[p.index].From > q.state.Round || p.read.Load() && q.state.HasCounted(p.index, p.latest.Load().guesses) {
		return nil
	}
	return p.catchUp(ctx)
}

// giveUp drops a quiz that cannot be replayed, so that nobody is left with a stale board.
func (q *liveQuiz) giveUp(at storage.Position, cause error) error {
	q.service.Log.Error("cannot replay a quiz", "quiz", q.code, "position", at, "error", cause)
	refusal := fold.Unreadable(cause)
	q.service.drop(q, refusal)
	return refusal
}

// moment needs mu.
func (q *liveQuiz) moment() quizfold.Moment {
	now, players := q.service.moment(), q.players
	now.Here, now.WasHere, now.LeaderGone = q.presence.isHere, q.presence.wasHere, q.presence.isLongGone(q.state.Leader)
	now.Attempt = func(state *quizfold.Quiz, player int) *quizfold.Attempt { return players[player].attempt(state) }
	return now
}
