package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

const (
	neighboursTopic = "pages"
	// Each node tells who is on it this often, and that holds for rosterLife. A roster is whole, so
	// a lost one does no harm.
	rosterEvery = time.Second
	rosterLife  = 5 * rosterEvery
)

// neighbours shares with a cluster's other nodes what a server keeps only in memory. A lone server
// has a nil one, which tells nobody and knows of nobody.
type neighbours struct {
	bus  rooms.Bus
	node string

	mu      sync.Mutex
	rosters map[string]roster // by node
}

// roster is the guests on one node, as far as any page lists them.
type roster struct {
	visitors []web.Visitor
	expires  time.Time
}

// notice is a message between servers. It has one field set besides Node.
type notice struct {
	Node      string          `json:"node"`
	Roster    []web.Visitor   `json:"roster,omitzero"`
	Call      *callChange     `json:"call,omitempty"`
	Transfer  *transferNotice `json:"transfer,omitempty"`
	SignedOut string          `json:"signedOut,omitempty"`
	Erased    bool            `json:"erased,omitempty"`
}

func newNeighbours(bus rooms.Bus) *neighbours {
	if bus == nil {
		return nil
	}
	return &neighbours{bus: bus, node: rand.Text(), rosters: map[string]roster{}}
}

func (n *neighbours) tell(message notice) {
	if n == nil {
		return
	}
	message.Node = n.node
	if data, err := json.Marshal(message); err == nil { // a notice holds nothing that could fail
		n.bus.Publish(neighboursTopic, data)
	}
}

// keepInTouch listens to the other nodes, and tells them who is here, until ctx ends.
func (s *server) keepInTouch(ctx context.Context) {
	n, erased := s.neighbours, make(chan struct{}, 1)
	if n == nil {
		return
	}
	defer n.bus.Subscribe(neighboursTopic, func(message []byte) { s.hearNeighbour(message, erased) })()
	for tick := time.Tick(rosterEvery); ; {
		n.tell(notice{Roster: append([]web.Visitor{}, s.crowd.first(mostGuests)...)})
		if n.forgetSilent() {
			s.pages.Changed()
		}
		select {
		case <-tick:
		case <-erased:
			if err := s.forgetErased(ctx); err != nil {
				s.log.Error("cannot forget what another node has erased", "error", err)
			}
		case <-ctx.Done():
			return
		}
	}
}

// hearNeighbour leaves I/O to whoever receives from erased.
func (s *server) hearNeighbour(message []byte, erased chan<- struct{}) {
	var heard notice
	switch err := json.Unmarshal(message, &heard); {
	case err != nil:
	case heard.Roster != nil:
		if s.neighbours.note(heard.Node, heard.Roster) {
			s.pages.Changed()
		}
	case heard.Call != nil:
		s.changeCall(*heard.Call)
	case heard.Transfer != nil:
		s.console.transfers.add(*heard.Transfer)
	case heard.SignedOut != "":
		s.forgetSignedOut(heard.SignedOut)
	case heard.Erased:
		select {
		case erased <- struct{}{}:
		default:
		}
	}
}

// note reports whether a node's roster differs from its last.
func (n *neighbours) note(node string, visitors []web.Visitor) (changed bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	changed = !slices.Equal(n.rosters[node].visitors, visitors)
	n.rosters[node] = roster{visitors, time.Now().Add(rosterLife)}
	return changed
}

func (n *neighbours) forgetSilent() (changed bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	before := len(n.rosters)
	maps.DeleteFunc(n.rosters, func(_ string, r roster) bool { return time.Now().After(r.expires) })
	return len(n.rosters) < before
}

// visitors returns the guests on the other nodes. One who is on several comes several times.
func (n *neighbours) visitors() (all []web.Visitor) {
	if n == nil {
		return nil
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, r := range n.rosters {
		all = append(all, r.visitors...)
	}
	return all
}
