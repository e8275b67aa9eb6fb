// Package rooms is the hub: it seats guests, pairs them, keeps their clocks and offers, and puts
// every move on disk before anyone hears of it. It knows games only through package rules.
//
// A room is a fold over its journal. A command is decided against the room, appended to the
// [Journal], and only then applied and shown to watchers. Rooms that nobody uses leave memory.
//
// [Hub] only composes the packages under internal, each of which owns its state and its lock. A move
// enters at [Watch], and is decided in fold and stored and shown in live.
package rooms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/parlour/parlour/rooms/internal/bots"
	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/coach"
	"github.com/parlour/parlour/rooms/internal/directory"
	"github.com/parlour/parlour/rooms/internal/guests"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/live"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/presence"
	"github.com/parlour/parlour/rooms/internal/quizzes"
	"github.com/parlour/parlour/rooms/internal/results"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/internal/uptime"
	"github.com/parlour/parlour/rules"
)

// Hub runs the rooms of one store. It is safe for concurrent use. An error from its methods is
// either a [*rules.Refusal], for the guest, or a fault of the server.
type Hub struct {
	config  Config
	started time.Time

	tasks     *task.Group
	nodes     cluster.Nodes
	clock     *uptime.Clock
	house     *house.Keeper
	lists     house.Lists
	guests    *guests.Registry
	faces     guests.Faces
	returns   guests.Returns
	audiences *journal.Map[bool]
	directory *directory.Directory
	results   *results.Feed
	rooms     *live.Set
	quizzes   *quizzes.Service
	bots      *bots.Pool
	coach     *coach.Coach
	listeners listeners
	// pairing lets one guest at a time look for an opponent, or challenge one.
	pairing lock.Mutex
	erasing *eraseLock
}

// Config is what a hub needs.
type Config struct {
	Store Store
	// Bus is for a store that other hubs use at the same time, and is otherwise nil.
	Bus   Bus
	Games rules.Games
	// Log hears of faults, and never of a move. Nil discards them.
	Log *slog.Logger
	// NoRateLimits lifts the caps on rates and counts, for benchmarks.
	NoRateLimits bool
}

// Open starts a hub, and wakes the rooms that have something due. Close it before the store.
func Open(ctx context.Context, config Config) (_ *Hub, err error) {
	store, log, shared := config.Store, cmp.Or(config.Log, slog.New(slog.DiscardHandler)), config.Bus != nil
	h := &Hub{
		config: config, started: time.Now(), tasks: task.NewGroup(ctx), nodes: cluster.Lone,
		results: &results.Feed{}, pairing: lock.NewMutex(), erasing: newEraseLock(),
	}
	h.directory = directory.New(h.listeners.roomChanged)
	if shared {
		h.nodes = cluster.OnBus(config.Bus, store)
	}
	h.clock, err = uptime.Resume(ctx, uptime.Config{
		Store: store, Shared: shared, Log: log, Saved: h.sendUptime,
		InUse: func() bool { return h.directory.AnyTimed() || h.quizzes.AnyRunning() },
		Changed: func() {
			h.rooms.ShowClocks()
			h.quizzes.Redraw("")
		},
	})
	if err != nil {
		return nil, err
	}
	h.house = house.New(store, h.tasks, h.showHouse)
	h.lists = house.NewLists(store, h.tasks)
	h.guests = guests.New(store, log, h.showName)
	h.faces = guests.NewFaces(store, h.tasks, h.showFace)
	h.returns = guests.NewReturns(store, h.tasks)
	h.audiences = journal.NewMap[bool](store, "_audiences", h.tasks, func(code string) { h.rooms.ShowAudience(code) })
	h.bots, h.coach = bots.NewPool(), coach.New(config.Games, h.tasks)
	h.rooms = live.NewSet(live.Config{
		Store: store, Shared: shared, Games: config.Games, Log: log, NoRateLimits: config.NoRateLimits,
		Tasks: h.tasks, Nodes: h.nodes, Clock: h.clock, House: h.house, Guests: h.guests,
		Bots: h.bots, Directory: h.directory, Results: h.results, Faces: h.faces, Audiences: h.audiences,
		OpenRoom: h.openRoomFor, GuardErase: h.guardEraseFor,
	})

	h.quizzes = h.newQuizzes(log)
	h.tasks.Go(func() { h.clock.WatchForFreezes(h.tasks) })
	var open []Listing
	if err = errors.Join(h.house.Load(ctx), h.loadMaps(ctx)); err == nil {
		open, err = h.readOpenRooms(ctx)
	}
	if err == nil {
		h.tasks.Go(func() { h.clock.Run(h.tasks) })
		h.nodes.Start(h.tasks, newsHandler{h})
		// A room or a quiz may write as soon as it is loaded, so the other nodes must have told the time.
		// An entry from a clock that is behind would be charged to the next to move.
		h.sendUptime()
		h.rooms.SetAlarms(open)
		err = h.quizzes.Resync(ctx)
	}
	if err != nil {
		h.stop()
		return nil, err
	}
	return h, nil
}

// loadMaps reads the journals that are kept whole in memory. After a failure each keeps trying.
func (h *Hub) loadMaps(ctx context.Context) error {
	return errors.Join(h.lists.Load(ctx), h.faces.Load(ctx), h.returns.Load(ctx), h.audiences.Load(ctx))
}

// readOpenRooms fills the directory from the index.
func (h *Hub) readOpenRooms(ctx context.Context) ([]Listing, error) {
	open, err := h.config.Store.OpenRooms(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the open rooms: %w", err)
	}
	h.directory.Replace(open, presence.ArrivalLease)
	return open, nil
}

// Close stops timers and bots, and waits for them. Call it when no other call is under way.
func (h *Hub) Close() error {
	h.stop()
	return h.clock.Save(context.WithoutCancel(h.tasks.Context()))
}

func (h *Hub) stop() {
	h.tasks.Stop()
	h.house.Close()
	h.lists.Close()
	h.faces.Close()
	h.returns.Close()
	h.audiences.Close()
	h.rooms.Close()
	h.quizzes.Close()
	h.directory.Clear()
}

// Games returns the games that this hub hosts.
func (h *Hub) Games() rules.Games { return h.config.Games }

// Ready returns nil, or else why the store takes no writes. Clocks stand still meanwhile, and the
// hub tries the store every second. It also fails for a moment after the process has been frozen.
func (h *Hub) Ready() error { return h.clock.Outage() }

// Resident returns how many rooms are in memory.
func (h *Hub) Resident() int { return h.rooms.Len() }

// Contain turns a panic in work into an error, so that a faulty game or board costs one room and
// not the server. The error gives the place but not the value, which may hold a secret.
func Contain(work func() error) error { return task.Contain(work) }
