package draughts

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/evaluate"
	"github.com/parlour/parlour/rules/draughts/internal/search"
	"github.com/parlour/parlour/rules/draughts/internal/tablebase"
)

// hardWork is by the size of the board. It is what the comparisons in docs/bots.md were made with.
var hardWork = map[int]int{8: 2_000_000, 10: 900_000}

// medium sees the simplest combinations and no more, and judges by rules of thumb.
func (r revision) medium(ctx context.Context, _ rules.Seat, view View, rng *rand.Rand) string {
	game := r.game(view)
	game.Score = evaluate.NewClassic(game.Variant).Score
	return notate(game.Variant, game.Position, search.Best(ctx, game, search.Limits{Depth: 3, Work: 50_000}, rng))
}

func (r revision) hard(ctx context.Context, _ rules.Seat, view View, rng *rand.Rand) string {
	return r.expertMove(ctx, view, search.Limits{Depth: search.MaxDepth, Work: hardWork[engine.Named(view.Variant).Size]}, rng)
}

func (r revision) expertMove(ctx context.Context, view View, limits search.Limits, rng *rand.Rand) string {
	game := r.expertGame(view)
	return notate(game.Variant, game.Position, search.Best(ctx, game, limits, rng))
}

// expertGame is [revision.game] with the fitted weights and the table of endings.
func (r revision) expertGame(view View) search.Game {
	game := r.game(view)
	game.Score, game.Endings = evaluate.Fitted(game.Variant).Score, tablebase.Stored(game.Variant)
	return game
}

// game reads the view of the seat to act. A view's own positions always read.
func (r revision) game(view View) search.Game {
	variant := engine.Named(view.Variant)
	drawLimits := r.limits(variant)
	game := search.Game{
		Variant: variant,
		Count: func(counts search.Counts, p engine.Position, move engine.Move) (search.Counts, bool) {
			return count(drawLimits, counts, step{move, p, p.Play(move)})
		},
		Leeway: func(counts search.Counts) int { return leeway(drawLimits, counts) },
	}
	game.Position, _ = variant.ParseFEN(view.FEN)
	for _, fen := range view.Seen {
		seen, _ := variant.ParseFEN(fen)
		game.Seen = append(game.Seen, seen)
	}
	for i, plies := range view.Counts {
		game.Counts[i] = uint8(plies)
	}
	return game
}

// notate writes a legal move with its whole path.
func notate(variant *engine.Variant, p engine.Position, move engine.Move) string {
	routes := variant.Routes(p)
	return variant.Text(routes[slices.IndexFunc(routes, func(r engine.Route) bool { return r.Move == move })])
}

// easy weighs two moves picked at random and plays the one that gains more, counting the best
// capture in reply. So it often sees a blunder, and never a combination.
func easy(_ context.Context, _ rules.Seat, view View, rng *rand.Rand) string {
	variant := engine.Named(view.Variant)
	position, _ := variant.ParseFEN(view.FEN) // the view's own FEN always reads
	legal := variant.Legal(position)
	choice, other := legal[rng.IntN(len(legal))], legal[rng.IntN(len(legal))]
	if gain(variant, position, other.Move) > gain(variant, position, choice.Move) {
		choice = other
	}
	return variant.Text(choice)
}

func gain(variant *engine.Variant, position engine.Position, move engine.Move) int {
	lost := 0
	for _, reply := range variant.AppendMoves(nil, position.Play(move)) {
		lost = max(lost, reply.Victims.Len())
	}
	if move.Crowns {
		lost--
	}
	return move.Victims.Len() - lost
}
