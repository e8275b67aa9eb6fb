package dice

import (
	"cmp"
	"slices"

	"github.com/parlour/parlour/rules"
)

// habit is how a player has been betting.
type habit struct {
	// shares are the latest stakes, as percentages of the balances that they came from.
	shares []int
	// call is the latest call, and streak counts the rounds for which it has kept to its side.
	call, streak int
}

// habitOf reads the settled rounds. Before the first, it supposes a sound player.
func habitOf(view View, seat rules.Seat) habit {
	const remembered, longestStreak = 3, 7
	if len(view.Rounds) == 0 {
		return habit{shares: []int{kellyShare}, call: bestLow}
	}
	h := habit{call: view.Rounds[len(view.Rounds)-1].Results[seat].Call}
	for age := range min(len(view.Rounds), longestStreak) {
		past := view.Rounds[len(view.Rounds)-1-age].Results[seat]
		if before := past.Balance - past.Gain; age < remembered {
			h.shares = append(h.shares, (100*past.Stake+before/2)/before)
		}
		if h.streak == age && cmp.Compare(past.Call, middle) == cmp.Compare(h.call, middle) {
			h.streak++
		}
	}
	return h
}

// share is the percentage that the player typically stakes.
func (h habit) share() int { return slices.Sorted(slices.Values(h.shares))[len(h.shares)/2] }

// guess is a bet that a player may make, weighed against the others.
type guess struct {
	Bet
	weight int
}

// guesses repeats the latest shares on both sides of the middle. Each round of a streak doubles
// the odds that it is no accident.
func (h habit) guesses(balance int) (all []guess) {
	const either = 4
	for _, share := range h.shares {
		stake := portion(balance, share)
		all = append(all,
			guess{Bet{Call: h.call, Stake: stake}, either + (1<<h.streak)/2},
			guess{Bet{Call: 2*middle - h.call, Stake: stake}, either})
	}
	return all
}
