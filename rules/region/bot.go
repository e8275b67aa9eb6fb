package region

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/figure"
)

const (
	// blur is the largest part by which the easy bot misjudges an area.
	blur = 0.45
	// nudge is the part by which it moves a total that was not close.
	nudge = 0.07
)

// easy sets a random region. As guesser it looks at the drawing with a poor eye, and corrects its
// totals timidly.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	board := view.Task(seat).Puzzle
	if board.Drawing == nil {
		return setMove(randomRegion(rng))
	}
	misjudge := func(area float64) float64 { return area * between(rng, 1-blur, 1+blur) }
	var total float64
	seen := make([]float64, len(board.Drawing.Shapes))
	for i, shape := range board.Drawing.Shapes {
		area := shape.Area() / board.Drawing.Square.Area()
		seen[i], total = misjudge(area), total+area
	}
	switch tried := len(board.Totals); {
	case board.TotalsLeft == 0:
		return rankMove(largestFirst(seen)[:Ranked])
	case tried == 0:
		total = misjudge(total)
	case board.Totals[tried-1].Answer == Higher:
		total = board.Totals[tried-1].Value * (1 + nudge)
	default:
		total = board.Totals[tried-1].Value * (1 - nudge)
	}
	return totalMove(tenths(total))
}

// randomRegion draws 7 to 10 figures. Each is at least a fifth larger than the next before the
// lengths are rounded, which leaves room for the rounding.
func randomRegion(rng *rand.Rand) []figure.Figure {
	figures := make([]figure.Figure, 7+rng.IntN(4))
	area := between(rng, 35, 60)
	for _, i := range rng.Perm(len(figures)) {
		figures[i] = randomFigure(area, rng)
		area = figures[i].Area() / between(rng, 1.2, 1.35)
	}
	return figures
}

func randomFigure(area float64, rng *rand.Rand) figure.Figure {
	switch rng.IntN(3) {
	case 0:
		return figure.Circle{R: tenths(math.Sqrt(area / math.Pi))}
	case 1:
		width := math.Sqrt(area) * between(rng, 0.7, 1.6)
		return figure.Rect{W: tenths(width), H: tenths(area / width)}
	default:
		base := math.Sqrt(area) * between(rng, 1.5, 2.1)
		height, foot := 2*area/base, base*between(rng, 0.2, 0.8)
		return figure.Triangle{A: tenths(base), B: tenths(math.Hypot(foot, height)), C: tenths(math.Hypot(base-foot, height))}
	}
}

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// tenths rounds to one decimal place, and never to zero.
func tenths(x float64) float64 { return max(1, math.Round(x*10)) / 10 }
