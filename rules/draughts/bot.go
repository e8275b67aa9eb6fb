package draughts

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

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
