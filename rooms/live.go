package rooms

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rules"
)

// live is a room in memory. It has no goroutine: whoever brings a command passes the gate, and
// decides, appends and applies it. Locks are taken in the order writer, Hub.mu, mu.
type live struct {
	hub      *Hub
	code     string
	snapshot atomic.Pointer[Snapshot] // nil until the room is loaded and exists
	unfollow func()

	// Guarded by writer.
	writer   gate
	room     *room
	position Position
	receipts receipts
	indexed  Listing
	// heard is the furthest entry that the store has told of, and reached the furthest that is folded
	// in. While appending is set, the writer compares the two itself.
	heard, reached atomic.Uint64
	appending      atomic.Bool

	// speaker orders chat, so that storing a line never holds up a move.
	speaker gate
	chatEnd Position // changed under both speaker and mu

	// Guarded by Hub.mu.
	users     int
	idle      *time.Timer
	idleSince time.Time

	// Guarded by mu, which is never held across I/O.
	mu       sync.Mutex
	next     Snapshot // what the next publish will show
	presence presence
	timer    *time.Timer
	working  bool // on what is due
	thinking bool
	retired  bool
}

func newLive(h *Hub, code string) *live {
	l := &live{
		hub: h, code: code, room: &room{charter: &charter{code: code}},
		writer: make(gate, 1), speaker: make(gate, 1), next: Snapshot{uptime: h.uptime},
	}
	l.next.room = l.room
	l.presence.unknownUntil = h.started.Add(arrivalLease)
	if h.cluster != nil {
		l.goAbroad()
	}
	l.unfollow = h.store.Follow(code, l.hear)
	return l
}

// retire stops a room that leaves memory. It needs Hub.mu.
func (l *live) retire() {
	if l.isRetired() {
		return
	}
	l.unfollow()
	if l.idle != nil {
		l.idle.Stop()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.retired = true
	if l.presence.abroad != nil {
		l.presence.abroad.stopListening()
	}
	if l.timer != nil {
		l.timer.Stop()
	}
}

func (l *live) isRetired() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.retired
}

func (l *live) create(ctx context.Context, guest string, seat rules.Seat, settings Settings) error {
	if err := l.writer.enter(ctx); err != nil {
		return err
	}
	defer l.writer.leave()
	if l.position != 0 {
		return ErrConflict
	}
	e := l.moment().entry(created, seat)
	e.Guest, e.Settings = guest, &settings
	l.expect(guest)
	err := l.commit(&e)
	if err != nil && !errors.Is(err, ErrConflict) {
		// The room may exist all the same, with a clock running and nobody to visit it.
		l.hub.spawn(func() { l.hub.wake(l.code) })
	}
	return err
}

// join seats a guest. A room that was paired for any game takes on the settings, if there are some.
func (l *live) join(ctx context.Context, guest string, settings *Settings) (seat rules.Seat, err error) {
	err = l.settle(ctx, func(now moment) (entry, error) {
		if seat = l.room.seatOf(guest); seat.IsPlayer() {
			return entry{}, errSettled
		}
		e, err := l.room.decideJoin(guest, settings, now)
		if err == nil {
			err = l.hub.mayOpen(guest)
		}
		if err == nil {
			l.expect(guest)
		}
		return e, err
	})
	return seat, err
}

// do carries out a command at most once, and returns its answer when it is on disk.
func (l *live) do(ctx context.Context, guest string, c Command) (answer string, err error) {
	if err := c.check(); err != nil {
		return "", err
	}
	if c.Kind == Chat {
		return "", l.say(ctx, guest, c)
	}
	err = l.settle(ctx, func(now moment) (entry, error) {
		var done bool
		if answer, done, err = l.receipts.recall(guest, c); done || err != nil {
			return entry{}, cmp.Or(err, errSettled)
		}
		if _, said := l.snapshot.Load().said(guest, c); said {
			return entry{}, rules.Refuse("id-reused")
		}
		return l.room.decide(guest, c, now)
	})
	return answer, err
}

func (l *live) moment() moment {
	now := moment{wall: time.Now(), uptime: l.hub.uptime.now()}
	if snapshot := l.snapshot.Load(); snapshot != nil {
		for seat, since := range snapshot.goneSince {
			if !since.IsZero() {
				now.absent[seat] = l.hub.uptime.ranSince(since)
			}
		}
	}
	return now
}
