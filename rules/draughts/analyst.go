package draughts

import (
	"context"
	"math"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/search"
	"github.com/parlour/parlour/rules/draughts/internal/tablebase"
)

// analystWork is by effort.
var analystWork = [rules.MostEffort + 1]int{1: 60_000, 300_000, 1_500_000, 7_500_000}

func (r revision) analyse(ctx context.Context, seat rules.Seat, view View, effort int) (e rules.Evaluation) {
	game, forSeat0 := r.expertGame(view), 1-2*int(seat)
	for result, line := range search.Deepen(ctx, game, search.Limits{Depth: search.MaxDepth, Work: analystWork[effort]}) {
		score := forSeat0 * result.Score
		e = rules.Evaluation{Balance: standing(score), Lead: float64(score) / 100, Depth: result.Depth, Proven: search.IsDecisive(score)}
		p := game.Position
		for _, move := range line() {
			e.Line, p = append(e.Line, notate(game.Variant, p, move)), p.Play(move)
		}
		if e.Proven {
			e.Balance, e.Lead = math.Copysign(1, e.Lead), 0
		}
	}
	if p := game.Position; (p.White | p.Black).Len() <= tablebase.MostPieces {
		if _, decisive := game.Endings.Probe(p); !decisive {
			e.Balance, e.Lead, e.Proven = 0, 0, true
		}
	}
	return e
}
