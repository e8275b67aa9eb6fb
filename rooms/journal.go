package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/parlour/parlour/rules"
)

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

// hear is the store's word of an entry, which is nearly always this room's own.
func (l *live) hear(position Position) {
	if uint64(position) > l.heard.Load() { // a store tells of one entry at a time
		l.heard.Store(uint64(position))
	}
	if !l.appending.Load() {
		l.followIfBehind()
	}
}

func (l *live) followIfBehind() {
	if heard := l.heard.Load(); heard > l.reached.Load() {
		l.hub.spawn(func() { l.follow(Position(heard)) })
	}
}

// follow takes in an entry that another hub appended, or one whose append seemed to fail. It
// keeps trying while the store fails, since no second notice will come.
func (l *live) follow(position Position) {
	for {
		err := l.reach(position)
		if err == nil || isRefusal(err) || l.isRetired() || l.hub.life.Err() != nil {
			return
		}
		l.hub.log.Error("cannot follow a room", "room", l.code, "error", err)
		l.hub.pause(retryAfter)
	}
}

func (l *live) reach(position Position) error {
	if err := l.writer.enter(l.hub.life); err != nil {
		return err
	}
	defer l.writer.leave()
	if position <= l.position {
		return nil
	}
	return l.catchUp(l.hub.life)
}

// catchUp folds in the rest of the journal. It needs the writer's gate.
func (l *live) catchUp(ctx context.Context) error {
	records, err := l.hub.store.Read(ctx, l.code, l.position)
	if err != nil {
		return fmt.Errorf("reading room %s: %w", l.code, err)
	}
	for _, record := range records {
		if err := contain(func() error { return l.replay(record) }); err != nil {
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
	l.show()
	return nil
}

func (l *live) replay(record Record) error {
	var e entry
	if json.Unmarshal(record.Data, &e) != nil {
		return errors.New("the entry is malformed")
	}
	next, err := l.room.apply(l.hub.games, &e)
	if err == nil {
		l.adopt(next, &e, record.Position)
	}
	return err
}

// adopt moves on to the room after an entry that is on disk.
func (l *live) adopt(next *room, e *entry, position Position) {
	if e.ID != "" {
		done := receipt{sum: e.Sum}
		if e.Kind == moved {
			done.answer = next.match.moves[len(next.match.moves)-1].Answer
		}
		l.receipts.add(l.room.players[e.Seat], l.room.match.number, e.ID, done)
	}
	l.room, l.position = next, position
	l.reached.Store(uint64(position))
}

// maxConflicts bounds the tries of a write that compares. Each conflict is a rival's success.
const maxConflicts = 100

// errSettled is how a decision says that there is nothing, or nothing more, to append.
var errSettled = errors.New("settled")

// settle appends what decide returns, again and again, until it returns an error. After a
// conflict it catches up, so that decide sees what the rival wrote.
func (l *live) settle(ctx context.Context, decide func(moment) (entry, error)) error {
	if err := l.writer.enter(ctx); err != nil {
		return err
	}
	defer l.writer.leave()
	for range maxConflicts {
		e, err := decide(l.moment())
		if errors.Is(err, errSettled) {
			return nil
		}
		if err == nil {
			err = l.commit(new(e))
		}
		if errors.Is(err, ErrConflict) {
			before := l.position
			if err = l.catchUp(ctx); err == nil && l.position == before {
				return rules.Refuse("no-room") // it has been deleted
			}
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("room %s does not settle", l.code)
}

// commit is the only way in which a room changes: first on disk, then in memory, then for
// watchers. It needs the writer's gate.
func (l *live) commit(e *entry) error {
	next, err := l.room.apply(l.hub.games, e)
	if err != nil {
		return fmt.Errorf("room %s: %w", l.code, err)
	}
	data, err := json.Marshal(e)
	if err != nil {
		return fmt.Errorf("room %s: %w", l.code, err)
	}
	listing := l.relisting(next)
	l.appending.Store(true)
	defer func() {
		l.appending.Store(false)
		l.followIfBehind()
	}()
	position, err := l.hub.store.Append(l.hub.life, l.code, l.position, data, listing)
	if err != nil {
		return fmt.Errorf("appending to room %s: %w", l.code, err)
	}
	if listing != nil {
		l.indexed = *listing
		l.hub.results.note(l.room.result(), listing.Result)
	}
	l.adopt(next, e, position)
	l.show()
	return nil
}

// relisting returns the listing to store with an entry, or nil if the stored one will do. Waking
// early is harmless, so an ordinary move leaves the index alone.
func (l *live) relisting(next *room) *Listing {
	wake := next.due().wake()
	sooner := wake != 0 && (l.indexed.Due == 0 || wake < l.indexed.Due)
	if !sooner && next.phase == l.indexed.Phase && next.players == l.indexed.Players && next.match.status.Outcome == l.room.match.status.Outcome {
		return nil
	}
	return new(next.listing())
}
