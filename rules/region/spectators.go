package region

import (
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/figure"
)

const (
	// sealedPoints is the most that a spectator earns for the total, which may be sealedError off.
	sealedPoints = 200
	sealedError  = 0.05
)

// comment counts the totals that are left, and gives the points of an attempt that has ended.
func comment(view View) rules.Commentary {
	c := view.Commentary(func(b Board) rules.Comment {
		if b.TotalsLeft == 0 {
			return rules.Comment{Topic: "ranking"}
		}
		return rules.Comment{Topic: "totals", N: b.TotalsLeft}
	}, func(Board) int { return 0 })
	for i, said := range c.Comments {
		if side := view.Task(said.About); side.Stage != rules.Open {
			c.Comments[i] = rules.Comment{Topic: "scored", About: said.About, N: side.Puzzle.Points}
		}
	}
	return c
}

// ReadSealed implements [rules.Guessable].
func (puzzle) ReadSealed(text string) (string, error) {
	value, err := parseTotal(text)
	return totalText(value), err
}

// JudgeSealed implements [rules.Guessable]. The board has given the total away once one has been answered [Close].
func (p puzzle) JudgeSealed(text string) int {
	value, _ := parseTotal(text)
	givenAway := slices.ContainsFunc(p.totals, func(total Total) bool { return total.Answer == Close })
	if givenAway || !atMost(relativeError(value, figure.Total(p.figures)), sealedError) {
		return 0
	}
	return sealedPoints
}
