// Package audience keeps what the spectators of one room do. Their predictions and sealed guesses are
// in a journal apart from the room's, so storing them never holds up a move. Their reactions are not stored.
//
// A pick is checked for its form alone. It is judged only once its match is over, by replaying that
// match, so no answer to a spectator can depend on a secret before then.
//
// The journal is _audience-CODE, picks that arrive together share one entry, and _audiences lists the rooms
// that have one. All of it is shown in batches: every 250 ms, plus 0.2 ms for each spectator, which bounds a
// room's deliveries at 5,000 a second. Players' sockets are written before any spectator's, and a spectator's
// own picks are a small patch of their own.
package audience

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

// JournalCode returns where a room's picks are stored.
func JournalCode(room string) string { return "_audience-" + room }

// Config is what a book needs.
type Config struct {
	Store journal.Store
	Tasks *task.Group
	Code  string
	// Room returns the room with every move that has been acknowledged.
	Room func(context.Context) *fold.Room
	// Begin surrounds the journal's first append, which is for a guest.
	Begin func(ctx context.Context, guest string, appendFirst func() error) error
	// Changed is called after picks have been taken in. It must not block.
	Changed func()
}

// Book is the picks of one room. It is safe for concurrent use.
type Book struct {
	config Config

	// writing is held across I/O. Whoever gets it stores all the requests that wait.
	writing lock.Mutex
	log     *journal.Log
	loaded  bool

	mu      sync.RWMutex
	waiting []*request
	matches map[int]*matchPicks
}

type request struct {
	guest   string
	command fold.Command
	// These are set under Book.writing.
	done bool
	err  error
}

// Open returns a book that follows its journal, and reads it when it is first needed.
func Open(config Config) *Book {
	b := &Book{config: config, writing: lock.NewMutex(), matches: map[int]*matchPicks{}}
	b.log = journal.New(journal.Config{Store: config.Store, Code: JournalCode(config.Code), Fold: b.fold, Behind: b.Follow})
	b.log.Open()
	return b
}

// Close stops following the journal.
func (b *Book) Close() { b.log.Close() }

// Follow reads what is new in the background. A journal that cannot be replayed is not tried again.
func (b *Book) Follow() {
	b.config.Tasks.GoRetry(func(ctx context.Context) error {
		if err := b.writing.Do(ctx, func() error { return b.catchUp(ctx) }); rules.CodeOf(err) == "" {
			return err
		}
		return nil
	})
}

// catchUp needs writing.
func (b *Book) catchUp(ctx context.Context) (err error) {
	if b.loaded {
		return b.log.Follow(ctx)
	}
	err = b.log.CatchUp(ctx)
	b.loaded = err == nil
	return err
}

// Add stores a prediction or a sealed guess at most once, and returns when it is on disk.
func (b *Book) Add(guest string, c fold.Command) error {
	own := &request{guest: guest, command: c}
	b.mu.Lock()
	b.waiting = append(b.waiting, own)
	b.mu.Unlock()
	// The batch is other guests' too, so it does not end with this caller's context.
	ctx := b.config.Tasks.Context()
	return b.writing.Do(ctx, func() error {
		for !own.done {
			b.store(ctx, b.takeBatch())
		}
		return own.err
	})
}

// takeBatch keeps an entry well under the size of a message between nodes.
func (b *Book) takeBatch() (batch []*request) {
	const most = 500
	b.mu.Lock()
	defer b.mu.Unlock()
	n := min(most, len(b.waiting))
	batch, b.waiting = b.waiting[:n], slices.Clone(b.waiting[n:])
	return batch
}

func (b *Book) store(ctx context.Context, batch []*request) {
	err := b.catchUp(ctx)
	if err == nil {
		err = task.Contain(func() error {
			return b.log.Update(ctx, func() error { return b.append(ctx, b.decide(b.config.Room(ctx), batch)) })
		})
	}
	for _, r := range batch {
		if r.done = true; err != nil {
			r.err = err
		}
	}
}

// decide notes each request's refusal, if it has one.
func (b *Book) decide(room *fold.Room, batch []*request) (picks []pick) {
	added, commentary := map[string][]pick{}, sync.OnceValue(room.Commentary)
	for _, r := range batch {
		var p *pick
		earlier := slices.Concat(b.picksOf(r.command.Match, r.guest), added[r.guest])
		if p, r.err = decide(room, earlier, r.guest, r.command); p != nil {
			p.Late = p.Kind == fold.Predict && commentary().Decided
			picks, added[r.guest] = append(picks, *p), append(added[r.guest], *p)
		}
	}
	return picks
}

func (b *Book) append(ctx context.Context, picks []pick) (err error) {
	write := func() error { return b.log.Append(ctx, entry{picks}, nil) }
	switch {
	case len(picks) == 0:
		return nil
	case b.log.Position() == 0:
		err = b.config.Begin(ctx, picks[0].Guest, write)
	default:
		err = write()
	}
	if err == nil {
		b.take(picks, false)
	}
	return err
}

func (b *Book) fold(records []storage.Record, restart bool) error {
	var picks []pick
	for _, record := range records {
		var e entry
		err := journal.Decode(record.Data, &e)
		if err == nil && slices.ContainsFunc(e.Picks, func(p pick) bool { return !p.Seat.IsPlayer() }) {
			err = errors.New("a pick has no seat")
		}
		if err != nil {
			return fmt.Errorf("replaying the spectators of %s: %w", b.config.Code, fold.Unreadable(err))
		}
		picks = append(picks, e.Picks...)
	}
	b.take(picks, restart)
	return nil
}

func (b *Book) take(picks []pick, restart bool) {
	b.mu.Lock()
	if restart {
		clear(b.matches)
	}
	for _, p := range picks {
		if b.matches[p.Match] == nil {
			b.matches[p.Match] = &matchPicks{byGuest: map[string][]pick{}}
		}
		b.matches[p.Match].add(p)
	}
	b.mu.Unlock()
	b.config.Changed()
}

func (b *Book) picksOf(match int, guest string) []pick {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if m := b.matches[match]; m != nil {
		return m.byGuest[guest]
	}
	return nil
}

// Picks returns what a guest has said of a match. Like Counts, it never waits for the store.
func (b *Book) Picks(match int, guest string) fold.Picks {
	s, picks := standingOf(b.picksOf(match, guest)), fold.Picks{Winner: rules.Nobody}
	if s.prediction != nil {
		picks.Winner = s.prediction.Seat
	}
	for seat, p := range s.sealed {
		if p != nil {
			picks.Sealed[seat] = p.Text
		}
	}
	return picks
}

// Counts returns a match's predictions by seat, and how many sealed guesses it has.
func (b *Book) Counts(match int) (split [2]int, sealed int) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if m := b.matches[match]; m != nil {
		return m.split, m.sealed
	}
	return split, 0
}

// Judge returns everyone who made a pick in a match, the best first, or nobody unless it is over. It
// fills in only their ids, and readers must not change it.
func (b *Book) Judge(ctx context.Context, room *fold.Room, match int) (spectators []fold.Spectator, err error) {
	_, outcome := room.Ending(match)
	if outcome == nil {
		return nil, nil
	}
	// With writing held, a pick that was checked before the end has been stored, and no other can come.
	err = b.writing.Do(ctx, func() error {
		if err := b.catchUp(ctx); err != nil || b.matches[match] == nil {
			return err
		}
		m := b.matches[match]
		if m.verdict == nil || m.verdict.outcome != *outcome {
			standings := map[string]standing{}
			for guest, picks := range m.byGuest {
				standings[guest] = standingOf(picks)
			}
			if err := task.Contain(func() error { m.verdict = &verdict{*outcome, judge(room, match, standings)}; return nil }); err != nil {
				return err
			}
		}
		spectators = m.verdict.spectators
		return nil
	})
	return spectators, err
}
