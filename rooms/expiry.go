package rooms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// Retention says for how long a hub keeps what is no longer used. Zero keeps it for ever.
type Retention struct {
	// Rooms is how long a room may go without an entry. Then, unless a clock will end it, a waiting
	// room is closed and a running match called off. A closed room that never had a match is deleted
	// after as long again.
	Rooms time.Duration
	// Chat is how long a room's chat outlasts its last line.
	Chat time.Duration
	// Guests is how long a guest is known who has a seat in no room.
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

// Expired counts what [Hub.Expire] did.
type Expired struct{ ClosedRooms, DeletedRooms, Guests int }

const (
	// expiryBatch bounds the rooms of each kind that one call deletes.
	expiryBatch = 100_000
	// visitBatch is how many rooms share one wait for the other nodes.
	visitBatch = 500
)

// Expire removes what has outlived its retention, but no room that anybody is in. A step that fails
// does not stop the others. Several hubs may run it at once on one store.
func (h *Hub) Expire(ctx context.Context, keep Retention, spared Spared) (Expired, error) {
	e := expiry{hub: h, spared: spared}
	now := h.cautiousNow()
	var failures error
	for _, step := range []struct {
		what   string
		period time.Duration
		do     func(context.Context, time.Time) error
	}{
		{"abandoned rooms", keep.Rooms, e.closeAbandoned},
		{"closed rooms", keep.Rooms, e.deleteUnplayed},
		{"finished matches", keep.Matches, e.deletePlayed},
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

// cautiousNow is the wall clock without any leap forward since the start, which must age nothing.
func (h *Hub) cautiousNow() time.Time {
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

// forsaken judges by the room's last entry, since most moves leave its listing alone.
func (s *Snapshot) forsaken(before time.Time) bool {
	return s.room.changed.Before(before) && !s.attended() && s.spectators == 0
}

// visit calls judge for each room, once it is known who is there. It passes over a room that another
// hub has deleted, and one that only a later release may read.
func (e *expiry) visit(ctx context.Context, codes []string, judge func(*live) error) error {
	inEach := func(codes []string, use func(*live) error) error {
		for _, code := range codes {
			if err := e.hub.withRoom(ctx, code, use); err != nil && !isRefusal(err) {
				return err
			}
		}
		return nil
	}
	for some := range slices.Chunk(codes, visitBatch) {
		if e.hub.cluster != nil { // Loading a room asks the other nodes.
			if err := inEach(some, func(*live) error { return nil }); err != nil {
				return err
			}
			select {
			case <-time.After(2 * answerLease):
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err := inEach(some, judge); err != nil {
			return err
		}
	}
	return nil
}

func (e *expiry) closeAbandoned(ctx context.Context, before time.Time) error {
	var codes []string
	for _, listing := range e.hub.directory.all() {
		if listing.Changed.Before(before) {
			codes = append(codes, listing.Code)
		}
	}
	return e.visit(ctx, codes, func(l *live) error {
		var closing bool
		err := l.settle(ctx, func(now moment) (entry, error) {
			open := l.room.phase == Waiting || l.room.phase == Playing
			if !open || !l.snapshot.Load().forsaken(before) || l.room.due().wake() != 0 {
				return entry{}, errSettled
			}
			closing = true
			if l.room.phase == Waiting {
				return now.entry(cancelled, rules.Nobody), nil
			}
			return now.ending(rules.Nobody, rules.Nobody, ReasonCalledOff), nil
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
	codes, err := e.hub.store.EndedRooms(ctx, before, played, expiryBatch)
	if err != nil {
		return err
	}
	return e.visit(ctx, codes, func(l *live) error {
		// A rematch is an entry, so a room that is forsaken has still ended.
		snapshot := l.snapshot.Load()
		event := snapshot.room.settings.Event
		if !snapshot.forsaken(before) || event != "" && e.spared.Event != nil && e.spared.Event(event) {
			return nil
		}
		err := e.hub.deleteRoom(ctx, l.code)
		if err == nil {
			e.DeletedRooms++
		}
		return err
	})
}

func (e *expiry) forgetChat(ctx context.Context, before time.Time) error {
	if err := e.hub.store.ForgetChat(ctx, before); err != nil {
		return err
	}
	for _, l := range e.hub.residents() {
		if s := l.snapshot.Load(); s == nil || len(s.chat) == 0 || !s.chat[len(s.chat)-1].At.Before(before) {
			continue
		}
		if err := l.speaker.enter(ctx); err != nil {
			return err
		}
		err := l.loadChat(ctx)
		if l.speaker.leave(); err != nil {
			return err
		}
	}
	return nil
}

func (e *expiry) forgetGuests(ctx context.Context, before time.Time) (err error) {
	watching := map[string]bool{}
	for _, l := range e.hub.residents() {
		l.mu.Lock()
		for guest := range l.presence.tabs {
			watching[guest] = true
		}
		l.mu.Unlock()
	}
	e.Guests, err = e.hub.store.ForgetGuests(ctx, before, func(id string) bool {
		return watching[id] || e.spared.Guest != nil && e.spared.Guest(id)
	})
	return err
}
