package party

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func (f Format) tieBreaks() []TieBreak {
	switch f {
	case RoundRobin:
		return []TieBreak{HeadToHead, SonnebornBerger, Wins}
	case Swiss:
		return []TieBreak{Buchholz, SonnebornBerger, Wins}
	case Arena:
		return []TieBreak{Wins}
	default:
		return []TieBreak{}
	}
}

// opposition sums up one player's opponents.
type opposition struct{ headToHead, buchholz, sonnebornBerger float64 }

// add counts one round, by the points won in it and the opponent's score.
func (o *opposition) add(won, theirs float64) {
	o.buchholz += theirs
	o.sonnebornBerger += won * theirs
}

// breakTies takes the lines by player, with their points.
func (t *tournament) breakTies(lines []line) {
	sum := t.plainOpposition
	if t.plan.Format == Swiss && t.revision >= 1 {
		sum = t.adjustedOpposition
	}
	names := t.plan.Format.tieBreaks()
	for player, o := range sum(lines) {
		values := map[TieBreak]float64{
			HeadToHead: o.headToHead, Buchholz: o.buchholz, SonnebornBerger: o.sonnebornBerger, Wins: float64(lines[player].Wins),
		}
		lines[player].TieBreaks = make([]float64, len(names))
		for i, name := range names {
			lines[player].TieBreaks[i] = values[name]
		}
	}
}

// plainOpposition counts a forfeit like any match, and a bye not at all, as FIDE does in a round robin.
func (t *tournament) plainOpposition(lines []line) []opposition {
	sums := make([]opposition, len(lines))
	for _, table := range t.tables {
		if table.result == nil || !table.betweenEntrants() {
			continue
		}
		for seat, won := range points(*table.result) {
			player, theirs := table.seats[seat], lines[table.seats[1-seat]].Points
			if sums[player].add(won, theirs); theirs == lines[player].Points {
				sums[player].headToHead += won
			}
		}
	}
	return sums
}

// adjustedOpposition follows FIDE's 2023 rules for the unplayed rounds of a Swiss. A player's own
// count as played against someone with the player's score.
func (t *tournament) adjustedOpposition(lines []line) []opposition {
	sums, seated, adjusted := make([]opposition, len(lines)), make([]int, len(lines)), t.adjustedScores(lines)
	for _, table := range t.tables {
		for seat, player := range table.seats {
			if player < 0 {
				continue
			}
			switch seated[player]++; {
			case table.result == nil:
			case table.played():
				sums[player].add(points(*table.result)[seat], adjusted[table.seats[1-seat]])
			default:
				sums[player].add(points(*table.result)[seat], lines[player].Points)
			}
		}
	}
	for player, line := range lines {
		sums[player].buchholz += float64(len(t.rounds)-seated[player]) * line.Points
	}
	return sums
}

// adjustedScores returns what each player is worth to their opponents. The rounds after the last that
// they came to count as draws.
func (t *tournament) adjustedScores(lines []line) []float64 {
	lastAttended := make([]int, len(lines))
	for _, table := range t.tables {
		for seat, player := range table.seats {
			if player >= 0 && !table.forfeitedBy(rules.Seat(seat)) {
				lastAttended[player] = table.round
			}
		}
	}
	scores := make([]float64, len(lines))
	for player, line := range lines {
		scores[player] = line.Points + float64(len(t.rounds)-lastAttended[player])/2
	}
	return scores
}

// played reports whether a table that is done was a match between two entrants.
func (t *table) played() bool {
	return t.betweenEntrants() && !isForfeit(*t.result) && t.result.Reason != rooms.ReasonCalledOff
}

func (t *table) forfeitedBy(seat rules.Seat) bool {
	return t.result != nil && isForfeit(*t.result) && t.result.Winner != seat
}

func isForfeit(outcome rules.Outcome) bool {
	return outcome.Reason == ReasonNoShow || outcome.Reason == ReasonWithdrawn
}
