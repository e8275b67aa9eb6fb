package rooms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/live"
)

// Retention says for how long a hub keeps what is no longer used. Zero keeps it for ever. A quiz is
// kept as a room is, and its rounds count as matches.
type Retention struct {
	// Rooms is how long a room may go without an entry. Then, unless a clock will end it, a waiting
	// room is closed and a running match called off. A closed room that never had a match is deleted
	// after as long again.
	Rooms time.Duration
	// Chat is how long a room's chat outlasts its last line.
	Chat time.Duration
	// Guests is how long a guest is known who has a seat in no room, and has not come back after their first visit.
	Guests time.Duration
	// Matches is how long a room that has had a match outlasts its last entry. Its results go with it.
	Matches time.Duration
}

// Spared names what a hub cannot tell is still needed. A nil function spares nothing.
type Spared struct {
	Guest func(id string) bool
	// Event spares the rooms of a tournament.
	Event func(id string) bool
}

// Expired counts what [Hub.Expire] did. A quiz counts as a room.
type Expired struct{ ClosedRooms, DeletedRooms, Guests int }

const (
	// expiryBatch bounds the rooms of each kind that one call deletes.
	expiryBatch = 100_000
	// loadBatch is how many rooms share one wait for the other nodes.
	loadBatch = 500
)

// Expire removes what has outlived its retention, but no room that anybody is in. A step that fails
// does not stop the others. Several hubs may run it at once on one store.
func (h *Hub) Expire(ctx context.Context, keep Retention, spared Spared) (Expired, error) {
	e := expiry{hub: h, spared: spared}
	now := h.nowWithoutLeaps()
	var failures error
	for _, step := range []struct {
		what   string
		period time.Duration
		do     func(context.Context, time.Time) error
	}{
		{"abandoned rooms", keep.Rooms, e.closeAbandoned},
		{"closed rooms", keep.Rooms, e.deleteUnplayed},
		{"finished matches", keep.Matches, e.deletePlayed},
		{"abandoned quizzes", keep.Rooms, e.closeQuizzes},
		{"closed quizzes", keep.Rooms, e.deleteQuizzes(false)},
		{"finished quizzes", keep.Matches, e.deleteQuizzes(true)},
		{"chat", keep.Chat, e.forgetChat},
		{"guests", keep.Guests, e.forgetGuests},
	} {
		if step.period <= 0 {
			continue
		}
		if err := step.do(ctx, now.Add(-step.period)); err != nil {
			failures = errors.Join(failures, fmt.Errorf("expiring %s: %w", step.what, err))
		}
	}
	return e.Expired, failures
}

// nowWithoutLeaps is the wall clock without any leap forward since the start, which must age nothing.
func (h *Hub) nowWithoutLeaps() time.Time {
	now, counted := time.Now().Round(0), h.started.Add(time.Since(h.started)).Round(0)
	if counted.Before(now) {
		return counted
	}
	return now
}

// expiry is one call of Expire.
type expiry struct {
	Expired
	hub    *Hub
	spared Spared
}

// eachRoom calls use for each room, once it is known who is there. It passes over a room that another
// hub has deleted, and one that only a later release may read.
func (e *expiry) eachRoom(ctx context.Context, codes []string, use func(*live.Room) error) error {
	inEach := func(codes []string, use func(*live.Room) error) error {
		for _, code := range codes {
			if err := e.hub.withRoom(ctx, code, use); fold.IsFault(err) {
				return err
			}
		}
		return nil
	}
	for batch := range slices.Chunk(codes, loadBatch) {
		// Loading a room asks the other nodes who is in it.
		if err := inEach(batch, func(*live.Room) error { return nil }); err != nil {
			return err
		}
		select {
		case <-time.After(2 * e.hub.nodes.AnswerTime()):
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := inEach(batch, use); err != nil {
			return err
		}
	}
	return nil
}

func (e *expiry) closeAbandoned(ctx context.Context, before time.Time) error {
	var codes []string
	for _, listing := range e.hub.directory.All() {
		if listing.Changed.Before(before) { // most moves leave the listing alone, so this is only a first cut
			codes = append(codes, listing.Code)
		}
	}
	return e.eachRoom(ctx, codes, func(r *live.Room) error {
		var closing bool
		err := r.Update(ctx, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
			if !r.IsAbandoned(before) || room.Due().At() != 0 {
				return nil, nil
			}
			entry, err := room.DecideAbort(now)
			closing = closing || entry != nil
			return entry, err
		})
		if err == nil && closing {
			e.ClosedRooms++
		}
		return err
	})
}

func (e *expiry) deleteUnplayed(ctx context.Context, before time.Time) error {
	return e.deleteEnded(ctx, before, false)
}

func (e *expiry) deletePlayed(ctx context.Context, before time.Time) error {
	return e.deleteEnded(ctx, before, true)
}

func (e *expiry) deleteEnded(ctx context.Context, before time.Time, played bool) error {
	codes, err := e.hub.config.Store.EndedRooms(ctx, before, played, expiryBatch)
	if err != nil {
		return err
	}
	return e.eachRoom(ctx, codes, func(r *live.Room) error {
		// A rematch is an entry, so a room that is abandoned has still ended.
		event := r.State().Settings.Event
		if !r.IsAbandoned(before) || event != "" && e.spared.Event != nil && e.spared.Event(event) {
			return nil
		}
		err := e.hub.deleteRoom(ctx, r.State().Code)
		if err == nil {
			e.DeletedRooms++
		}
		return err
	})
}

func (e *expiry) closeQuizzes(ctx context.Context, before time.Time) error {
	closed, err := e.hub.quizzes.CloseAbandoned(ctx, before)
	e.ClosedRooms += closed
	return err
}

func (e *expiry) deleteQuizzes(played bool) func(context.Context, time.Time) error {
	return func(ctx context.Context, before time.Time) error {
		deleted, err := e.hub.quizzes.DeleteEnded(ctx, before, played)
		e.DeletedRooms += deleted
		return err
	}
}

func (e *expiry) forgetChat(ctx context.Context, before time.Time) error {
	if err := e.hub.config.Store.ForgetChat(ctx, before); err != nil {
		return err
	}
	return e.hub.rooms.ReloadChat(ctx, before)
}

func (e *expiry) forgetGuests(ctx context.Context, before time.Time) (err error) {
	connected := e.hub.rooms.Connected()
	inQuizzes, err := e.hub.quizzes.Guests(ctx)
	if err != nil {
		return err
	}
	e.Guests, err = e.hub.config.Store.ForgetGuests(ctx, before, func(id string) bool {
		return connected[id] || inQuizzes[id] || e.hub.returns.Get(id) || e.spared.Guest != nil && e.spared.Guest(id)
	})
	return err
}
