// Package party runs tournaments over a hub's rooms, and keeps the leaderboard.
//
// The tournaments are a fold over one journal. A room's code is appended before the room is opened,
// so whatever moment a crash picks, the next start finishes the same work and doubles none of it.
//
// An error from a method is a *rules.Refusal, or a fault of the server. The caller checks that a
// request is the host's, where that matters.
//
// The journal, _party, holds what was decided: pairs, readiness, codes and results. Standings, brackets and
// ratings are derived, and a tournament journals the revision of the rules that derive them, so a stored one
// keeps its standings. A table observes its room during its round, and afterwards only listens for corrections,
// so the room can leave memory. An arena is one round whose tables open one by one, and journals its time every
// ten seconds. The leaderboard reads all results when it is first asked for and after a correction, and
// otherwise only the new ones.
package party

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/task"
)

// tick is the step of the countdowns. They count ticks and not time, so a laptop that sleeps
// forfeits nobody.
const tick = 250 * time.Millisecond

// readingTime is how long players have to read their result before they are called again.
const readingTime, arenaReadingTime = 8 * time.Second, 5 * time.Second

// retryAfter is the wait after a fault.
const retryAfter = 2 * time.Second

// Config is what a party needs.
type Config struct {
	Hub *rooms.Hub
	// Journal is the hub's store.
	Journal rooms.Journal
	// Log hears of faults. Nil discards them.
	Log *slog.Logger
}

// Party runs the tournaments of one hub. It is safe for concurrent use.
type Party struct {
	hub      *rooms.Hub
	store    rooms.Journal
	log      *slog.Logger
	rankings rankings

	tasks         *task.Group
	stopListening func()
	// changed is for the server, and wake has the party look for what is due.
	changed, wake task.Signal
	// recheck asks for the tables of past rounds to be compared with their rooms.
	recheck atomic.Bool

	mu          sync.Mutex
	journal     *journal.Log
	tournaments []*tournament
	isHere      presence
}

// Open resumes the tournaments in a journal. Close the party before its hub.
func Open(ctx context.Context, config Config) (*Party, error) {
	p := &Party{
		hub: config.Hub, store: config.Journal, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		tasks: task.NewGroup(ctx), changed: task.NewSignal(), wake: task.NewSignal(),
	}
	p.journal = journal.New(journal.Config{Store: p.store, Code: journalCode, Fold: p.fold, Behind: p.wake.Raise})
	p.journal.Open()
	p.stopListening = p.hub.Listen(rooms.Listener{Erased: func() {
		_ = p.Reset(p.tasks.Context()) // the next step tries again, and logs a failure
	}})
	if err := p.Reset(ctx); err != nil {
		p.Close()
		return nil, err
	}
	first := p.step(false)
	p.tasks.Go(func() { p.run(first) })
	return p, nil
}

// Close stops the countdowns, and waits for work under way. Call it when no other call is.
func (p *Party) Close() {
	p.journal.Close()
	p.stopListening()
	p.tasks.Stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closeLinks()
}

// Changed yields after any change to a tournament. It is for one receiver.
func (p *Party) Changed() <-chan struct{} { return p.changed }

// Reset reads the tournaments anew, and so forgets what [rooms.Hub.Erase] has removed. The party
// calls it by itself after an erase, on every node.
func (p *Party) Reset(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.wake.Raise()
	p.journal.Restart()
	return p.journal.CatchUp(ctx)
}

// run does what falls due, whenever a room changes or a countdown ticks.
func (p *Party) run(wait time.Duration) {
	var alarm <-chan time.Time
	for {
		if alarm == nil && wait > 0 {
			alarm = time.After(wait)
		}
		select {
		case <-p.tasks.Context().Done():
			return
		case <-p.wake:
			wait = p.step(false)
		case <-alarm:
			alarm, wait = nil, p.step(true)
		}
	}
}

// step returns when the next is needed, or 0 if only a change can call for one.
func (p *Party) step(ticked bool) (wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	outage := p.hub.Ready()
	if errors.Is(outage, rooms.ErrNoQuorum) {
		return retryAfter // and not a wait for the store, with every reader shut out
	}
	if ticked && outage == nil && !p.hub.House().Paused {
		for _, t := range p.tournaments {
			if t.tick(); t.isArena() && t.phase == Running && t.tickArena() {
				p.recheck.Store(true) // their watches can go
			}
		}
	}
	if err := p.update(p.advance); err != nil {
		if !p.tasks.Stopped() {
			p.log.Error("cannot advance the tournaments", "error", err)
		}
		return retryAfter
	}
	if slices.ContainsFunc(p.tournaments, (*tournament).needsTicks) {
		return tick
	}
	return 0
}

func (t *tournament) tick() {
	for _, table := range t.current() {
		if table.calling() {
			table.waited += tick
		}
		table.reading = max(0, table.reading-tick)
	}
}

// needsTicks reports whether a countdown is running, or players must be looked for.
func (t *tournament) needsTicks() bool {
	counting := func(table *table) bool { return table.calling() || table.beingRead() }
	return t.phase == Running && (t.isArena() || slices.ContainsFunc(t.current(), counting) || t.hasAbsentee())
}

// advance does all that is due. It needs the lock.
func (p *Party) advance() error {
	if err := p.journal.Follow(p.tasks.Context()); err != nil {
		return err
	}
	for _, t := range p.tournaments {
		// Every entry takes a table or a round forward, and a tournament has only so many.
		for {
			if err := p.followRooms(t); err != nil {
				return err
			}
			e, ok := t.due(p.isHere)
			if !ok {
				break
			}
			if err := p.commit(t.id, e); err != nil {
				return err
			}
		}
	}
	return p.readCorrections()
}
