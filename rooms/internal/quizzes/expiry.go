package quizzes

import (
	"context"
	"fmt"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rules"
)

// CloseAbandoned cancels the quizzes that wait, gathering or paused, with nobody in them and no entry
// since a time. It returns how many.
func (s *Service) CloseAbandoned(ctx context.Context, before time.Time) (closed int, err error) {
	for _, summary := range s.Open("") {
		q := s.inMemory(summary.Code)
		if q == nil || summary.Attended || !q.watches.isEmpty() {
			continue
		}
		var abandoned bool
		err := q.cancel(ctx, func(state *quizfold.Quiz) bool {
			abandoned = state.Changed.Before(before) && (!state.IsRunning() || summary.Paused)
			return abandoned
		})
		if fold.IsFault(err) {
			return closed, err
		}
		if abandoned && err == nil {
			closed++
		}
	}
	return closed, nil
}

// DeleteEnded deletes the quizzes that ended before a time and that nobody is in: those that had a
// round revealed if played is set, and otherwise those that had none. It returns how many.
func (s *Service) DeleteEnded(ctx context.Context, before time.Time, played bool) (n int, err error) {
	for _, e := range s.index.entries() {
		q := s.inMemory(e.Code)
		if e.State != ended || e.Played != played || !e.At.Before(before) || q != nil && !q.watches.isEmpty() {
			continue
		}
		if err := s.deleteQuiz(ctx, e.Code); fold.IsFault(err) {
			return n, fmt.Errorf("deleting quiz %s: %w", e.Code, err)
		} else if err == nil {
			n++
		}
	}
	return n, nil
}

// deleteQuiz goes from the players' journals to the index, so that a later call finds whatever a failure leaves.
func (s *Service) deleteQuiz(ctx context.Context, code string) error {
	players, err := s.guestsOf(ctx, code)
	if err != nil {
		return err
	}
	for index := range max(0, len(players)-1) {
		if err := s.Store.DeleteRoom(ctx, playerJournalOf(code, index)); err != nil {
			return err
		}
	}
	if err := s.Store.DeleteRoom(ctx, journalOf(code)); err != nil {
		return err
	}
	if q := s.inMemory(code); q != nil {
		s.drop(q, errNoQuiz)
	}
	return s.index.move(ctx, indexEntry{Code: code, State: deleted, At: time.Now().UTC()}, ended)
}

// deleteGuessesIfErased is for a quiz that has been stopped. A guess that was on its way during an erase
// has begun its player's journal anew, where nothing would ever find it.
func (q *liveQuiz) deleteGuessesIfErased(ctx context.Context) error {
	store := q.service.Store
	if entries, err := store.Read(ctx, journalOf(q.code), 0); err != nil || len(entries) > 0 {
		return err
	}
	return eachPlayer(ctx, q.latest.Load().players, func(ctx context.Context, p *player) error {
		return p.mu.Do(ctx, func() error {
			code := playerJournalOf(q.code, p.index)
			if guesses, err := store.Read(ctx, code, 0); err != nil || len(guesses) == 0 {
				return err
			}
			return store.DeleteRoom(ctx, code)
		})
	})
}

// guestsOf returns a quiz's players and then its leader, or nobody if it is gone. The quiz does not stay in memory.
func (s *Service) guestsOf(ctx context.Context, code string) (guests []string, err error) {
	wasLoaded := s.inMemory(code) != nil
	var loaded *liveQuiz
	err = s.with(ctx, code, func(q *liveQuiz) error {
		state := q.latest.Load().state
		for _, player := range state.Players {
			guests = append(guests, player.Guest)
		}
		guests, loaded = append(guests, state.Leader), q
		return nil
	})
	if !wasLoaded && loaded != nil && s.index.stateOf(code) == ended {
		s.unloadIfUnused(loaded, false)
	}
	if rules.CodeOf(err) == errNoQuiz.Code {
		return nil, nil
	}
	return guests, err
}

// Guests returns everybody whom a stored quiz names. It reads them all.
func (s *Service) Guests(ctx context.Context) (map[string]bool, error) {
	named := map[string]bool{}
	for _, e := range s.index.entries() {
		guests, err := s.guestsOf(ctx, e.Code)
		if fold.IsFault(err) {
			return nil, err
		}
		for _, guest := range guests {
			named[guest] = true
		}
	}
	return named, nil
}
