package dice

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
)

// easy calls what a throw of its own shows, and stakes about a fifth to a half of its points, but
// no more than it lacks for the goal. Such stakes soon take it to one end or the other, so a race
// with no round limit ends however timid its opponent is.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	balance := view.Players[seat].Balance
	least, most := max(1, balance/5), max(1, balance/2)
	stake := least + rng.IntN(most-least+1)
	return Bet{Call: throw(rng).sum(), Stake: min(stake, view.Goal-balance)}.move()
}

// The calls next to the middle are the best: each gains a quarter of its stake on average.
const (
	bestLow  = middle - 1
	bestHigh = middle + 1
)

// kellyShare is the percentage of a balance that, staked on a best call, makes it grow fastest.
const kellyShare = 10

// portion is a percentage of a balance, as a legal stake.
func portion(balance, percent int) int { return max(1, (balance*percent+50)/100) }

// steady stakes a percentage of a balance on a best call, but no more than it lacks for the goal.
func steady(balance, percent int, rng *rand.Rand) Bet {
	return Bet{Call: bestLow + 2*rng.IntN(2), Stake: min(portion(balance, percent), goal-balance)}
}

// medium knows the best calls, but stakes too much and never looks at its opponent.
func medium(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	const share = 15
	return steady(view.Players[seat].Balance, share, rng).move()
}

// hard plays for growth when alone. In a race it guesses the opponent's bet from their last few,
// and makes the bet that leaves it the best chance of winning after the roll.
func hard(ctx context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	mine := view.Players[seat].Balance
	best := steady(mine, kellyShare, rng)
	if len(view.Players) == 1 {
		return best.move()
	}
	theirs, habit := view.Players[seat.Other()].Balance, habitOf(view, seat.Other())
	chances := chancesAfter(ctx, view, habit.share())
	if chances == nil {
		return best.move()
	}
	guesses := habit.guesses(theirs)
	worth := func(bet Bet) (total int) {
		for _, sum := range view.Sums {
			after := mine + bet.gain(sum.Sum)
			for _, guess := range guesses {
				total += sum.Ways * guess.weight * chances(after, theirs+guess.gain(sum.Sum))
			}
		}
		return total
	}
	// Ties go to the call that was drawn, so an opponent cannot count on either side.
	most := worth(best)
	for _, call := range []int{best.Call, 2*middle - best.Call, middle} {
		for _, stake := range ladder(mine, 8) {
			bet := Bet{Call: call, Stake: stake}
			if w := worth(bet); w > most {
				best, most = bet, w
			}
		}
	}
	return best.move()
}

// ladder climbs from 1 to top, each step adding about one part in so many.
func ladder(top, parts int) []int {
	var steps []int
	for n := 1; n < top; n += max(1, n/parts) {
		steps = append(steps, n)
	}
	return append(steps, top)
}
