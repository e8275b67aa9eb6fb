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
