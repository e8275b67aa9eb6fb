package potions

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlour/parlour/rules"
)

// medium drinks one potion at a time, with an eye to the trials that it lasts, and never mixes.
func medium(_ context.Context, seat rules.Seat, view View, _ *rand.Rand) string {
	now := simulationOf(view, seat)
	return now.thrifty(&now.me, &now.them).recipe().String()
}

// firstFutures is how many futures every move is tried in, before any is dropped.
const firstFutures = 16

// hard plays each of its moves out to the end of the duel, in futures that it draws itself. It keeps
// the better half of the moves and doubles the futures until one is left, so most of the work goes
// on the close contenders. All moves meet the same futures.
func hard(ctx context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	if ctx.Err() != nil {
		return medium(ctx, seat, view, rng)
	}
	type contender struct {
		plan  plan
		score int
	}
	now := simulationOf(view, seat)
	var field []contender
	for p := range now.me.plans(anyMix) {
		field = append(field, contender{plan: p})
	}
	for futures := firstFutures; len(field) > 1; futures *= 2 {
		for i := 0; i < futures && ctx.Err() == nil; i++ {
			f := now.drawFuture(rng)
			for c := range field {
				field[c].score += now.playOut(field[c].plan, &f)
			}
		}
		slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.score, a.score) })
		field = field[:(len(field)+1)/2]
	}
	return field[0].plan.recipe().String()
}

// future is one way that the unknown may turn out.
type future struct {
	// deals is indexed by the round that each precedes.
	deals [mostRounds]indexedPotion
	// greedy says how the opponent plays after the present round, and reply is their move in it.
	greedy bool
	reply  plan
}

// drawFuture draws deals from the deck, and an opponent who is greedy or thrifty. One time in four
// their present move is any at all, since people surprise.
func (s *simulation) drawFuture(rng *rand.Rand) future {
	f := future{greedy: rng.IntN(2) == 0}
	for round := s.round + 1; round < len(s.track); round++ {
		f.deals[round] = indexedPotionOf(drawDeal(rng))
	}
	f.reply = s.theirPlan(f.greedy)
	if rng.IntN(4) == 0 {
		all := slices.Collect(s.them.plans(anyMix))
		f.reply = all[rng.IntN(len(all))]
	}
	return f
}

// playOut scores the end of a duel that opens with this move and goes on thriftily. The margin
// counts a little, so that a duel that is already decided is still played well.
func (s simulation) playOut(first plan, f *future) int {
	const win = 12
	s.playRound(first, f.reply)
	for s.round < len(s.track) {
		s.me.take(f.deals[s.round])
		s.them.take(f.deals[s.round])
		s.playRound(s.thrifty(&s.me, &s.them), s.theirPlan(f.greedy))
	}
	return win*cmp.Compare(s.lead, 0) + s.lead
}

func (s *simulation) theirPlan(greedy bool) plan {
	if greedy {
		return s.greedy(&s.them)
	}
	return s.thrifty(&s.them, &s.me)
}

// greedy makes the most of the present trial.
func (s *simulation) greedy(who *side) (best plan) {
	most, stat := 0, s.track[s.round].stat
	for p := range who.plans(anyMix) {
		if amount := who.amount(p, stat); amount > most {
			best, most = p, amount
		}
	}
	return best
}

// thrifty drinks the one potion that does most for the trials that it lasts, if that is worth what
// it spends. A lead counts only as far as a rival's drink is likely to reach.
func (s *simulation) thrifty(who, rival *side) (best plan) {
	const reach, potionCost, catalystCost = 6, 3, 3
	useful := func(lead int) int { return max(-reach/2, min(lead, reach)) }
	most, late := 0, s.round+2 >= len(s.track)
	for p := range who.plans(unmixed) {
		worth := 0
		for round := s.round; round < min(s.round+who.duration(p), len(s.track)); round++ {
			lead, trial := who.values[round]-rival.values[round], s.track[round]
			worth += trial.prize * (useful(lead+who.amount(p, trial.stat)) - useful(lead))
		}
		if !late {
			worth -= potionCost + catalystCost*max(p.factor, -p.factor)*min(1, p.spends)
		}
		if worth > most {
			best, most = p, worth
		}
	}
	return best
}
