package region

import (
	"math"
	"math/rand/v2"

	"github.com/parlour/parlour/rules/region/figure"
)

// design is a kind of region. One is harder to judge the more figures it has, the closer they are
// in area, and the less alike in outline.
type design struct {
	// fewest is the least number of figures. There may be three more.
	fewest int
	// largest bounds the first figure's area, and lead the ratio of each area to the next.
	largest, lead [2]float64
	stretch       float64
}

var (
	plain    = design{fewest: 7, largest: [2]float64{35, 60}, lead: [2]float64{1.2, 1.35}, stretch: 1}
	tricky   = design{fewest: 10, largest: [2]float64{30, 45}, lead: [2]float64{1.11, 1.17}, stretch: 1.2}
	baffling = design{fewest: 14, largest: [2]float64{22, 32}, lead: [2]float64{1.055, 1.08}, stretch: 1.5}
)

// randomRegion is always fair: a lead of a fifth leaves room for the rounding of lengths.
func randomRegion(rng *rand.Rand) []figure.Figure { return plain.draw(rng) }

// region draws until the rules accept a region, since rounding can spoil a narrow lead.
func (d design) region(rng *rand.Rand) []figure.Figure {
	const attempts = 200
	for range attempts {
		if figures := d.draw(rng); check(figures) == nil {
			return figures
		}
	}
	return randomRegion(rng)
}

func (d design) draw(rng *rand.Rand) []figure.Figure {
	figures := make([]figure.Figure, d.fewest+rng.IntN(4))
	area := between(rng, d.largest[0], d.largest[1])
	for _, i := range rng.Perm(len(figures)) {
		figures[i] = randomFigure(area, d.stretch, rng)
		area = figures[i].Area() / between(rng, d.lead[0], d.lead[1])
	}
	return figures
}

// randomFigure has about this area. Stretch makes it longer and thinner.
func randomFigure(area, stretch float64, rng *rand.Rand) figure.Figure {
	switch rng.IntN(3) {
	case 0:
		return figure.Circle{R: tenths(math.Sqrt(area / math.Pi))}
	case 1:
		width := math.Sqrt(area) * stretch * between(rng, 0.7, 1.6)
		return figure.Rect{W: tenths(width), H: tenths(area / width)}
	default:
		base := math.Sqrt(area) * stretch * between(rng, 1.5, 2.1)
		height, foot := 2*area/base, base*between(rng, 0.2, 0.8)
		return figure.Triangle{A: tenths(base), B: tenths(math.Hypot(foot, height)), C: tenths(math.Hypot(base-foot, height))}
	}
}

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// tenths rounds to one decimal place, and never to zero.
func tenths(x float64) float64 { return max(1, math.Round(x*10)) / 10 }
