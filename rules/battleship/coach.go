package battleship

import (
	"context"

	"github.com/parlour/parlour/rules"
)

// nearlyBest is the heat from which a shot is as good as any.
const nearlyBest = 0.9

// coach gives each shot the heat map that the hard bot would have drawn, in reading order.
func coach(ctx context.Context, steps []rules.Step[View]) (remarks []rules.Remark) {
	for _, step := range steps {
		if ctx.Err() != nil {
			break
		}
		var remark rules.Remark
		if square, isShot := board.Parse(step.Move); isShot {
			remark = judge(square, readChart(step.Known.Task(step.By).Puzzle).heat())
		}
		remarks = append(remarks, remark)
	}
	return remarks
}

func judge(square int, heat []float64) rules.Remark {
	remark := rules.Remark{Code: "good", Args: []any{"square", board.Name(square)}, Heat: heat}
	best := board.Name(hottest(heat).first())
	switch warmth := heat[square]; {
	case warmth == 0:
		remark.Code, remark.Args = "wasted", append(remark.Args, "best", best)
	case warmth < nearlyBest:
		remark.Code, remark.Args = "cooler", append(remark.Args, "best", best, "percent", max(1, int(100*warmth)))
	}
	return remark
}
