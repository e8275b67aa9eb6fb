package hangman

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
)

// sure is the certainty at which a bot offers a solution.
const sure = 0.97

// bot is one level of play. No level makes use of the hint.
type bot struct {
	// drafts is how many everyday words it draws, to set the hardest.
	drafts int
	// read is nil for a bot that takes no notice of the cells.
	read func(*alphabet) reader
}

var (
	easy   = bot{drafts: 1}
	medium = bot{drafts: 3, read: func(a *alphabet) reader { return a.skim }}
	hard   = bot{drafts: 10, read: func(a *alphabet) reader { return a.readAll }}
)

func (b bot) move(ctx context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	task := view.Task(seat)
	a := alphabets()[task.Puzzle.Alphabet]
	known := a.vocabulary()
	switch {
	case task.Stage == rules.Unset:
		word := known.hardestOf(b.drafts, rng)
		return setMove(word.text, word.category)
	case b.read == nil || ctx.Err() != nil:
		return known.anyLetter(task.Puzzle.Keys, rng)
	default:
		return a.bestGuess(task.Puzzle, a.estimateOf(ctx, task.Puzzle, b.read(a), task.Puzzle.LivesLeft-1))
	}
}

// bestGuess solves when it is sure, and otherwise asks for the likeliest letter. A letter is never
// the greater risk, so it does not stake its last life on a solution, nor offer a second one.
func (a *alphabet) bestGuess(board Board, o estimate) string {
	if o.certainty >= sure && board.LivesLeft > 1 && len(board.WrongSolves) == 0 {
		move := "solve " + a.write(o.solution)
		// Digraphs in the blanks could make the text too long.
		if _, err := a.parseGuess(move); err == nil {
			return move
		}
	}
	return o.likeliest
}

// hardestOf draws words and returns the one whose letters are the fewest and rarest.
func (v vocabulary) hardestOf(drafts int, rng *rand.Rand) entry {
	hardest := v.words[rng.IntN(len(v.words))]
	for range drafts - 1 {
		if word := v.words[rng.IntN(len(v.words))]; v.ease(word) < v.ease(hardest) {
			hardest = word
		}
	}
	return hardest
}

// ease grows with the chance that a guess at a common letter hits the word.
func (v vocabulary) ease(word entry) (sum int) {
	for _, key := range v.keys[word] {
		sum += v.uses[key]
	}
	return sum
}

// anyLetter asks at random, leaning towards common letters.
func (v vocabulary) anyLetter(keys []Key, rng *rand.Rand) string {
	choice, total := "", 0
	for _, key := range keys {
		if key.State != Unasked {
			continue
		}
		// Squaring favours the common letters; the 1 keeps the rarest within reach.
		uses := v.uses[key.Letter]
		weight := uses*uses + 1
		if total += weight; rng.IntN(total) < weight {
			choice = key.Letter
		}
	}
	return choice
}
