package jetstream

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	natsjs "github.com/nats-io/nats.go/jetstream"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/follow"
	"github.com/parlour/parlour/rooms/internal/task"
)

// The leader republishes each entry, and that news may be lost. So a room is also checked
// against the leader whenever it may be stale: when it is first followed, after a lost link or an
// election, and now and then for the losses between servers of which nothing tells.

const (
	// Every sweepPeriod, up to sweepRooms rooms are checked in turn.
	sweepPeriod = 5 * time.Second
	sweepRooms  = 1000
)

type followers struct {
	store    *Store
	registry follow.Registry
	stale    task.Signal

	mu         sync.Mutex
	byCode     map[string]*followed
	staleRooms map[*followed]struct{}
}

// followed is a room with followers.
type followed struct {
	code      string
	followers int
	heard     uint64
	// latest is the last entry that was heard of, and previous the position before it.
	latest      []byte
	previous    uint64
	unsubscribe func()
}

func newFollowers(s *Store) *followers {
	f := &followers{store: s, stale: task.NewSignal(), byCode: map[string]*followed{}, staleRooms: map[*followed]struct{}{}}
	s.link.onDisruption(func() { f.markStale(f.all()...) })
	return f
}

// Follow implements [rooms.Journal]. A room's first follower may also hear of the entry that was its
// last at the time.
func (s *Store) Follow(code string, notify func(rooms.Position)) (stop func()) {
	f := s.followers
	remove := f.registry.Add(code, notify)
	f.mu.Lock()
	defer f.mu.Unlock()
	room := f.byCode[code]
	if room == nil {
		room = &followed{code: code}
		room.unsubscribe = s.link.dispatcher.subscribe(newsPrefix+string(wordOf(code)), func(news *nats.Msg) {
			if news != nil && news.Header.Get(goneHeader) == "" {
				f.hear(room, stored{sequence: number(news.Header, natsjs.SequenceHeader), header: news.Header, data: news.Data})
			}
		})
		f.byCode[code], f.staleRooms[room] = room, struct{}{}
		f.stale.Raise()
	}
	room.followers++

	return sync.OnceFunc(func() {
		remove()
		f.mu.Lock()
		defer f.mu.Unlock()
		if room.followers--; room.followers == 0 {
			room.unsubscribe()
			delete(f.byCode, code)
			delete(f.staleRooms, room)
		}
	})
}

func (f *followers) hear(room *followed, entry stored) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if entry.sequence > room.heard && room.followers > 0 {
		room.heard, room.latest, room.previous = entry.sequence, entry.data, entry.after()
		f.registry.Notify(room.code, rooms.Position(entry.sequence))
	}
}

// LastNotice returns the entry that comes next after a position, if it is the last that the room's
// followers have been told of. It asks no server, so there may be later ones.
func (s *Store) LastNotice(code string, after rooms.Position) (_ rooms.Record, ok bool) {
	f := s.followers
	f.mu.Lock()
	defer f.mu.Unlock()
	room := f.byCode[code]
	if room == nil || len(room.latest) == 0 || room.previous != uint64(after) {
		return rooms.Record{}, false
	}
	return rooms.Record{Position: rooms.Position(room.heard), Data: slices.Clone(room.latest)}, true
}

func (f *followers) all() []*followed {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Values(f.byCode))
}

func (f *followers) markStale(some ...*followed) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, room := range some {
		if room.followers > 0 {
			f.staleRooms[room] = struct{}{}
			f.stale.Raise()
		}
	}
}

func (f *followers) takeStale() []*followed {
	f.mu.Lock()
	defer f.mu.Unlock()
	taken := slices.Collect(maps.Keys(f.staleRooms))
	f.staleRooms = map[*followed]struct{}{}
	return taken
}

func (f *followers) keepChecking(life context.Context) {
	sweep := time.NewTicker(sweepPeriod)
	defer sweep.Stop()
	var unswept []*followed
	for {
		select {
		case <-life.Done():
			return
		case <-sweep.C:
			if len(unswept) == 0 {
				unswept = f.all()
			}
			turn := first(sweepRooms, unswept)
			unswept = unswept[len(turn):]
			f.markStale(turn...)
		case <-f.stale:
			stale := f.takeStale()
			if len(stale) == 0 || f.store.reachLeader(life) == nil && each(life, stale, f.check) == nil {
				continue
			}
			f.markStale(stale...)
			select {
			case <-life.Done():
			case <-time.After(longestPause):
			}
		}
	}
}

func (f *followers) check(ctx context.Context, room *followed) error {
	f.mu.Lock()
	heard := room.heard
	f.mu.Unlock()
	limit := math.MaxInt
	if heard == 0 {
		limit = 1
	}
	missed, err := f.store.chain(ctx, journals.at(wordOf(room.code)), heard, limit)
	for _, entry := range missed {
		f.hear(room, entry)
	}
	return err
}

// reachLeader returns once the leader's server knows of every subscription made before the call. A
// write travels between servers behind them, which a read does not; this one is refused, and so
// costs no disk.
func (s *Store) reachLeader(ctx context.Context) error {
	_, err := s.write(ctx, &nats.Msg{Subject: pulseSubject, Header: nats.Header{natsjs.ExpectedStreamHeader: {"none"}}})
	if codeOf(err) == codeWrongStream || isFull(err) {
		return nil
	}
	return err
}
