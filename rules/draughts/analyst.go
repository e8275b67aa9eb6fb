package draughts

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/search"
)

// analystWork is by effort.
var analystWork = [rules.MostEffort + 1]int{1: 60_000, 300_000, 1_500_000, 7_500_000}

// The search may have forgotten the end of its best line. Searches of fillingWork fill that up to shortestLine.
const shortestLine, fillingWork = 8, 10_000

func (r revision) analyse(ctx context.Context, seat rules.Seat, view View, effort int) (e rules.Evaluation) {
	game, forSeat0 := r.expertGame(view), 1-2*int(seat)
	var line []engine.Move
	for result, bestLine := range search.Deepen(ctx, game, search.Limits{Depth: search.MaxDepth, Work: analystWork[effort]}) {
		score := forSeat0 * result.Score
		e = rules.Evaluation{Balance: standing(score), Lead: float64(score) / 100, Depth: result.Depth}
		if line = bestLine(); search.IsDecisive(score) {
			e.Balance, e.Lead, e.Proven = math.Copysign(1, e.Lead), 0, true
		}
	}
	e.Line = filledLine(ctx, game, line)
	if game.Endings.Has(game.Position) {
		if _, decisive := game.Endings.Probe(game.Position); !decisive {
			e.Balance, e.Lead, e.Proven = 0, 0, true
		}
	}
	return e
}

func filledLine(ctx context.Context, game search.Game, line []engine.Move) (texts []string) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < max(len(line), shortestLine) && len(game.Variant.AppendMoves(nil, game.Position)) > 0; i++ {
		if i == len(line) {
			if ctx.Err() != nil {
				break
			}
			line = append(line, search.Best(ctx, game, search.Limits{Depth: search.MaxDepth, Work: fillingWork}, rng))
		}
		texts = append(texts, notate(game.Variant, game.Position, line[i]))
		game.Position, game.Seen = game.Position.Play(line[i]), nil
	}
	return texts
}
