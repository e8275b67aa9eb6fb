package hangman

import (
	"context"
	"math"

	"github.com/parlour/parlour/rules"
)

// nearlyBest is how far a letter's chance may fall short of the best and still be called good.
const nearlyBest = 0.05

// coach says how many listed words fit after each guess, and names a likelier letter if there was one.
func coach(ctx context.Context, steps []rules.Step[View]) (remarks []rules.Remark) {
	for _, step := range steps {
		var remark rules.Remark
		if task := step.Known.Task(step.By); task.Stage == rules.Open {
			remark = judge(ctx, task.Puzzle, step.After.Sides[task.Setter])
		}
		if ctx.Err() != nil {
			break // the remark may rest on an unfinished estimate
		}
		remarks = append(remarks, remark)
	}
	return remarks
}

func judge(ctx context.Context, known Board, after rules.Side[Board]) rules.Remark {
	if after.Stage == rules.Solved {
		return rules.Remark{Code: "solved"}
	}
	a, asked := alphabets()[known.Alphabet], after.Puzzle.Last.Letter
	before, left := a.estimateOf(ctx, known, a.readAll, 0), a.estimateOf(ctx, after.Puzzle, a.readAll, 0).fitting
	percent := func(key string) int { return int(math.Round(100 * before.chance[key])) }
	better := []any{"words", left, "best", before.likeliest, "chance", percent(before.likeliest)}
	switch {
	case asked == "":
		return rules.Remark{Code: "wrong-solve", Args: better}
	case before.chance[asked] < before.chance[before.likeliest]-nearlyBest:
		return rules.Remark{Code: "better", Args: append(better, "letter", asked, "percent", percent(asked))}
	default:
		return rules.Remark{Code: "good", Args: []any{"words", left, "letter", asked, "percent", percent(asked)}}
	}
}
