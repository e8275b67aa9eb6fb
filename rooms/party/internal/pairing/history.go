// Package pairing decides who plays whom. It is pure, and knows players as numbers from 0, the top seed.
package pairing

// Nobody is the opponent of a player who sits a round out.
const Nobody = -1

// Pair is two players, of whom the first moves first, or one player and [Nobody].
type Pair [2]int

// Has reports whether a player is one of the two.
func (p Pair) Has(player int) bool { return p[0] == player || p[1] == player }

// History is what the rounds so far mean for the next.
type History struct {
	players []record
}

type record struct {
	met []bool
	// lead is first moves had less second moves had, and last is what the latest match added to it.
	lead, last   int
	byes, rounds int
}

// NewHistory returns the history of a field that has not played.
func NewHistory(players int) History {
	h := History{make([]record, players)}
	for i := range h.players {
		h.players[i].met = make([]bool, players)
	}
	return h
}

// Add records a pair. One that was not played, as after a forfeit, gave nobody a first move.
func (h History) Add(pair Pair, played bool) {
	first := &h.players[pair[0]]
	first.rounds++
	if pair[1] == Nobody {
		first.byes++
		return
	}
	second := &h.players[pair[1]]
	second.rounds++
	first.met[pair[1]], second.met[pair[0]] = true, true
	if played {
		first.lead, first.last = first.lead+1, 1
		second.lead, second.last = second.lead-1, -1
	}
}

// Seat gives the first move to whoever has had it less, then to whoever had it less lately, then to a.
func (h History) Seat(a, b int) Pair {
	if b != Nobody && h.players[b].owed() > h.players[a].owed() {
		return Pair{b, a}
	}
	return Pair{a, b}
}

// owed is a player's claim to the next first move.
func (r record) owed() int { return -3*r.lead - r.last }
