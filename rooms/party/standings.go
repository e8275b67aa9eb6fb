package party

import (
	"cmp"
	"slices"
)

// line is a standing whose player is still an index.
type line struct {
	Standing
	player int
}

// counts reports whether a table scores. In a round robin only those between entrants do, since
// everyone is to have the same opponents.
func (t *tournament) counts(table *table) bool {
	return table.result != nil && (table.betweenEntrants() || t.plan.Format != RoundRobin)
}

// standings returns everyone, best first. Those who share a rank are in the order of seeding.
func (t *tournament) standings() []line {
	lines := make([]line, len(t.entrants))
	for player, e := range t.entrants {
		lines[player] = line{Standing{Withdrawn: e.withdrawn, Missed: e.misses, Absent: e.absent}, player}
	}
	for _, table := range t.tables {
		t.score(lines, table)
	}
	if t.plan.Format == Knockout {
		t.scoreBracket(lines)
	}
	if t.isArena() {
		t.scoreArena(lines)
	}
	t.breakTies(lines)
	order := func(a, b line) int {
		return cmp.Or(cmp.Compare(b.depth(), a.depth()), slices.Compare(b.TieBreaks, a.TieBreaks))
	}
	slices.SortStableFunc(lines, order)
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && order(lines[i-1], lines[i]) == 0 {
			lines[i].Rank = lines[i-1].Rank
		}
		if lines[i].Out { // even if nobody has won the final
			lines[i].Rank = max(2, lines[i].Rank)
		}
	}
	return lines
}

// depth puts a player who is knocked out below those who have come as far and are still in.
func (l line) depth() float64 {
	if l.Out {
		return l.Points - 0.5
	}
	return l.Points
}

func (t *tournament) ranked() (players []int) {
	for _, line := range t.standings() {
		players = append(players, line.player)
	}
	return players
}

func (t *tournament) score(lines []line, table *table) {
	bye := table.seats[1] == nobody
	if bye {
		lines[table.seats[0]].Byes++
	}
	if !t.counts(table) {
		return
	}
	for seat, won := range points(*table.result) {
		if table.seats[seat] < 0 {
			continue
		}
		line := &lines[table.seats[seat]]
		line.Points += won
		switch {
		case bye || *table.result == *calledOff():
		case won == 1:
			line.Wins++
		case won == 0:
			line.Losses++
		default:
			line.Draws++
		}
	}
}

// scoreBracket replaces the points by the rounds survived.
func (t *tournament) scoreBracket(lines []line) {
	for survived, ties := range t.bracket() {
		for _, tie := range ties {
			winner, _ := tie.winner()
			for _, player := range tie.players {
				if player != nobody {
					lines[player].Points, lines[player].Out = float64(survived), tie.vacant || winner != nobody && winner != player
				}
			}
			if winner != nobody {
				lines[winner].Points++
			}
		}
	}
}
