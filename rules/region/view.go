package region

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/drawing"
	"github.com/parlour/parlour/rules/region/figure"
)

// View holds one [Board] for each region in the match.
type View = rules.ContestView[Board]

// Board is one region and the guesses at it. Only Truth differs from one viewer to another.
type Board struct {
	// Par is the points that the guesser needs, or 0 in a two-way match.
	Par int `json:"par"`
	// Drawing has the figures in the order of their letters, once they are set.
	Drawing *drawing.Drawing `json:"drawing,omitempty"`
	// Totals lists the totals offered, oldest first. It is never null.
	Totals []Total `json:"totals"`
	// TotalsLeft is how many more may be offered.
	TotalsLeft int `json:"totalsLeft"`
	// Rank is the guesser's five letters, largest first. It is empty until the attempt ends.
	Rank []string `json:"rank,omitempty"`
	// Points is what the attempt earned, once it has ended.
	Points int `json:"points"`
	// Truth is the secret. Only its setter gets it before the match is over.
	Truth *Truth `json:"truth,omitempty"`
}

// Total is a guess at the total area.
type Total struct {
	Value float64 `json:"value"`
	// Answer is [Close], [Higher] or [Lower].
	Answer string `json:"answer"`
}

// Truth is what a drawing leaves out.
type Truth struct {
	// Figures holds lines such as "Rect,3,4", and Areas their areas, in the order of their letters.
	Figures []string  `json:"figures"`
	Areas   []float64 `json:"areas"`
	Total   float64   `json:"total"`
	// Largest is the right rank.
	Largest []string `json:"largest"`
	// Tally is there once the attempt has ended.
	Tally *Tally `json:"tally,omitempty"`
}

// Tally is how the points of an attempt add up.
type Tally struct {
	// Error is the last total's distance from the truth, as a part of the truth.
	Error float64 `json:"error"`
	// ForTotal is from 0 to 50.
	ForTotal int `json:"forTotal"`
	// ForRank has 10, 5 or 0 for each letter of the guesser's rank.
	ForRank [Ranked]int `json:"forRank"`
}

func (p puzzle) View(withSecret bool) Board {
	board := Board{
		Par:        p.par,
		Totals:     append([]Total{}, p.totals...),
		TotalsLeft: p.totalsLeft(),
		Rank:       letters(p.rank),
		Points:     p.Score(),
	}
	if p.figures != nil {
		board.Drawing = new(drawing.Lay(p.figures))
		if withSecret {
			board.Truth = p.truth()
		}
	}
	return board
}

func (p puzzle) truth() *Truth {
	truth := &Truth{Figures: lines(p.figures), Areas: areas(p.figures), Total: figure.Total(p.figures)}
	truth.Largest = letters(largestFirst(truth.Areas)[:Ranked])
	if p.rank != nil {
		truth.Tally = new(p.tally())
	}
	return truth
}
