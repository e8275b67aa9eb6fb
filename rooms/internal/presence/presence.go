// Package presence tracks who is connected to one room, on this node and on the others. None of it
// is journalled.
//
// A player without a connection still counts as present while they hold a lease: for a moment after
// their last connection closes, and for longer when they are expected but nothing is known yet.
package presence

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/storage"
)

const (
	// reloadLease keeps a player present across a reload or a change of network.
	reloadLease = 3 * time.Second
	// ArrivalLease is for a player who has not connected yet, since joining or since a restart.
	ArrivalLease = 30 * time.Second
	// batchDelay gathers arrivals and departures, so that a crowd costs one broadcast and not one each.
	batchDelay = 200 * time.Millisecond
)

// Count is a room's people at one instant.
type Count struct {
	// GoneSince is by seat, and zero for a player who is present.
	GoneSince  [2]time.Time
	Spectators int
	// Queued marks those in the room's queue who are connected.
	Queued fold.QueueSet
}

// Room is told of changes. A tracker calls it under no lock, and only after its first count.
type Room interface {
	// PresenceChanged says that [Tracker.Count] may now give something else.
	PresenceChanged()
	// ChatChanged says that another node has seen the chat end elsewhere.
	ChatChanged()
}

// Tracker is the presence of one room. It is safe for concurrent use.
type Tracker struct {
	code        string
	room        Room
	nodes       cluster.Nodes
	unsubscribe func()
	// unknownUntil is the lease of a player of whom nothing has been heard since the server started,
	// and answeredBy extends any lease until the other nodes have had time to report.
	unknownUntil, answeredBy time.Time

	mu          sync.Mutex
	connections map[string]int       // by guest; "" holds the anonymous ones
	leases      map[string]time.Time // when each ends
	visited     bool                 // whether a player has come and gone
	remote      map[string]nodeState // by node
	reported    nodeState

	// These are as of the last count.
	players   [2]string
	queue     []string
	chat      storage.Position
	countedAt time.Time

	changedAt time.Time // the first arrival or departure since the last count
	timer     *time.Timer
	stopped   bool
}

// Track starts to track a room on a server that started at a given time. Unless the room is known to
// be empty, its players count as present until the other nodes have answered.
func Track(code string, room Room, nodes cluster.Nodes, started time.Time, empty bool) *Tracker {
	t := &Tracker{code: code, room: room, nodes: nodes}
	if wait := nodes.AnswerTime(); wait > 0 && !empty {
		t.answeredBy = time.Now().Add(wait)
	}
	t.unknownUntil = later(started.Add(ArrivalLease), t.answeredBy)
	t.unsubscribe = nodes.SubscribeRoom(code, t.hear)
	return t
}

// Stop ends the tracker's timer and its reports.
func (t *Tracker) Stop() {
	t.unsubscribe()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped = true
	t.setTimer()
}

// active needs mu.
func (t *Tracker) active() bool { return !t.stopped && !t.countedAt.IsZero() }

// Expect counts a guest as present who is about to take a seat and connect.
func (t *Tracker) Expect(guest string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lease(guest, ArrivalLease)
}

// Connect adds a connection of a guest, or of nobody in particular if guest is empty.
func (t *Tracker) Connect(guest string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.connections == nil {
		t.connections = map[string]int{}
	}
	t.connections[guest]++
	t.endLeases(guest)
	t.noteChange()
}

// Disconnect undoes one Connect.
func (t *Tracker) Disconnect(guest string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.connections[guest]--; t.connections[guest] == 0 {
		delete(t.connections, guest)
	}
	if fold.SeatAmong(t.players, guest).IsPlayer() {
		t.lease(guest, reloadLease)
		t.visited = true
		t.reportChange() // at once, since this node may be stopping
	}
	t.noteChange()
}

// Connected returns the guests who have a connection on this node.
func (t *Tracker) Connected() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Keys(t.connections))
}

// Visited reports whether a player has come and gone.
func (t *Tracker) Visited() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.visited
}

// Count returns who is gone and how many watch, and tells the other nodes of any change here.
func (t *Tracker) Count(players [2]string, queue []string, chat storage.Position) (count Count) {
	t.mu.Lock()
	defer t.mu.Unlock()
	first := t.countedAt.IsZero()
	t.players, t.queue, t.chat, t.countedAt, t.changedAt = players, queue, chat, time.Now(), time.Time{}
	for seat, guest := range players {
		if end := t.leaseEnd(guest); !end.After(t.countedAt) {
			count.GoneSince[seat] = end
		}
	}
	count.Spectators = t.localSpectators()
	for _, node := range t.remote {
		count.Spectators += node.spectators
	}
	for place, guest := range queue {
		if t.isQueuedAndConnected(guest) {
			count.Queued |= 1 << place
		}
	}
	if first {
		t.report(true)
	} else {
		t.reportChange()
	}
	t.setTimer()
	return count
}

// The methods below need mu.

func (t *Tracker) lease(guest string, d time.Duration) {
	if t.leases == nil {
		t.leases = map[string]time.Time{}
	}
	t.leases[guest] = time.Now().Add(d)
}

// endLeases is for a player who is connected somewhere, so that their next absence counts from when they leave.
func (t *Tracker) endLeases(guest string) {
	if delete(t.leases, guest); len(t.leases) == 0 {
		t.leases = nil // an empty map is much of a quiet room's memory
	}
	for name, node := range t.remote {
		for seat := range node.players {
			if node.players[seat].guest == guest {
				node.players[seat].leaseEnd = time.Time{}
			}
		}
		t.remote[name] = node
	}
}

// leaseEnd returns when a player stops counting as present, or zero while nothing will make them.
func (t *Tracker) leaseEnd(guest string) time.Time {
	if !fold.IsPerson(guest) || t.connections[guest] > 0 {
		return time.Time{}
	}
	end := t.leases[guest]
	for _, node := range t.remote {
		for _, player := range node.players {
			if player.guest != guest {
				continue
			}
			if player.connected {
				return time.Time{}
			}
			end = later(end, player.leaseEnd)
		}
	}
	if end.IsZero() {
		return t.unknownUntil
	}
	return later(end, t.answeredBy)
}

// isQueuedAndConnected reports whether a guest in the queue is connected on any node.
func (t *Tracker) isQueuedAndConnected(guest string) bool {
	for _, node := range t.remote {
		if slices.Contains(strings.Fields(node.queued), guest) {
			return true
		}
	}
	return t.connections[guest] > 0
}

// localSpectators counts a guest with several connections once.
func (t *Tracker) localSpectators() int {
	spectators := len(t.connections) + max(0, t.connections[""]-1)
	for _, guest := range t.players {
		if guest != "" && t.connections[guest] > 0 {
			spectators--
		}
	}
	return spectators
}

func (t *Tracker) noteChange() {
	if t.changedAt.IsZero() {
		t.changedAt = time.Now()
	}
	t.setTimer()
}

// setTimer has the room told when a count would next differ from the last.
func (t *Tracker) setTimer() {
	var next time.Time
	if !t.changedAt.IsZero() {
		next = t.changedAt.Add(batchDelay)
	}
	for _, guest := range t.players {
		if end := t.leaseEnd(guest); end.After(t.countedAt) && (next.IsZero() || end.Before(next)) {
			next = end
		}
	}
	switch pending := t.active() && !next.IsZero(); {
	case pending && t.timer == nil:
		t.timer = time.AfterFunc(time.Until(next), t.room.PresenceChanged)
	case pending:
		t.timer.Reset(time.Until(next))
	case t.timer != nil:
		t.timer.Stop()
		t.timer = nil // a quiet room needs none
	}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
