package region

import (
	"cmp"
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/drawing"
	"github.com/parlour/parlour/rules/region/figure"
)

// The limits on a region. Lengths are in sides of the unit square.
const (
	MinFigures = 6
	MaxFigures = 20
	// MinWidth and MaxLength bound each figure, so that it can be seen beside the unit square.
	MinWidth  = drawing.MinLength
	MaxLength = drawing.MaxLength
	// MaxSlenderness is how many times as long as it is wide a figure may be.
	MaxSlenderness = 10
	// MinLead is the percentage by which each of the six largest must exceed the next.
	MinLead = 5
	// maxSheet bounds the drawing's width, so that the unit square has five pixels on a small phone.
	maxSheet = 60
)

// atMost is a ≤ b, where numbers that are equal in decimal count as equal however they were rounded.
func atMost(a, b float64) bool { return a <= b*(1+1e-9) }

// check refuses a region that cannot be judged by eye, and points at the figures to blame.
func check(figures []figure.Figure) error {
	var long, narrow, slender []string
	for i, f := range figures {
		switch length, width := drawing.Extent(f); {
		case length > MaxLength:
			long = append(long, Letter(i))
		case !atMost(MinWidth, width):
			narrow = append(narrow, Letter(i))
		case !atMost(length, MaxSlenderness*width):
			slender = append(slender, Letter(i))
		}
	}
	switch {
	case long != nil:
		return rules.Refuse("too-large", "figure", long[0], "limit", MaxLength).Pointing(long...)
	case narrow != nil:
		return rules.Refuse("too-small", "figure", narrow[0]).Pointing(narrow...)
	case slender != nil:
		return rules.Refuse("too-thin", "figure", slender[0], "limit", MaxSlenderness).Pointing(slender...)
	}
	order := largestFirst(areas(figures))
	for place := range min(Ranked+1, len(order)-1) {
		larger, next := order[place], order[place+1]
		if !atMost(figures[next].Area()*(100+MinLead), figures[larger].Area()*100) {
			a, b := Letter(min(larger, next)), Letter(max(larger, next))
			return rules.Refuse("too-alike", "a", a, "b", b, "lead", MinLead).Pointing(a, b)
		}
	}
	if d := drawing.Lay(figures); d.Width > maxSheet*d.Square.Box.Width {
		return rules.Refuse("too-spread", "limit", maxSheet).Pointing(letters(order[:Ranked])...)
	}
	return nil
}

func areas(figures []figure.Figure) []float64 {
	list := make([]float64, len(figures))
	for i, f := range figures {
		list[i] = f.Area()
	}
	return list
}

// largestFirst returns the indexes of areas, with ties in the order given.
func largestFirst(areas []float64) []int {
	order := make([]int, len(areas))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(areas[b], areas[a]) })
	return order
}
