package engine

import (
	"context"
	"math"
)

// Verdict is what a search makes of a position, for the side to move.
type Verdict struct {
	// Moves holds the best squares, which are equally good. It is never empty.
	Moves []int
	// Exact says that every line was followed to its end.
	Exact bool
	// Depth is how many moves deep the last whole search went. It is 0 if none was needed.
	Depth int

	score int
}

// Won reports that the side has a forced win.
func (v Verdict) Won() bool { return v.score > proven }

// Lost reports that the other side has a forced win.
func (v Verdict) Lost() bool { return v.score < -proven }

// Balance runs from 1, for a forced win, to -1, for a forced loss.
func (v Verdict) Balance() float64 {
	const clearLead, unproven = 150, 0.9
	score := float64(v.score)
	if v.Won() || v.Lost() {
		return math.Copysign(1, score)
	}
	return unproven * score / (math.Abs(score) + clearLead)
}

// Analyse judges a board that has a free square, visiting at most twice the given number of
// positions. Unless ctx ends, the verdict depends on its arguments alone.
func (b *Board) Analyse(ctx context.Context, side, nodes int) Verdict {
	if at, _ := b.gaps(side); at != none {
		return Verdict{Moves: []int{at}, score: won}
	}
	s := &search{Board: b, ctx: ctx, nodes: nodes / 4}
	if at := s.winByFours(side); at != none {
		return Verdict{Moves: []int{at}, score: proven + 1}
	}
	s.nodes = nodes
	if block := b.urgent(side); block != none {
		return s.deepen(side, []int{block})
	}
	moves, blocks := b.defences(side)
	if blocks == 0 {
		moves = b.ranked(rootWidth)
	}
	verdict := s.deepen(side, moves)
	if verdict.Lost() && blocks == 0 && b.free > rootWidth {
		verdict.score = -likely
	}
	if verdict.Exact || verdict.Won() || verdict.Lost() {
		return verdict
	}
	return s.guard(side, verdict, nodes/4)
}

// guard replaces moves that allow a win by fours, which may lie far beyond the search's depth.
// Each of its three stages may spend the given nodes.
func (s *search) guard(side int, verdict Verdict, nodes int) Verdict {
	holding := func(moves []int) (safe []int) {
		s.nodes = nodes
		for _, at := range moves {
			if !s.spent() && s.holds(side, at) {
				safe = append(safe, at)
			}
		}
		return safe
	}
	if safe := holding(verdict.Moves); safe != nil {
		verdict.Moves = safe
		return verdict
	}
	safe := holding(s.ranked(s.free))
	if safe == nil {
		return verdict
	}
	s.nodes = nodes
	verdict = s.deepen(side, safe[:min(len(safe), rootWidth)])
	verdict.score, verdict.Exact = max(verdict.score, -likely), false // other moves went untried
	return verdict
}
