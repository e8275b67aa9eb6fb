package potions

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/potions/potion"
)

// ideas is how many recipes the easy bot thinks of in a round.
const ideas = 4

// easy tries a few random recipes, and drinks the one that would take the most prizes from an
// opponent who drank nothing more. It passes if none of them beats passing.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	me, coming := view.Players[seat], view.Trials[len(view.Results):]
	theirs := view.Forecast(seat.Other(), potion.Potion{})
	worth := func(r Recipe) (prizes int) {
		for i, mine := range view.Forecast(seat, r.mix(me.Hand).Brew) {
			if mine > theirs[i] {
				prizes += coming[i].Prize
			}
		}
		return prizes
	}
	var best Recipe
	for range ideas {
		if idea := randomRecipe(me, rng); worth(idea) > worth(best) {
			best = idea
		}
	}
	return best.String()
}

// randomRecipe draws a legal drink. A round never starts with an empty hand, since a deal precedes it.
func randomRecipe(me Player, rng *rand.Rand) Recipe {
	order := rng.Perm(len(me.Hand))
	r := Recipe{Places: []int{order[0] + 1}}
	if len(order) > 1 && rng.IntN(3) == 0 {
		r.Places, r.Minus = append(r.Places, order[1]+1), rng.IntN(2) == 0
	}
	if len(me.Catalysts) > 0 && rng.IntN(3) == 0 {
		r.Catalyst = me.Catalysts[rng.IntN(len(me.Catalysts))]
	}
	return r
}
