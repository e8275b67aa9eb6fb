package rooms

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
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
	room     room
	position Position
	receipts receipts
	indexed  Listing

	// speaker orders chat, so that storing a line never holds up a move.
	speaker gate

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
		hub: h, code: code, room: room{code: code}, receipts: receipts{},
		writer: make(gate, 1), speaker: make(gate, 1), next: Snapshot{uptime: h.uptime},
	}
	l.unfollow = h.store.Follow(code, func(position Position) { go l.follow(position) })
	return l
}

// retire stops a room that leaves memory. It needs Hub.mu.
func (l *live) retire() {
	l.unfollow()
	if l.idle != nil {
		l.idle.Stop()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.retired = true
	if l.timer != nil {
		l.timer.Stop()
	}
}

func (l *live) load(ctx context.Context) error {
	if l.snapshot.Load() != nil {
		return nil
	}
	if err := l.writer.enter(ctx); err != nil {
		return err
	}
	defer l.writer.leave()
	if l.snapshot.Load() != nil {
		return nil
	}
	return l.catchUp(ctx)
}

// follow takes in an entry that another hub appended, or one whose append seemed to fail.
func (l *live) follow(position Position) {
	ctx := l.hub.life
	if l.writer.enter(ctx) != nil {
		return
	}
	defer l.writer.leave()
	if position <= l.position {
		return
	}
	if err := l.catchUp(ctx); err != nil && ctx.Err() == nil {
		l.hub.log.Error("cannot follow a room", "room", l.code, "error", err)
	}
}

// catchUp folds in the rest of the journal. It needs the writer's gate.
func (l *live) catchUp(ctx context.Context) error {
	records, err := l.hub.store.Read(ctx, l.code, l.position)
	if err != nil {
		return fmt.Errorf("reading room %s: %w", l.code, err)
	}
	for _, record := range records {
		if err := l.replay(record); err != nil {
			l.hub.log.Error("cannot replay a room", "room", l.code, "position", record.Position, "error", err)
			return rules.Refuse("room-damaged")
		}
	}
	if l.position == 0 {
		return nil
	}
	if l.snapshot.Load() == nil {
		if err := l.loadChat(ctx); err != nil {
			return err
		}
	}
	// What the index holds is not known here, so the next append with anything due rewrites it.
	l.indexed = l.room.listing()
	l.indexed.Due = 0
	l.show(ctx)
	return nil
}

func (l *live) replay(record Record) (err error) {
	defer func() {
		if recover() != nil { // its value may hold a secret
			err = errors.New("the entry caused a panic")
		}
	}()
	var e entry
	if json.Unmarshal(record.Data, &e) != nil {
		return errors.New("the entry is malformed")
	}
	next, err := l.room.apply(l.hub.games, e)
	if err == nil {
		l.adopt(next, e, record.Position)
	}
	return err
}

// adopt moves on to the room after an entry that is on disk.
func (l *live) adopt(next room, e entry, position Position) {
	if e.ID != "" {
		done := receipt{sum: e.Sum}
		if e.Kind == moved {
			done.answer = next.match.moves[len(next.match.moves)-1].Answer
		}
		l.receipts[receiptKey{l.room.players[e.Seat], l.room.match.number, e.ID}] = done
	}
	l.room, l.position = next, position
}

// errSettled is how a decision says that there is nothing, or nothing more, to append.
var errSettled = errors.New("settled")

// settle appends what decide returns, again and again, until it returns an error. After a
// conflict it catches up, so that decide sees what the rival wrote.
func (l *live) settle(ctx context.Context, decide func(moment) (entry, error)) error {
	if err := l.writer.enter(ctx); err != nil {
		return err
	}
	defer l.writer.leave()
	for range 100 {
		e, err := decide(l.moment())
		if errors.Is(err, errSettled) {
			return nil
		}
		if err == nil {
			err = l.commit(e)
		}
		if errors.Is(err, ErrConflict) {
			err = l.catchUp(ctx)
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("room %s does not settle", l.code)
}

// commit is the only way in which a room changes: first on disk, then in memory, then for
// watchers. It needs the writer's gate.
func (l *live) commit(e entry) error {
	next, err := l.room.apply(l.hub.games, e)
	if err != nil {
		return fmt.Errorf("room %s: %w", l.code, err)
	}
	data, err := json.Marshal(e)
	if err != nil {
		return fmt.Errorf("room %s: %w", l.code, err)
	}
	listing := l.relisting(next)
	position, err := l.hub.store.Append(l.hub.life, l.code, l.position, data, listing)
	if err != nil {
		return fmt.Errorf("appending to room %s: %w", l.code, err)
	}
	if listing != nil {
		l.indexed = *listing
	}
	l.adopt(next, e, position)
	l.show(l.hub.life)
	return nil
}

// relisting returns the listing to store with an entry, or nil if the stored one will do. Waking
// early is harmless, so an ordinary move leaves the index alone.
func (l *live) relisting(next room) *Listing {
	wake := next.due().wake()
	sooner := wake != 0 && (l.indexed.Due == 0 || wake < l.indexed.Due)
	if !sooner && next.phase == l.indexed.Phase && next.players == l.indexed.Players {
		return nil
	}
	return new(next.listing())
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
	return l.commit(e)
}

// join seats a guest. A room that was paired for any game takes on the settings, if there are some.
func (l *live) join(ctx context.Context, guest string, settings *Settings) (seat rules.Seat, err error) {
	err = l.settle(ctx, func(now moment) (entry, error) {
		if seat = l.room.seatOf(guest); seat.IsPlayer() {
			return entry{}, errSettled
		}
		e, err := l.room.decideJoin(guest, settings, now)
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
