package quizzes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/joincode"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/internal/random"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// The most quizzes that may be open at once, for one leader and in all.
const (
	maxLed  = 10
	maxOpen = 1000
)

// Quizzes is a hub's quizzes. It is safe for concurrent use, and takes codes as people type them. An
// error from it is a [*rules.Refusal], for the guest, or a fault of the server.
type Quizzes struct{ service *Service }

// Public returns the part of the service that the hub's callers get.
func (s *Service) Public() Quizzes { return Quizzes{s} }

// Create opens a quiz, which its leader has not joined. A round that is refused gives a [*quiz.RoundError].
func (z Quizzes) Create(ctx context.Context, leader string, plan quiz.Plan) (code string, err error) {
	err = task.Contain(func() (err error) {
		code, err = z.service.create(ctx, leader, plan, quizfold.Roster{})
		return err
	})
	return code, err
}

// Join makes a guest a player, from the next round if one is under way. Joining again changes nothing.
func (z Quizzes) Join(ctx context.Context, code, guest string) error {
	if guest == "" {
		return rules.Refuse(fold.RefusalNoGuest)
	}
	return z.service.with(ctx, code, func(q *liveQuiz) error {
		return q.update(ctx, func(state *quizfold.Quiz, now quizfold.Moment) (*quizfold.Entry, error) {
			return state.DecideJoin(guest, now)
		})
	})
}

// Look returns a quiz as a guest may know it now, or as anybody may if guest is empty.
func (z Quizzes) Look(ctx context.Context, code, guest string) (view quiz.View, err error) {
	err = z.service.with(ctx, code, func(q *liveQuiz) error {
		q.refresh(ctx, guest)
		view = q.view(guest)
		return nil
	})
	return view, err
}

// Watch connects a guest, or nobody in particular if guest is empty. changed is called when their view
// has changed, except for the race while they are guessing. It must return at once and not call the hub.
func (z Quizzes) Watch(ctx context.Context, code, guest string, changed func()) (watch *Watch, err error) {
	err = z.service.with(ctx, code, func(q *liveQuiz) error {
		if _, err := z.service.acquire(ctx, code); err != nil { // until the watch is closed
			return err
		}
		watch = q.connect(guest, changed)
		q.refresh(ctx, guest)
		return nil
	})
	return watch, err
}

// Results returns the standings, and the rounds that have been revealed.
func (z Quizzes) Results(ctx context.Context, code string) (results quiz.Results, err error) {
	err = z.service.with(ctx, code, func(q *liveQuiz) error {
		q.refresh(ctx, "")
		results = q.latest.Load().state.Results(z.service.Name)
		return nil
	})
	return results, err
}

// Guesses returns, by guest and round, the guesses that counted in the rounds that have been revealed.
// It reads every player's journal.
func (z Quizzes) Guesses(ctx context.Context, code string) (byGuest map[string]map[int][]quiz.Move, err error) {
	err = z.service.with(ctx, code, func(q *liveQuiz) error {
		q.refresh(ctx, "")
		state := q.latest.Load().state
		byGuest = map[string]map[int][]quiz.Move{}
		for index, player := range state.Players {
			guesses, err := newUnfollowedPlayer(q, index).readAll(ctx)
			if err != nil {
				return err
			}
			byGuest[player.Guest] = state.RevealedMoves(index, guesses)
		}
		return nil
	})
	return byGuest, err
}

// Open returns the quizzes that have not finished, the newest first. With a guest, it returns only
// those that they lead or have joined. It may lag by a fraction of a second, and does no I/O.
func (z Quizzes) Open(guest string) []quiz.Summary { return z.service.Open(guest) }

// Played returns the codes of the quizzes that have ended since a time with a round revealed, the latest first.
func (z Quizzes) Played(since time.Time) (codes []string) {
	entries := z.service.index.entries()
	slices.SortFunc(entries, func(a, b indexEntry) int { return b.At.Compare(a.At) })
	for _, e := range entries {
		if e.State == ended && e.Played && !e.At.Before(since) {
			codes = append(codes, e.Code)
		}
	}
	return codes
}

// Lead carries out one of the leader's commands for the host, and needs no ID or Round in it. The
// caller checks that the request is the host's.
func (z Quizzes) Lead(ctx context.Context, code string, c quiz.Command) error {
	return z.service.with(ctx, code, func(q *liveQuiz) error {
		return q.update(ctx, func(state *quizfold.Quiz, now quizfold.Moment) (*quizfold.Entry, error) {
			return state.Lead(c, z.service.Games, now)
		})
	})
}

func (s *Service) create(ctx context.Context, leader string, plan quiz.Plan, roster quizfold.Roster) (code string, err error) {
	if err := s.checkLimits(leader); err != nil {
		return "", err
	}
	first, err := quizfold.Creation(leader, plan, roster, s.Games, s.moment())
	if err != nil {
		return "", err
	}
	err = s.GuardErase(ctx, leader, func() error {
		if code, err = s.reserveCode(); err != nil {
			return err
		}
		if err := s.append(journal.New(journal.Config{Store: s.Store, Code: journalOf(code)}), first); err != nil {
			return err
		}
		if err := s.index.move(s.Tasks.Context(), indexEntry{Code: code, State: open, At: time.Now().UTC()}, ""); err != nil {
			return err
		}
		return s.keepLoaded(s.Tasks.Context(), code)
	}, func(ctx context.Context) error { return s.discard(ctx, code) })
	return code, err
}

// discard deletes a quiz that has just been opened, or whatever an erase has left of it.
func (s *Service) discard(ctx context.Context, code string) error {
	if err := s.index.move(ctx, indexEntry{Code: code, State: ended, At: time.Now().UTC()}, open); err != nil {
		return err
	}
	return s.deleteQuiz(ctx, code)
}

func (s *Service) checkLimits(leader string) error {
	led := slices.DeleteFunc(s.Open(leader), func(q quiz.Summary) bool { return q.Leader.Guest != leader })
	switch {
	case leader == "":
		return rules.Refuse(fold.RefusalNoGuest)
	case s.NoRateLimits:
		return nil
	case len(led) >= maxLed:
		return rules.Refuse("too-many-quizzes", "n", maxLed)
	case len(s.Open("")) >= maxOpen:
		return rules.Refuse("quizzes-full")
	default:
		return nil
	}
}

// reserveCode takes a code from the rooms' stock, by opening a journal under it and deleting that.
// The store never gives a deleted code out again, and a look for a room finds nothing there.
func (s *Service) reserveCode() (code string, err error) {
	ctx := s.Tasks.Context()
	// While most codes are free, a few draws are plenty.
	for range 20 {
		code = joincode.New()
		if _, err = s.Store.Append(ctx, code, 0, []byte(`{"kind":"reserved"}`), nil); err == nil {
			return code, s.Store.DeleteRoom(ctx, code)
		} else if !errors.Is(err, storage.ErrConflict) {
			break
		}
	}
	return "", fmt.Errorf("finding a free code: %w", err)
}

// moment leaves out what only a quiz knows.
func (s *Service) moment() quizfold.Moment {
	house := s.House.Get()
	now, stopped := s.Clock.Read()
	return quizfold.Moment{
		Wall: time.Now(), Uptime: now, Stopped: stopped,
		Secrets: house.Secrets, Banned: house.Removed, Rand: random.Secure,
	}
}
