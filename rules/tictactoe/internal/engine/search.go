package engine

import (
	"context"
	"slices"
)

const (
	// width is how many quiet moves are tried in a position, and rootWidth in the first one.
	width     = 10
	rootWidth = 20

	// A score beyond proven is a forced win, less its length. One near likely is a win against
	// every move that was tried, where some were not.
	won    = 1_000_000
	proven = won - 1000
	likely = won / 2
)

type search struct {
	*Board
	ctx   context.Context
	nodes int // left to spend

	fruitless map[uint64]bool // positions with no win by fours of the length being tried
	cutShort  bool            // whether a longer one might exist
}

func (s *search) spend(nodes int) bool {
	if s.nodes -= nodes; s.nodes%256 < nodes && s.ctx.Err() != nil {
		s.nodes = -1
	}
	return !s.spent()
}

func (s *search) spent() bool { return s.nodes < 0 }

// deepen searches the moves ever deeper, and returns the last result that it completed.
func (s *search) deepen(side int, moves []int) Verdict {
	verdict := Verdict{Moves: []int{moves[0]}}
	for depth := 1; depth <= s.free; depth++ {
		best := Verdict{score: -won, Depth: depth, Exact: depth == s.free && s.free <= width}
		for _, at := range moves {
			// The window is one wider than it need be, so that ties are exact.
			score := s.after(side, at, depth-1, 0, best.score-1, won)
			if s.spent() {
				return verdict
			}
			if score > best.score {
				best.score, best.Moves = score, nil
			}
			if score == best.score {
				best.Moves = append(best.Moves, at)
			}
		}
		if verdict = best; verdict.Won() || verdict.Lost() {
			break
		}
		first := slices.Index(moves, best.Moves[0])
		moves = slices.Concat(moves[first:first+1], moves[:first], moves[first+1:])
	}
	return verdict
}

func (s *search) after(side, at, depth, ply, alpha, beta int) int {
	s.Put(side, at)
	score := -s.negamax(1-side, depth, ply+1, -beta, -alpha)
	s.lift(side, at)
	return score
}

func (s *search) negamax(side, depth, ply, alpha, beta int) int {
	if !s.spend(1) || s.free == 0 {
		return 0
	}
	if s.live[side][1] > 0 {
		return won - ply
	}
	switch block, second := s.gaps(1 - side); {
	case second != none:
		return -(won - ply - 1)
	case block != none:
		return s.after(side, block, depth, ply, alpha, beta)
	case s.fork(side) != none:
		return won - ply - 2
	}
	moves, blocks := s.defences(side)
	complete := true
	switch {
	case blocks > 0 && depth <= 0:
		moves, complete = moves[:blocks], blocks == len(moves)
	case depth <= 0:
		return s.estimate(side)
	case blocks == 0:
		moves, complete = s.ranked(width), s.free <= width
	}
	best := -won
	if !complete {
		best = -(likely - ply)
	}
	for i := 0; i < len(moves) && best < beta; i++ {
		next := depth - 1
		if i < blocks { // forced play is followed to its end
			next = depth
		}
		best = max(best, s.after(side, moves[i], next, ply, max(alpha, best), beta))
	}
	return best
}

// defences returns the only moves that may stop a fork by the other side, if it has one: some
// blocks, and then the side's own fours.
func (b *Board) defences(side int) (moves []int, blocks int) {
	fork := b.fork(1 - side)
	if fork == none {
		return nil, 0
	}
	moves = b.partners(append(make([]int, 0, width), fork), 1-side, fork)
	blocks = len(moves)
	for at := range b.squares {
		if b.makesFour(side, at) && !slices.Contains(moves, at) {
			moves = append(moves, at)
		}
	}
	return moves, blocks
}
