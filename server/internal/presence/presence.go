// Package presence knows which guests have a page open, on any node, and finds the calls that their
// pages show: a challenge or its refusal, a match or a quiz that runs without them, an invitation to a
// quiz, or a tournament's ready check. Calls are derived from those, so it stores nothing. Whether a
// player is connected to one room is the hub's business.
package presence

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web"
)

const (
	// MaxListed bounds a list of guests: twice the largest tournament.
	MaxListed = 256
	// announceEvery is how often a node sends its whole roster, so a lost one does no harm.
	announceEvery = time.Second
)

// Tracker is the guests who are here, and their calls. It is safe for concurrent use.
type Tracker struct {
	hub     *rooms.Hub
	party   *party.Party
	changed func()

	local    localTabs
	remote   remoteRosters
	arrivals arrivals
	closed   closedChallenges
	// checks is the ready checks as of the last [Tracker.RefreshCalls], by guest.
	checks map[string]web.Call
	// finished is the tournaments whose players have been told of the end by then.
	finished []string
	quizzes  quizCalls
}

// announcement is a message to the other nodes.
type announcement struct {
	Roster []web.Visitor `json:"roster,omitzero"`
}

// New returns a tracker that calls changed, which must not block, when the list of guests may have changed.
func New(hub *rooms.Hub, tournaments *party.Party, changed func()) *Tracker {
	return &Tracker{
		hub: hub, party: tournaments, changed: changed,
		local:    localTabs{changed: changed, byGuest: map[string][]*Tab{}},
		remote:   remoteRosters{byNode: map[string][]web.Visitor{}},
		arrivals: arrivals{visits: map[string]map[string]int{}, entering: map[string]int{}},
		closed:   closedChallenges{bySender: map[string]closedChallenge{}},
	}
}

// Listener returns what to give to [rooms.Hub.Listen].
func (t *Tracker) Listener() rooms.Listener {
	return rooms.Listener{
		SignedOut: func(guest string) { t.local.dismiss(func(id string) bool { return id == guest }) },
		Erased: func() {
			t.local.dismiss(func(string) bool { return true })
			t.arrivals.forgetAll()
		},
		RoomChanged: func(before, after rooms.Listing) {
			if before.Phase != after.Phase {
				t.arrivals.forget(after.Code)
				t.closed.roomChanged(before, after)
			}
			t.local.touch(before.Players[0], before.Players[1], before.Rival, after.Players[0], after.Players[1], after.Rival)
		},
		NodeLost: func(node string) { t.setRoster(node, nil) },
		Announced: func(node string, message []byte) {
			var heard announcement
			if json.Unmarshal(message, &heard) == nil && heard.Roster != nil {
				t.setRoster(node, heard.Roster)
			}
		},
	}
}

// Run tells the other nodes who is on this one until ctx ends, and then that nobody is.
func (t *Tracker) Run(ctx context.Context) {
	for tick := time.Tick(announceEvery); ; {
		t.hub.Announce(announcement{Roster: t.local.first(MaxListed)})
		select {
		case <-tick:
		case <-ctx.Done():
			t.hub.Announce(announcement{Roster: []web.Visitor{}})
			return
		}
	}
}

// List returns up to limit of the guests who are here, the free ones by preference, in order of name.
func (t *Tracker) List(ctx context.Context, limit int) (visitors []web.Visitor) {
	busy := map[string]bool{}
	for _, v := range append(t.local.first(limit), t.remote.all()...) {
		busy[v.ID] = busy[v.ID] || v.Busy
	}
	ids := slices.Sorted(maps.Keys(busy))
	for _, wanted := range []bool{false, true} {
		for _, id := range ids {
			if busy[id] != wanted || len(visitors) == limit {
				continue
			}
			if guest, err := t.hub.Guest(ctx, id); err == nil {
				visitors = append(visitors, web.Visitor{Guest: guest, Busy: wanted})
			}
		}
	}
	slices.SortStableFunc(visitors, func(a, b web.Visitor) int { return strings.Compare(a.Name, b.Name) })
	return visitors
}

// IsHere reports whether a guest has a page open on any node. It calls neither the hub nor the party,
// so it is safe under their locks.
func (t *Tracker) IsHere(guest string) bool { return t.local.has(guest) || t.remote.has(guest) }

// find reports whether a guest has a page open on any node, and whether they are playing in one.
func (t *Tracker) find(guest string) (here, busy bool) {
	here, busy = t.local.find(guest)
	for _, v := range t.remote.all() {
		if v.ID == guest {
			here, busy = true, busy || v.Busy
		}
	}
	return here, busy
}

func (t *Tracker) setRoster(node string, roster []web.Visitor) {
	if t.remote.set(node, roster) {
		t.changed()
	}
}

// remoteRosters is the guests on the other nodes.
type remoteRosters struct {
	mu     sync.Mutex
	byNode map[string][]web.Visitor
}

func (r *remoteRosters) set(node string, roster []web.Visitor) (changed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	changed = !slices.Equal(r.byNode[node], roster)
	if r.byNode[node] = roster; len(roster) == 0 {
		delete(r.byNode, node)
	}
	return changed
}

func (r *remoteRosters) has(guest string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, roster := range r.byNode {
		if slices.ContainsFunc(roster, func(v web.Visitor) bool { return v.ID == guest }) {
			return true
		}
	}
	return false
}

// all repeats a guest who is on several nodes.
func (r *remoteRosters) all() (visitors []web.Visitor) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, roster := range r.byNode {
		visitors = append(visitors, roster...)
	}
	return visitors
}
