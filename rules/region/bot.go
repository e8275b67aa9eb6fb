package region

import (
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/parlour/parlour/rules"
)

// bot measures the drawing, which would give it nearly the truth, and then errs on purpose.
type bot struct {
	// blur is the largest part by which it misjudges an area.
	blur float64
	// nudge is the part by which it moves a total that was not close.
	nudge float64
	sets  design
}

var (
	easy   = bot{blur: 0.45, nudge: 0.07, sets: plain}
	medium = bot{blur: 0.2, nudge: 0.06, sets: tricky}
	hard   = bot{blur: 0.05, nudge: 0.035, sets: baffling}
)

func (b bot) move(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	board := view.Task(seat).Puzzle
	if board.Drawing == nil {
		return setMove(b.sets.region(rng))
	}
	misjudge := func(area float64) float64 { return area * between(rng, 1-b.blur, 1+b.blur) }
	var total float64
	seen := make([]float64, len(board.Drawing.Shapes))
	for i, shape := range board.Drawing.Shapes {
		area := shape.Area() / board.Drawing.Square.Area()
		seen[i], total = misjudge(area), total+area
	}
	switch {
	case board.TotalsLeft == 0:
		return rankMove(largestFirst(seen)[:Ranked])
	case len(board.Totals) == 0:
		return totalMove(fourDigits(misjudge(total)))
	default:
		return totalMove(fourDigits(b.correct(board.Totals)))
	}
}

// correct moves the last total the way it was told to, or halves the gap once it has overshot.
func (b bot) correct(totals []Total) float64 {
	first, last := totals[0], totals[len(totals)-1]
	switch {
	case first.Answer != last.Answer:
		return (first.Value + last.Value) / 2
	case last.Answer == Higher:
		return last.Value * (1 + b.nudge)
	default:
		return last.Value * (1 - b.nudge)
	}
}

// fourDigits rounds to four significant digits, which suits the smallest region as well as the largest.
func fourDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return rounded
}
