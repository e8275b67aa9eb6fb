package live

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/bots"
	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/directory"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/guests"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/results"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/internal/uptime"
	"github.com/parlour/parlour/rules"
)

// idleLife is how long an unused room stays in memory. It outlasts every presence lease and the
// wait for a claim, so a room that comes back can take its players to be long gone.
const idleLife = 2 * time.Minute

// Store is the part of rooms.Store that rooms use.
type Store interface {
	journal.Store
	chat.Store
	DeleteRoom(ctx context.Context, code string) error
	RoomsOf(ctx context.Context, guest string, limit int) ([]fold.Listing, error)
}

// Config is what the rooms need.
type Config struct {
	Store Store
	// Shared says that other nodes write to the store.
	Shared       bool
	Games        rules.Games
	Log          *slog.Logger
	NoRateLimits bool

	Tasks     *task.Group
	Nodes     cluster.Nodes
	Clock     *uptime.Clock
	House     *house.Keeper
	Guests    *guests.Registry
	Bots      *bots.Pool
	Directory *directory.Directory
	Results   *results.Feed
	Faces     guests.Faces
	// Audiences holds the rooms that have a journal of picks.
	Audiences *journal.Map[bool]

	// OpenRoom is [Set.WithNew] for a room with both seats taken, which no erase may leave behind.
	OpenRoom func(ctx context.Context, code string, players [2]string, open func(*Room) error) error
	// GuardErase runs write before an erase, or after it for a guest who is still known. It calls undo if
	// another node's erase came in between.
	GuardErase func(ctx context.Context, guest string, write func() error, undo func(context.Context) error) error
}

// Set is the rooms in memory. A room stays while it is in use, and for two minutes more. It is safe
// for concurrent use, and takes only canonical codes.
type Set struct {
	Config
	started time.Time
	alarms  alarms

	mu     sync.Mutex
	loaded map[string]*loadedRoom
}

type loadedRoom struct {
	*Room
	users     int
	idle      *time.Timer
	idleSince time.Time
}

// NewSet returns a set without rooms.
func NewSet(config Config) *Set {
	s := &Set{Config: config, started: time.Now(), loaded: map[string]*loadedRoom{}}
	s.alarms = alarms{set: s, byCode: map[string]*time.Timer{}}
	return s
}

// Close stops every room. Call it once the tasks have stopped.
func (s *Set) Close() {
	s.alarms.stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.loaded {
		s.unload(l)
	}
}

// With keeps a room in memory while use runs. It refuses a room that does not exist.
func (s *Set) With(ctx context.Context, code string, use func(*Room) error) error {
	r, err := s.acquireExisting(ctx, code)
	if err != nil {
		return err
	}
	defer s.release(r)
	return use(r)
}

// WithNew is With for a room that may not exist yet.
func (s *Set) WithNew(ctx context.Context, code string, use func(*Room) error) error {
	r, err := s.acquire(ctx, code)
	if err != nil {
		return err
	}
	defer s.release(r)
	return use(r)
}

// Peek reads a room without keeping it in memory or following it.
func (s *Set) Peek(ctx context.Context, code string) (*fold.Room, error) {
	records, err := s.Store.Read(ctx, code, 0)
	if err != nil {
		return nil, fmt.Errorf("reading room %s: %w", code, err)
	}
	if len(records) == 0 {
		return nil, rules.Refuse(fold.RefusalNoRoom)
	}
	room := fold.New(code)
	for _, record := range records {
		if room, _, err = replay(room, s.Games, record); err != nil {
			return nil, fold.Unreadable(err)
		}
	}
	return room, nil
}

// Len returns how many rooms are in memory.
func (s *Set) Len() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.loaded)
}

// acquire loads a room, which stays in memory until it is released.
func (s *Set) acquire(ctx context.Context, code string) (*Room, error) {
	s.mu.Lock()
	if err := s.Tasks.Context().Err(); err != nil {
		s.mu.Unlock()
		return nil, err
	}
	l := s.loaded[code]
	if l == nil {
		l = &loadedRoom{Room: newRoom(s, code)}
		s.loaded[code] = l
	}
	l.users++
	s.mu.Unlock()

	if err := l.writer.load(ctx); err != nil {
		s.release(l.Room)
		return nil, err
	}
	return l.Room, nil
}

func (s *Set) acquireExisting(ctx context.Context, code string) (*Room, error) {
	r, err := s.acquire(ctx, code)
	if err == nil && r.Latest() == nil {
		s.release(r)
		return nil, rules.Refuse(fold.RefusalNoRoom)
	}
	return r, err
}

func (s *Set) release(r *Room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := s.loaded[r.code]
	if l == nil || l.Room != r { // it has been dropped
		return
	}
	l.users--
	switch l.idleSince = time.Now(); {
	case l.users > 0:
	case r.Latest() == nil:
		s.unload(l) // wrong codes must not fill memory
	case l.idle == nil:
		l.idle = time.AfterFunc(idleLife, func() { s.unloadIfIdle(l) })
	default:
		l.idle.Reset(idleLife)
	}
}

func (s *Set) unloadIfIdle(l *loadedRoom) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loaded[l.code] == l && l.users == 0 && time.Since(l.idleSince) >= idleLife {
		// The alarm comes first, so that work still under way is taken up by the next load.
		s.alarms.setAt(l.code, l.State().Due().At())
		s.unload(l)
	}
}

// unload needs mu.
func (s *Set) unload(l *loadedRoom) {
	delete(s.loaded, l.code)
	if l.idle != nil {
		l.idle.Stop()
	}
	l.stop()
}

// drop takes a room out of memory even if it is in use, and dismisses its watches.
func (s *Set) drop(r *Room, reason *rules.Refusal) {
	s.mu.Lock()
	if l := s.loaded[r.code]; l != nil && l.Room == r {
		s.unload(l)
	}
	s.mu.Unlock()
	r.publisher.dismiss(reason, func(*Watch) bool { return true })
}

// find returns nil for a room that is not in memory.
func (s *Set) find(code string) *Room {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l := s.loaded[code]; l != nil {
		return l.Room
	}
	return nil
}

func (s *Set) all() []*Room {
	s.mu.Lock()
	defer s.mu.Unlock()
	rooms := make([]*Room, 0, len(s.loaded))
	for _, l := range s.loaded {
		rooms = append(rooms, l.Room)
	}
	return rooms
}

// logFault leaves out what is no news: a named outage, and whatever a stop interrupts.
func (s *Set) logFault(message, code string, err error) {
	if !storage.IsOutage(err) && !s.Tasks.Stopped() {
		s.Log.Error(message, "room", code, "error", err)
	}
}
