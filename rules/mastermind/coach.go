package mastermind

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
)

// clearlyBetter is the most that a suggestion leaves on average, as a share of what the guess does.
const clearlyBetter = 0.8

// coach counts the codes left after each guess, and names a clearly better guess if it finds one.
func coach(ctx context.Context, steps []rules.Step[View]) (remarks []rules.Remark) {
	for _, step := range steps {
		var remark rules.Remark
		if task := step.Known.Task(step.By); task.Stage == rules.Open {
			code := step.After.Sides[task.Setter].Puzzle.Code
			remark = task.Puzzle.review(ctx, breaker.Parse(step.Move), breaker.Parse(code))
		}
		if ctx.Err() != nil {
			break
		}
		remarks = append(remarks, remark)
	}
	return remarks
}

// review uses the code only to answer the guess. Guesses are compared over every code that fitted.
func (b Board) review(ctx context.Context, guess, code breaker.Code) rules.Remark {
	space, clues := b.Settings.space(), b.clues()
	parts := space.Split(clues, guess)
	possible, spread := measure(parts, guess)
	switch {
	case guess == code && possible == 1:
		return rules.Remark{Code: "deduced"}
	case guess == code:
		return rules.Remark{Code: "lucky", Args: []any{"n", possible}}
	case possible == 1:
		return rules.Remark{Code: "only", Args: []any{"guess", code.String()}}
	}
	left := parts[code.Answer(guess)]
	best := b.bestGuess(ctx, rand.New(rand.NewPCG(0, 0)))
	_, bestSpread := measure(space.Split(clues, best), best)
	better := bestSpread <= clearlyBetter*spread
	if b.GuessesLeft == 1 { // only a chance to be right counts
		better = parts[guess.Answer(guess)] == 0
	}
	if better {
		return rules.Remark{Code: "better", Args: []any{"n", left, "guess", best.String()}}
	}
	return rules.Remark{Code: "left", Args: []any{"n", left}}
}

// measure returns how many codes a guess splits, and how many it leaves on average.
func measure(parts [breaker.Answers]int, guess breaker.Code) (codes int, spread float64) {
	for answer, n := range parts {
		codes += n
		if breaker.Answer(answer) != guess.Answer(guess) {
			spread += float64(n) * float64(n)
		}
	}
	return codes, spread / float64(codes)
}
