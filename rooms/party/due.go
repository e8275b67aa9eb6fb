package party

import (
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party/internal/pairing"
	"github.com/parlour/parlour/rules"
)

// due returns the next thing that must happen in a tournament without anyone asking.
func (t *tournament) due(isHere presence) (entry, bool) {
	if t.phase != Running {
		return entry{}, false
	}
	if e, ok := t.dueReturn(isHere); ok {
		return e, true
	}
	for _, table := range t.current() {
		if e, ok := t.dueAt(table); ok {
			return e, true
		}
	}
	if t.isArena() {
		return t.dueInArena(isHere)
	}
	if replays := t.replays(); len(replays) > 0 {
		return entry{Kind: replayed, Pairs: replays}, true
	}
	return t.dueRound(isHere)
}

// dueRound follows a round that is over with the next, or with the finish.
func (t *tournament) dueRound(isHere presence) (entry, bool) {
	undecided := func(table *table) bool { return table.result == nil || t.needsReplay(table) }
	if slices.ContainsFunc(t.current(), undecided) {
		return entry{}, false
	}
	if slices.ContainsFunc(t.current(), (*table).beingRead) && len(t.rounds) < t.lastRound() {
		return entry{}, false
	}
	absent := t.absentees(isHere)
	if pairs := t.nextRound(absent); len(pairs) > 0 {
		return entry{Kind: paired, Pairs: pairs, Absent: absent}, true
	}
	return entry{Kind: finished}, true
}

func (t *tournament) dueAt(table *table) (entry, bool) {
	switch staying := [2]bool{!t.withdrawn(table.seats[0]), !t.withdrawn(table.seats[1])}; {
	case !table.calling():
		return entry{}, false
	case !staying[0] || !staying[1]:
		return forfeit(table, staying, ReasonWithdrawn), true
	case table.ready[0] && table.ready[1]:
		return seating(table), true
	default:
		return forfeit(table, table.ready, ReasonNoShow), table.waited >= t.plan.Countdown
	}
}

func seating(table *table) entry {
	return entry{Kind: seated, Table: table.number, Code: rooms.NewCode()}
}

// forfeit gives a table to the one who is there, or to nobody.
func forfeit(table *table, there [2]bool, reason string) entry {
	winner := rules.Seat(slices.Index(there[:], true))
	return entry{Kind: ended, Table: table.number, Outcome: &rules.Outcome{Winner: winner, Reason: reason}}
}

// nextRound returns nothing if the tournament has run its course.
func (t *tournament) nextRound(absent []int) (pairs []pairing.Pair) {
	away := func(player int) bool { return t.withdrawn(player) || slices.Contains(absent, player) }
	switch {
	case len(t.rounds) >= t.lastRound():
		return nil
	case t.plan.Format == Knockout:
		return t.knownPairs()
	case t.present() < 2:
		return nil
	case t.plan.Format == Swiss:
		pairs = pairing.Swiss(t.history(), slices.DeleteFunc(t.ranked(), away), t.lastRound()-len(t.rounds)-1)
	default:
		pairs = slices.DeleteFunc(t.knownPairs(), func(p pairing.Pair) bool { return p[1] == nobody && away(p[0]) })
	}
	// Byes come last, so the first is the last only if one player is left over.
	odd := slices.IndexFunc(pairs, func(p pairing.Pair) bool { return p[1] == nobody })
	if t.plan.Bot != "" && odd >= 0 && odd == len(pairs)-1 {
		pairs[odd][1] = botIndex
	}
	return pairs
}

// knownPairs returns as much of the next round as does not depend on results to come.
func (t *tournament) knownPairs() (pairs []pairing.Pair) {
	switch next := len(t.rounds); {
	case next >= t.lastRound():
	case t.plan.Format == RoundRobin:
		if rounds := pairing.RoundRobin(t.history(), next); len(rounds) > 0 {
			return rounds[0]
		}
	case t.plan.Format == Knockout:
		history := t.history()
		for _, tie := range t.bracket()[next] {
			if next == 0 || !slices.Contains(tie.players[:], nobody) {
				pairs = append(pairs, history.Seat(tie.players[0], tie.players[1]))
			}
		}
	}
	return pairs
}
