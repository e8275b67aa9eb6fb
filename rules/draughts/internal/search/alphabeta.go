package search

import (
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/tablebase"
)

// try scores a move from the position at a ply, for its mover. As in every search here, a score
// outside (alpha, beta) is only a bound, and one from a stopped search means nothing.
func (s *searcher) try(p engine.Position, move engine.Move, depth, ply, alpha, beta int) int {
	at := len(s.Seen) + ply + 1
	last, next := &s.line[at-1], &s.line[at]
	*next = visit{position: p.Play(move)}
	if p.Kings != 0 {
		var drawn bool
		s.spend(1)
		next.counts, drawn = s.Count(last.counts, p, move)
		if move.Victims == 0 && p.Kings.Has(move.From) {
			next.reversible = last.reversible + 1
		}
		// A move that wins beats a draw.
		if (drawn || s.repeats(at)) && len(s.generate(next.position, ply+1)) > 0 {
			return 0
		}
	}
	if score, known := s.lookUp(next, ply+1); known {
		return -score
	}
	return -s.search(next.position, depth, ply+1, -beta, -alpha)
}

// lookUp returns the score of a small ending. The table knows no counts, so a win that one of them
// might cut short is left to the search or, with more pieces than that can see through, is only likely.
func (s *searcher) lookUp(at *visit, ply int) (score int, known bool) {
	if s.Endings == nil || !s.Endings.Has(at.position) {
		return 0, false
	}
	s.spend(1)
	plies, decisive := s.Endings.Probe(at.position)
	score = win - ply - plies
	switch {
	case !decisive:
		return 0, true
	case plies <= s.Leeway(at.counts):
	case (at.position.White | at.position.Black).Len() <= tablebase.MostPieces:
		return 0, false
	default:
		score = likelyWin - ply - plies
	}
	if plies%2 == 0 {
		return -score, true
	}
	return score, true
}

// repeats reports whether a position of the line is a draw by repetition. One return within the
// search is enough, since whoever wanted it can have it again.
func (s *searcher) repeats(at int) bool {
	here, seen := &s.line[at], false
	for i := at - 4; i >= at-here.reversible; i -= 2 {
		if s.line[i].position == here.position {
			if seen || i >= len(s.Seen) {
				return true
			}
			seen = true
		}
	}
	return false
}

func (s *searcher) search(p engine.Position, depth, ply, alpha, beta int) int {
	if depth <= 0 || ply == maxPly {
		return s.quiesce(p, depth, ply, alpha, beta)
	}
	if alpha >= win-ply-1 {
		return alpha // a quicker win is known
	}
	known, key := s.transpositions.find(p)
	hint := -1
	if known.key == key {
		if score, ok := known.cutoff(depth, ply, alpha, beta); ok {
			return score
		}
		hint = int(known.move)
	}
	if score, ok := s.probableCutoff(p, depth, ply, alpha, beta); ok {
		return score
	}
	moves := s.generate(p, ply)
	switch {
	case len(moves) == 0:
		return ply - win
	case s.stopped:
		return 0
	case len(moves) == 1 && moves[0].Victims != 0:
		return s.try(p, moves[0], depth, ply, alpha, beta)
	}

	best, bestIndex := -win, 0
	var room [64]int
	order := s.history.order(room[:0], p.Turn, moves, hint)
	for tried := range order {
		index := order.next(tried)
		move, floor := moves[index], max(alpha, best)
		score := floor + 1
		if cut := reduction(move, depth, tried); cut > 0 {
			score = s.try(p, move, depth-1-cut, ply, floor, floor+1)
		}
		if score > floor && tried > 0 && beta > floor+1 {
			score = s.try(p, move, depth-1, ply, floor, floor+1)
		}
		if score > floor {
			score = s.try(p, move, depth-1, ply, floor, beta)
		}
		if s.stopped {
			return 0
		}
		if score > best {
			best, bestIndex = score, index
		}
		s.history.learn(p.Turn, move, best >= beta)
		if best >= beta {
			break
		}
	}
	*known = newEntry(key, best, bestIndex, depth, ply, alpha, beta)
	return best
}

// probableCutoff reports whether a much shallower search beats beta by so much that the full one would too.
func (s *searcher) probableCutoff(p engine.Position, depth, ply, alpha, beta int) (score int, ok bool) {
	margin := 10 * depth
	if depth < shallow || beta > alpha+1 || max(beta, -beta) > certain/2 {
		return 0, false
	}
	score = s.search(p, depth*2/5, ply, beta+margin-1, beta+margin)
	if score > certain {
		return score, true
	}
	return score - margin, score >= beta+margin
}

// reduction is how much less deeply a move is searched at first, for coming late in the order.
func reduction(move engine.Move, depth, tried int) int {
	switch {
	case depth < shallow || tried < 3 || move.Victims != 0 || move.Crowns:
		return 0
	case depth < 5 || tried < 6:
		return 1
	default:
		return 2
	}
}

// quiesce plays out the captures, which cannot be declined, before it trusts the evaluation. At
// depth 0 a side that is attacked also has to find an answer.
func (s *searcher) quiesce(p engine.Position, depth, ply, alpha, beta int) int {
	if p.Pieces(p.Turn) == 0 {
		return ply - win
	}
	moves := s.captures(p, ply)
	if len(moves) == 0 && depth == 0 {
		waiting := p
		waiting.Turn = p.Turn.Other()
		if s.spend(1); s.Variant.CanCapture(waiting) {
			if moves = s.generate(p, ply); len(moves) == 0 {
				return ply - win
			}
		}
	}
	if len(moves) == 0 || ply == maxPly {
		return s.Score(p)
	}
	best := -win
	for i := 0; i < len(moves) && best < beta && !s.stopped; i++ {
		best = max(best, s.try(p, moves[i], -1, ply, max(alpha, best), beta))
	}
	return best
}

func (s *searcher) generate(p engine.Position, ply int) []engine.Move {
	return s.keep(s.Variant.AppendMoves(s.moves[ply][:0], p), ply)
}

func (s *searcher) captures(p engine.Position, ply int) []engine.Move {
	return s.keep(s.Variant.AppendCaptures(s.moves[ply][:0], p), ply)
}

// keep stores a ply's moves and pays for finding them. The ways of making a capture can double with
// every victim.
func (s *searcher) keep(moves []engine.Move, ply int) []engine.Move {
	s.moves[ply] = moves
	work := 1 + len(moves)/4
	if len(moves) > 0 && moves[0].Victims != 0 {
		for _, move := range moves {
			work += 1 << min(move.Victims.Len(), 10) / 2
		}
	}
	s.spend(work)
	return moves
}
