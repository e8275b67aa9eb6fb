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
		l.hub.logFault("cannot follow a room", l.code, err)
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
	if store, ok := l.hub.store.(overhearer); ok {
		if record, ok := store.Overheard(l.code, l.position); ok {
			return l.takeIn(l.hub.life, []Record{record})
		}
	}
	return l.catchUp(l.hub.life)
}

// overhearer is a store whose notices bring their entry along, which saves a round trip.
type overhearer interface {
	// Overheard returns the latest entry that followers have been told of, if it is the next after a position.
	Overheard(code string, after Position) (_ Record, ok bool)
}

// catchUp folds in the rest of the journal. It needs the writer's gate.
func (l *live) catchUp(ctx context.Context) error {
	records, err := l.hub.store.Read(ctx, l.code, l.position)
	if err != nil {
		return fmt.Errorf("reading room %s: %w", l.code, err)
	}
	return l.takeIn(ctx, records)
}

// takeIn folds in the entries that come next. It needs the writer's gate.
func (l *live) takeIn(ctx context.Context, records []Record) error {
	for _, record := range records {
		next, e, err := l.room.replay(l.hub.games, record)
		if err != nil {
			return l.refuse(record.Position, err)
		}
		l.adopt(next, e, record.Position)
		if e.Kind == transferred { // the news of it may be lost, and the old device must see no more
			l.dismiss(rules.Refuse("signed-out"), func(guest string) bool { return guest == next.players[e.Seat] })
		}
	}
	if l.position == 0 || len(records) == 0 && l.snapshot.Load() != nil {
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

// refuse gives up a room whose journal cannot be replayed, so that nobody is left with a stale board.
func (l *live) refuse(at Position, cause error) error {
	l.hub.log.Error("cannot replay a room", "room", l.code, "position", at, "error", cause)
	refusal := rules.Refuse("room-damaged")
	if errors.Is(cause, errNewer) {
		refusal = rules.Refuse("room-newer")
	}
	l.hub.expel(l, refusal)
	return refusal
}

// refresh takes in what other nodes have acknowledged, whose notice may be on its way. If that
// fails, the room as it stands is better than none.
func (l *live) refresh(ctx context.Context) {
	if l.hub.cluster == nil || l.hub.Ready() != nil || l.writer.enter(ctx) != nil {
		return
	}
	defer l.writer.leave()
	_ = l.catchUp(ctx)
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
		if err != nil {
			err = l.reconsider(ctx, err)
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("room %s does not settle", l.code)
}

// reconsider returns nil if a decision has failed for a room that was behind, and is so no longer.
// In a cluster that goes for a refusal too: a guest may have heard of a move before this node has.
func (l *live) reconsider(ctx context.Context, failure error) error {
	conflict := errors.Is(failure, ErrConflict)
	if !conflict && (l.hub.cluster == nil || !isRefusal(failure)) {
		return failure
	}
	before := l.position
	if err := l.catchUp(ctx); err != nil || l.position != before {
		return err
	}
	if conflict {
		return rules.Refuse("no-room") // it has been deleted
	}
	return failure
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
	// This node's clock has stepped back, and a time from it would be charged to the next to move.
	if err := l.hub.Ready(); err != nil && l.hub.cluster != nil {
		return err
	}
	listing := l.relisting(next)
	l.appending.Store(true)
	defer func() {
		l.appending.Store(false)
		l.followIfBehind()
	}()
	position, err := l.hub.store.Append(l.hub.life, l.code, l.position, data, listing)
	if err != nil {
		l.hub.noteWrite(err, e.uptime())
		return fmt.Errorf("appending to room %s: %w", l.code, err)
	}
	if listing != nil {
		l.indexed = *listing
		l.hub.noteResult(l.room.result(), listing.Result)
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
