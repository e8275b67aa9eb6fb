package engine

// AppendMoves appends the distinct legal moves. It allocates only if moves runs out of room.
func (v *Variant) AppendMoves(moves []Move, p Position) []Move {
	if captures := v.AppendCaptures(moves, p); len(captures) > len(moves) {
		return captures
	}
	return v.appendSteps(moves, p)
}

// AppendCaptures appends the distinct legal moves if they are captures, and otherwise nothing.
func (v *Variant) AppendCaptures(moves []Move, p Position) []Move {
	mayCapture := v.mayCapture(p)
	if mayCapture == 0 {
		return moves
	}
	h := captureSearch{Variant: v, majority: v.Majority, first: len(moves)}
	return h.appendCaptures(moves, p, mayCapture)
}

// Capturers returns the pieces that have a legal capture.
func (v *Variant) Capturers(p Position) (pieces Set) {
	for _, move := range v.AppendCaptures(make([]Move, 0, 16), p) {
		pieces |= move.From.Set()
	}
	return pieces
}

// CanCapture reports whether the side to move has a capture.
func (v *Variant) CanCapture(p Position) bool {
	pieces := v.mayCapture(p)
	if !v.Flying || pieces&p.Kings == 0 {
		return pieces != 0
	}
	own, prey, empty := p.Pieces(p.Turn), p.Pieces(p.Turn.Other()), v.empty(p)
	for _, direction := range directions {
		met := own.step(direction)
		for ray := (own & p.Kings).step(direction) & empty; ray != 0; ray &= empty {
			ray = ray.step(direction)
			met |= ray
		}
		if (met&prey).step(direction)&empty != 0 {
			return true
		}
	}
	return false
}

// SafeReach returns the squares that some kings can go to, and where none of some men could take them.
func (v *Variant) SafeReach(p Position, kings, men Set) Set {
	var reach, attacked Set
	empty := v.empty(p)
	for _, direction := range directions {
		attacked |= men.step(direction) & empty.step(-direction)
		for ray := kings.step(direction) & empty; ray != 0; ray = ray.step(direction) & empty {
			if reach |= ray; !v.Flying {
				break
			}
		}
	}
	return reach &^ attacked
}

// mayCapture returns the pieces that may have a capture. It can include flying kings that have none.
func (v *Variant) mayCapture(p Position) Set {
	own, prey, empty := p.Pieces(p.Turn), p.Pieces(p.Turn.Other()), v.empty(p)
	before := func(direction int) Set { return (empty.step(-direction) & prey).step(-direction) }
	up, down := before(upLeft)|before(upRight), before(downLeft)|before(downRight)
	switch {
	case up|down == 0:
		return 0
	case v.Flying:
		return own & (up | down | p.Kings)
	case p.Turn == White:
		return own & (up | down&p.Kings)
	default:
		return own & (down | up&p.Kings)
	}
}

func (v *Variant) empty(p Position) Set { return v.board &^ (p.White | p.Black) }

// appendSteps appends the moves that take nothing, whether or not a capture rules them out.
func (v *Variant) appendSteps(moves []Move, p Position) []Move {
	own, empty, farRow := p.Pieces(p.Turn), v.empty(p), v.farRow[p.Turn]
	for _, direction := range forwards[p.Turn] {
		for targets := (own &^ p.Kings).step(direction) & empty; targets != 0; targets &= targets - 1 {
			to := targets.First()
			moves = append(moves, Move{From: to - Square(direction), To: to, Crowns: farRow.Has(to)})
		}
	}
	for kings := own & p.Kings; kings != 0; kings &= kings - 1 {
		from := kings.First()
		for _, direction := range directions {
			for to := from.Set().step(direction); to&empty != 0; to = to.step(direction) {
				moves = append(moves, Move{From: from, To: to.First()})
				if !v.Flying {
					break
				}
			}
		}
	}
	return moves
}

// Perft counts the sequences of depth moves from a position. No draw rule cuts them short.
func (v *Variant) Perft(p Position, depth int) uint64 {
	return v.perft(make([]Move, 0, 1024), p, depth)
}

// perft keeps the moves of every level in one stack.
func (v *Variant) perft(stack []Move, p Position, depth int) (nodes uint64) {
	if depth == 0 {
		return 1
	}
	moves := v.AppendMoves(stack, p)
	if depth == 1 {
		return uint64(len(moves))
	}
	for _, move := range moves {
		nodes += v.perft(moves[len(moves):], p.Play(move), depth-1)
	}
	return nodes
}
