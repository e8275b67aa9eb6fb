package live

import (
	"context"
	"errors"
	"fmt"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/joincode"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

// writer keeps a room's state in step with its journal.
type writer struct {
	room *Room

	mu       lock.Mutex
	log      *journal.Log
	state    *fold.Room
	receipts fold.Receipts
	// indexedDue is when the store's index says to wake the room, or 0 if that is not known.
	indexedDue fold.Uptime
}

func (w *writer) open(r *Room) {
	w.room, w.mu, w.state = r, lock.NewMutex(), fold.New(r.code)
	w.log = journal.New(journal.Config{Store: r.set.Store, Code: r.code, Fold: w.fold, Behind: w.follow, Shared: r.set.Shared})
	w.log.Open()
}

func (w *writer) update(ctx context.Context, decide fold.Decision) error {
	if err := w.mu.Lock(ctx); err != nil {
		return err
	}
	defer w.mu.Unlock()
	return w.log.Update(ctx, func() error {
		// A decision ends after a few entries, and chance's moves come one or two at a time.
		const mostEntries = 100
		for range mostEntries {
			e, err := decide(w.state, w.room.now())
			if e == nil || err != nil {
				return err
			}
			if err := w.commit(e); err != nil {
				return err
			}
		}
		return fmt.Errorf("a decision in room %s does not end", w.room.code)
	})
}

// commit is the only way in which this node changes a room: first on disk, then in memory, then for
// the watches. It needs mu.
func (w *writer) commit(e *fold.Entry) error {
	set, before := w.room.set, w.state
	if e.Sequel != nil {
		e.Sequel.Code = joincode.New()
	}
	next, err := before.Apply(set.Games, e)
	if err != nil {
		return fmt.Errorf("room %s: %w", before.Code, err)
	}
	if err := set.Clock.CheckWrite(); err != nil {
		return err
	}
	// This comes first, since an append that seems to fail may still seat them.
	for _, guest := range next.Players {
		if fold.IsPerson(guest) && !before.SeatOf(guest).IsPlayer() {
			w.room.presence.Expect(guest)
		}
	}
	var listing *fold.Listing
	if next.NeedsListing(before, w.indexedDue) {
		listing = new(next.Listing())
	}
	if err := w.log.Append(set.Tasks.Context(), e, listing); err != nil {
		if !errors.Is(err, journal.ErrBehind) && !set.Tasks.Stopped() {
			set.Clock.WriteFailed(err, e.Uptime())
		}
		return err
	}
	if listing != nil {
		w.indexedDue = listing.Due
	}
	if listing != nil && listing.Result != nil {
		set.Results.Note(before.Result(), listing.Result)
		set.Nodes.Send(cluster.News{Results: [2]*fold.Result{before.Result(), listing.Result}})
	}
	w.receipts.Add(before, e, next)
	w.state = next
	w.room.publisher.setState(next)
	return nil
}

// checkUnused refuses a line of chat whose id belongs to a command in the journal.
func (w *writer) checkUnused(ctx context.Context, guest string, c fold.Command) error {
	return w.mu.Do(ctx, func() error {
		_, _, err := w.receipts.Find(guest, c)
		return err
	})
}

// load reads a room that has no snapshot yet.
func (w *writer) load(ctx context.Context) error {
	if w.room.Latest() != nil {
		return nil
	}
	return w.mu.Do(ctx, func() error {
		if w.room.Latest() != nil {
			return nil
		}
		return w.log.CatchUp(ctx)
	})
}

func (w *writer) catchUp(ctx context.Context) error {
	return w.mu.Do(ctx, func() error { return w.log.CatchUp(ctx) })
}

// follow takes in an entry that another node appended, or one whose append seemed to fail. It keeps
// trying while the store fails, since no second notice will come.
func (w *writer) follow() {
	r := w.room
	r.set.Tasks.GoRetry(func(ctx context.Context) error {
		err := w.mu.Do(ctx, func() error { return w.log.Follow(ctx) })
		if !fold.IsFault(err) || r.publisher.isStopped() {
			return nil
		}
		r.logFault("cannot follow a room", err)
		return err
	})
}

// fold is the [journal.Fold], and so runs under mu.
func (w *writer) fold(entries []storage.Record, restart bool) error {
	r, shown := w.room, w.room.Latest() != nil
	if len(entries) == 0 {
		return rules.Refuse(fold.RefusalNoRoom) // it has been deleted
	}
	if restart {
		w.state, w.receipts = fold.New(r.code), nil
	}
	for _, record := range entries {
		next, e, err := replay(w.state, r.set.Games, record)
		if err != nil {
			return w.giveUp(record.Position, err)
		}
		w.receipts.Add(w.state, e, next)
		w.state = next
		if e.IsTransfer() && !restart { // the news of it may be lost, and the old device must see no more
			r.publisher.signOut(next.Players[e.Seat])
		}
	}
	if !shown {
		if err := r.chat.Load(r.set.Tasks.Context()); err != nil {
			return err
		}
	}
	w.indexedDue = 0 // so the next entry with anything due writes the index
	r.publisher.setState(w.state)
	if !shown {
		r.set.ShowAudience(r.code)
	}
	return nil
}

// giveUp drops a room whose journal cannot be replayed, so that nobody is left with a stale board.
func (w *writer) giveUp(at storage.Position, cause error) error {
	w.room.set.Log.Error("cannot replay a room", "room", w.room.code, "position", at, "error", cause)
	refusal := fold.Unreadable(cause)
	w.room.set.drop(w.room, refusal)
	return refusal
}

// replay returns the room after a stored entry.
func replay(room *fold.Room, games rules.Games, record storage.Record) (next *fold.Room, e *fold.Entry, err error) {
	e = new(fold.Entry)
	if err := journal.Decode(record.Data, e); err != nil {
		return nil, nil, err
	}
	err = task.Contain(func() (err error) {
		next, err = room.Apply(games, e)
		return err
	})
	return next, e, err
}
