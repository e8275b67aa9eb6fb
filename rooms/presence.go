package rooms

import "time"

const (
	// reloadLease keeps a player present across a reload or a change of network.
	reloadLease = 3 * time.Second
	// arrivalLease is for a player who has not connected yet, since joining or since a restart:
	// unknown is not absent.
	arrivalLease = 30 * time.Second
	// crowdDelay gathers arrivals and departures, so that a crowd costs one broadcast and not one each.
	crowdDelay = 200 * time.Millisecond
)

// expect counts a guest as present who is about to connect.
func (l *live) expect(guest string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.presence.lease(guest, arrivalLease)
}

// presence is who is connected to a room. It lives outside the journal.
type presence struct {
	watches   map[*Watch]struct{}
	tabs      map[string]int       // open watches by guest; "" holds the anonymous ones
	leases    map[string]time.Time // until when a player without a watch counts as present
	visited   bool                 // whether a player has come and gone
	unsettled time.Time            // when the crowd first differed from the last census
	counted   time.Time            // when the last census was
	// unknownUntil is the lease of a player of whom nothing has been heard since the start.
	unknownUntil time.Time
	abroad       *abroad // nil unless the hub is in a cluster
}

func (p *presence) add(w *Watch) {
	if p.watches == nil {
		p.watches, p.tabs = map[*Watch]struct{}{}, map[string]int{}
	}
	p.watches[w] = struct{}{}
	if w.unseen {
		return
	}
	p.tabs[w.guest]++
	p.arrived(w.guest)
	p.stir()
}

func (p *presence) remove(w *Watch, seated bool) {
	delete(p.watches, w)
	if w.unseen {
		return
	}
	if p.tabs[w.guest]--; p.tabs[w.guest] == 0 {
		delete(p.tabs, w.guest)
	}
	if seated {
		p.lease(w.guest, reloadLease)
		p.visited = true
	}
	p.stir()
}

func (p *presence) stir() {
	if p.unsettled.IsZero() {
		p.unsettled = time.Now()
	}
}

func (p *presence) lease(guest string, d time.Duration) {
	if p.leases == nil {
		p.leases = map[string]time.Time{}
	}
	p.leases[guest] = time.Now().Add(d)
}

// leaseEnd returns when a player stops counting as present, or zero while nothing will make them.
func (p *presence) leaseEnd(guest string) time.Time {
	if _, isBot := botLevel(guest); guest == "" || isBot || p.tabs[guest] > 0 {
		return time.Time{}
	}
	end, connected := p.abroad.leaseEnd(guest, p.leases[guest])
	if connected {
		return time.Time{}
	}
	if end.IsZero() {
		return p.unknownUntil
	}
	return end
}

// goneSince returns zero for a player who is present.
func (p *presence) goneSince(guest string) time.Time {
	if end := p.leaseEnd(guest); !end.After(time.Now()) {
		return end
	}
	return time.Time{}
}

// census returns who is gone and how many watch.
func (p *presence) census(players [2]string) (goneSince [2]time.Time, spectators int) {
	p.unsettled, p.counted = time.Time{}, time.Now()
	return [2]time.Time{p.goneSince(players[0]), p.goneSince(players[1])}, p.spectators(players) + p.abroad.spectators()
}

// spectators counts those on this node. A guest with several tabs is one.
func (p *presence) spectators(players [2]string) (spectators int) {
	spectators = len(p.tabs) + max(0, p.tabs[""]-1)
	for _, guest := range players {
		if guest != "" && p.tabs[guest] > 0 {
			spectators--
		}
	}
	return spectators
}

// nextChange returns how long until a census would differ from the last one.
func (p *presence) nextChange(players [2]string) (wait time.Duration, pending bool) {
	var next time.Time
	if !p.unsettled.IsZero() {
		next = p.unsettled.Add(crowdDelay)
	}
	for _, guest := range players {
		if end := p.leaseEnd(guest); end.After(p.counted) && (next.IsZero() || end.Before(next)) {
			next = end
		}
	}
	return time.Until(next), !next.IsZero()
}
