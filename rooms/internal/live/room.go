// Package live runs the rooms that are in memory. A [Set] loads and unloads them.
//
// A [Room] has no goroutine. Whoever brings a command takes the writer's lock, and decides, appends
// and applies it. That orders commands as an actor would, without a stack for each quiet room or a
// hand-over for each move. A room is six parts, each with its own state and lock:
//
//	writer            decides, stores and applies entries
//	chat.Log          does the same for lines of chat
//	spectators        does the same for their picks, and gathers their reactions
//	publisher         makes a Snapshot of each change, and wakes the watches
//	presence.Tracker  knows who is connected
//	scheduler         acts on timeouts, chance, bots' turns and sequels
//
// A part that holds its lock calls only the parts below it. The first three hold theirs across I/O.
//
// Beyond that:
//
//   - The index holds a time to wake each room, so a match that nobody watches still ends. Waking early is
//     harmless, so an ordinary move does not touch the index.
//   - Presence is a lease outside the journal: 3 s after a player's last socket closes, and 30 s after joining
//     or a restart.
//   - A waiting room is the whole record of a request to be paired, or of a challenge, so there is no queue to
//     lose in a crash.
//   - A removal is a line in the house, and each room acts on it as something due. So a room that opens, or a
//     rematch that starts, at the same moment ends too.
//   - Names are stored as chosen, and hidden on the way out, so no setting of the host's loses one.
//   - A room leads on to the next in three steps, for another game as for the next in the queue: it stores the
//     sequel, that room is opened, and it stores that it has moved on.
package live

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/presence"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

// Room is a room in memory, which need not exist yet. It is safe for concurrent use.
type Room struct {
	set  *Set
	code string

	writer    writer
	chat      *chat.Log
	audience  atomic.Pointer[spectators]
	publisher publisher
	presence  *presence.Tracker
	scheduler scheduler
}

func newRoom(set *Set, code string) *Room {
	r := &Room{set: set, code: code}
	r.publisher.room, r.scheduler.room = r, r
	r.chat = chat.NewLog(set.Store, set.Log, code, r.publisher.setChat)
	// A look at an empty room must not put it back in the lobby.
	r.presence = presence.Track(code, &r.publisher, set.Nodes, set.started, set.Directory.IsEmpty(code))
	r.writer.open(r)
	return r
}

// stop ends the timers and subscriptions of a room that leaves memory.
func (r *Room) stop() {
	r.writer.log.Close()
	r.publisher.stop()
	r.presence.Stop()
	r.scheduler.stop()
	r.spectators().stop() // which makes them if need be, so that nobody else can start them later
}

// Latest returns the newest snapshot, or nil if the room does not exist.
func (r *Room) Latest() *Snapshot { return r.publisher.latest.Load() }

// State returns the room of the newest snapshot. The room must exist.
func (r *Room) State() *fold.Room { return r.Latest().room }

// do carries out a command at most once, and returns its answer when it is on disk.
func (r *Room) do(ctx context.Context, guest string, c fold.Command) (answer string, err error) {
	if err := fold.Check(c); err != nil {
		return "", err
	}
	switch c.Kind {
	case fold.Chat:
		return "", r.say(ctx, guest, c)
	case fold.React:
		return "", r.react(guest, c)
	case fold.Predict, fold.SealedGuess:
		return "", r.spectators().openBook().Add(guest, c)
	}
	err = r.Update(ctx, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		var done bool
		if answer, done, err = r.writer.receipts.Find(guest, c); done || err != nil {
			return nil, err
		}
		if _, err := r.Latest().chat.Find(guest, c); err != nil {
			return nil, err
		}
		if (c.Kind == fold.Rematch || c.Kind == fold.AnotherGame) && hasRemovedPlayer(room, r.set.House.Get()) {
			return nil, rules.Refuse(fold.RefusalOpponentRemoved)
		}
		return room.Decide(guest, c, now)
	})
	return answer, err
}

func hasRemovedPlayer(room *fold.Room, h *house.House) bool {
	return slices.ContainsFunc(h.Removed, func(guest string) bool { return room.SeatOf(guest).IsPlayer() })
}

func (r *Room) checkMaySpeak(guest string) error {
	switch h := r.set.House.Get(); {
	case guest == "":
		return rules.Refuse(fold.RefusalNoGuest)
	case h.ChatOff:
		return rules.Refuse("chat-off")
	case slices.Contains(h.Muted, guest):
		return rules.Refuse("muted")
	default:
		return nil
	}
}

func (r *Room) say(ctx context.Context, guest string, c fold.Command) error {
	if err := r.checkMaySpeak(guest); err != nil {
		return err
	}
	if err := r.writer.checkUnused(ctx, guest, c); err != nil {
		return err
	}
	return r.chat.Add(ctx, r.set.Tasks.Context(), func(lines chat.Lines) (*chat.Line, error) {
		if done, err := lines.Find(guest, c); done || err != nil {
			return nil, err
		}
		line, err := lines.Decide(r.State(), guest, c, time.Now())
		if err == nil && !r.set.NoRateLimits {
			err = lines.CheckRate(guest, line.At)
		}
		if err != nil {
			return nil, err
		}
		line.Name = r.set.Guests.Name(ctx, guest)
		return &line, nil
	})
}

// Update appends the entries that decide returns, until it returns none. After a race it asks again.
// A panic in the game's rules comes back as an error, whoever the caller is.
func (r *Room) Update(ctx context.Context, decide fold.Decision) error {
	return task.Contain(func() error { return r.writer.update(ctx, decide) })
}

// Create opens the room with a guest in a seat. It returns [fold.ErrCodeTaken] if the code was ever used.
func (r *Room) Create(ctx context.Context, guest string, seat rules.Seat, settings fold.Settings) error {
	err := r.writer.mu.Do(ctx, func() error {
		if r.writer.state.Exists() {
			return journal.ErrBehind
		}
		return r.writer.commit(fold.Creation(guest, seat, "", settings, r.now()))
	})
	if errors.Is(err, journal.ErrBehind) {
		return fold.ErrCodeTaken
	}
	if err != nil {
		// The room may exist all the same, with a clock running and nobody to visit it.
		r.set.Tasks.Go(func() { r.set.load(r.code) })
	}
	return err
}

// CatchUp takes in every entry that is stored, whether or not its notice has come.
func (r *Room) CatchUp(ctx context.Context) error { return r.writer.catchUp(ctx) }

// Refresh takes in what other nodes have acknowledged. If that fails, the room as it stands is better than none.
func (r *Room) Refresh(ctx context.Context) {
	if r.set.Shared && r.set.Clock.Outage() == nil {
		_ = r.CatchUp(ctx)
	}
}

// IsAbandoned reports whether nobody is in the room, and its last entry is from before a time.
func (r *Room) IsAbandoned(before time.Time) bool {
	s := r.Latest()
	return s.room.Changed.Before(before) && !s.attended() && s.people.Spectators == 0
}

func (r *Room) now() fold.Moment {
	var people presence.Count
	if s := r.Latest(); s != nil {
		people = s.people
	}
	now := momentOf(r.set.Clock, people)
	now.Wall = time.Now()
	return now
}

func (r *Room) logFault(message string, err error) { r.set.logFault(message, r.code, err) }
