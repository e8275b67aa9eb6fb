package rooms

import (
	"encoding/json"
	"time"
)

// The nodes that have a room in memory tell one another who is connected to it, whenever that
// changes. A report stands for as long as its node is heard from, so a quiet room sends nothing.

// answerLease keeps the players present while a node that has just loaded a room asks the others.
const answerLease = time.Second

// report is what one node knows of a room, beside its journal.
type report struct {
	Node string `json:"node"`
	// Asking has every other node report, too.
	Asking     bool        `json:"asking,omitempty"`
	Players    [2]sighting `json:"players"`
	Spectators int         `json:"spectators,omitempty"`
	Visited    bool        `json:"visited,omitempty"`
	Chat       Position    `json:"chat,omitempty"`
}

// sighting is a player who is connected, or has a lease, or neither.
type sighting struct {
	Guest     string `json:"guest,omitempty"`
	Connected bool   `json:"connected,omitempty"`
	// A lease travels as the time that is left, since the nodes' wall clocks may differ.
	Lease time.Duration `json:"lease,omitempty"`
	until time.Time
}

// abroad is the rest of the cluster as one room sees it. It is guarded by the room's mu.
type abroad struct {
	reports       map[string]report // by node
	answeredBy    time.Time
	told          report
	stopListening func()
}

// leaseEnd takes a player's lease on this node, or zero, and returns the longest on any.
func (a *abroad) leaseEnd(guest string, own time.Time) (end time.Time, connected bool) {
	if a == nil {
		return own, false
	}
	end = own
	for _, r := range a.reports {
		for _, seen := range r.Players {
			if seen.Guest == guest {
				connected, end = connected || seen.Connected, later(end, seen.until)
			}
		}
	}
	if !end.IsZero() {
		end = later(end, a.answeredBy)
	}
	return end, connected
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (a *abroad) spectators() (n int) {
	if a != nil {
		for _, r := range a.reports {
			n += r.Spectators
		}
	}
	return n
}

func roomTopic(code string) string { return "room." + code }

// goAbroad has a new room listen to the other nodes.
func (l *live) goAbroad() {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := &abroad{reports: map[string]report{}}
	if !l.hub.directory.isDeserted(l.code) { // a look at such a room must not put it back in the lobby
		a.answeredBy = time.Now().Add(answerLease)
	}
	l.presence.abroad, l.presence.unknownUntil = a, later(l.presence.unknownUntil, a.answeredBy)
	a.stopListening = l.hub.cluster.bus.Subscribe(roomTopic(l.code), l.hearReport)
}

// report tells the other nodes of this one's people, if they have changed or if it must. It needs mu.
func (l *live) report(must, asking bool) {
	p, players := &l.presence, l.next.room.players
	if p.abroad == nil || l.retired || l.snapshot.Load() == nil {
		return
	}
	r := report{Node: l.hub.cluster.node, Spectators: p.spectators(players), Visited: p.visited, Chat: l.chatEnd}
	for seat, guest := range players {
		if guest != "" {
			r.Players[seat] = sighting{Guest: guest, Connected: p.tabs[guest] > 0, until: p.leases[guest]}
		}
	}
	if r == p.abroad.told && !must {
		return
	}
	p.abroad.told, r.Asking = r, asking
	for seat := range r.Players {
		if seen := &r.Players[seat]; !seen.Connected && !seen.until.IsZero() {
			seen.Lease = time.Until(seen.until) | 1 // zero would be no lease
		}
	}
	l.hub.cluster.publish(roomTopic(l.code), r)
}

// hearReport ignores the bus's word of a restored link, which brings a roll call.
func (l *live) hearReport(message []byte) {
	var r report
	if json.Unmarshal(message, &r) != nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	p := &l.presence
	for seat := range r.Players {
		if seen := &r.Players[seat]; seen.Connected {
			p.arrived(seen.Guest)
		} else if seen.Lease != 0 {
			seen.until = time.Now().Add(seen.Lease)
		}
	}
	earlier := p.abroad.reports[r.Node]
	p.abroad.reports[r.Node], p.visited = r, p.visited || r.Visited
	if l.retired || l.snapshot.Load() == nil {
		return // once loaded, it asks
	}
	if r.Chat != l.chatEnd && r.Chat != earlier.Chat {
		l.hub.spawn(l.followChat)
	}
	l.report(r.Asking, false)
	l.recount()
}

// arrived ends the leases of a player who is connected somewhere, so that their next absence counts
// from when they leave.
func (p *presence) arrived(guest string) {
	if delete(p.leases, guest); len(p.leases) == 0 {
		p.leases = nil // an empty map is much of a quiet room's memory
	}
	if p.abroad == nil {
		return
	}
	for node, r := range p.abroad.reports {
		for seat, seen := range r.Players {
			if seen.Guest == guest {
				r.Players[seat].until = time.Time{}
			}
		}
		p.abroad.reports[node] = r
	}
}

// loseNode forgets a silent node's spectators. Its players get time to come back: unknown is not absent.
func (l *live) loseNode(node string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lost, known := l.presence.abroad.reports[node]
	if !known {
		return
	}
	for seat, seen := range lost.Players {
		if seen.Connected {
			lost.Players[seat] = sighting{Guest: seen.Guest, until: time.Now().Add(arrivalLease)}
		}
	}
	l.presence.abroad.reports[node] = report{Players: lost.Players}
	if !l.retired && l.snapshot.Load() != nil {
		l.recount()
	}
}

// recount publishes if a report has changed who is gone or how many watch. It needs mu.
func (l *live) recount() {
	before := l.snapshot.Load()
	if l.survey(); before.goneSince != l.next.goneSince || before.spectators != l.next.spectators {
		l.broadcast()
	} else {
		l.schedule()
	}
}
