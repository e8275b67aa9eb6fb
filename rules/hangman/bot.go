package hangman

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
)

// easy sets an everyday word with its category as the hint. It guesses at random, leaning towards
// common letters, and takes no notice of the cells or the hint.
func easy(_ context.Context, seat rules.Seat, view rules.ContestView[View], rng *rand.Rand) string {
	task := view.Task(seat)
	known := vocabularies()[task.Puzzle.Alphabet]
	if task.Stage == rules.Unset {
		word := known.words[rng.IntN(len(known.words))]
		return setMove(word.text, word.category)
	}
	choice, total := "", 0
	for _, key := range task.Puzzle.Keys {
		if key.State != Unasked {
			continue
		}
		// Squaring favours the common letters; the 1 keeps the rarest within reach.
		uses := known.uses[key.Letter]
		weight := uses*uses + 1
		if total += weight; rng.IntN(total) < weight {
			choice = key.Letter
		}
	}
	return choice
}
