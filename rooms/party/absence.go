package party

import (
	"slices"

	"github.com/parlour/parlour/rules"
)

// UsePresence tells the party who has a page open, until stop is called. A player of a round robin or
// a Swiss who has missed a match, and has none open, is then left out until they open one, and an
// arena pairs only those who are here. isHere must neither block nor call the party.
func (p *Party) UsePresence(isHere func(guest string) bool) (stop func()) {
	use := func(isHere presence) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.isHere = isHere
	}
	use(isHere)
	return func() { use(nil) }
}

// presence is nil while it is not known who is here. Nobody is then left out, or brought back.
type presence func(guest string) bool

// absentees returns the no-shows whom the next round is to leave out. It returns none if that would
// end the tournament, since the fault may be the network's.
func (t *tournament) absentees(isHere presence) (players []int) {
	if isHere == nil || t.plan.Format == Knockout {
		return nil
	}
	for player, e := range t.entrants {
		if e.misses > 0 && !e.withdrawn && !isHere(e.guest) {
			players = append(players, player)
		}
	}
	if t.present()-len(players) < 2 {
		return nil
	}
	return players
}

func (t *tournament) dueReturn(isHere presence) (entry, bool) {
	for _, e := range t.entrants {
		if e.absent && isHere != nil && isHere(e.guest) {
			return entry{Kind: returned, Guest: e.guest}, true
		}
	}
	return entry{}, false
}

func (t *tournament) hasAbsentee() bool {
	return slices.ContainsFunc(t.entrants, func(e entrant) bool { return e.absent })
}

func (t *tournament) setAbsent(absent bool, players ...int) error {
	for _, player := range players {
		if player < 0 || player >= len(t.entrants) {
			return errMalformed
		}
		t.entrants[player].withdrawn, t.entrants[player].absent = absent, absent
	}
	return nil
}

// countMisses follows a table's first result, or a correction of it.
func (t *tournament) countMisses(table *table, first bool) {
	for _, player := range table.seats {
		if player < 0 || !first && t.revision == 0 {
			continue
		}
		e := &t.entrants[player]
		if first {
			e.finished = append(e.finished, table)
			e.countMiss(player, table, t.missLimit())
			continue
		}
		e.misses, e.withdrawn, e.dropped = 0, e.withdrawn && !e.dropped, false
		for _, earlier := range e.finished {
			e.countMiss(player, earlier, t.missLimit())
		}
	}
}

// missLimit lets one no-show rest an arena's player, who would otherwise keep the next opponent waiting too.
func (t *tournament) missLimit() int {
	if t.isArena() {
		return 1
	}
	return maxMisses
}

func (e *entrant) countMiss(player int, table *table, limit int) {
	switch seat := rules.Seat(slices.Index(table.seats[:], player)); {
	case !seat.IsPlayer() || table.result == nil: // a knockout has seated the table anew
	case table.result.Reason == ReasonNoShow && table.result.Winner != seat:
		e.misses++
	case table.ready[seat]:
		e.misses = 0
	}
	if e.misses >= limit && !e.withdrawn {
		e.withdrawn, e.dropped = true, true
	}
}
