package engine

import "slices"

// mostPieces is the largest army, and so bounds a capture.
const mostPieces = 20

// captureSearch is the search for the captures in one position.
type captureSearch struct {
	*Variant
	majority bool
	first    int // where this position's moves start in the list

	// Victims stay on the board until the move ends, so only the capturing piece's square is vacated.
	prey, empty Set
	turn        Colour
	from        Square
	wasKing     bool

	// A tracing search also collects every way of making each capture.
	tracing bool
	routes  []Route
	hops    [mostPieces]struct{ over, to Square }
}

func (c *captureSearch) appendCaptures(moves []Move, p Position, mayCapture Set) []Move {
	c.prey, c.turn = p.Pieces(p.Turn.Other()), p.Turn
	for ; mayCapture != 0; mayCapture &= mayCapture - 1 {
		c.from = mayCapture.First()
		c.empty, c.wasKing = c.Variant.empty(p)|c.from.Set(), p.Kings.Has(c.from)
		moves, _ = c.extend(moves, c.from.Set(), 0, 0, c.wasKing)
	}
	return moves
}

// extend appends every way to go on capturing from a square, and reports whether there is one.
// The piece came there in the direction arrived, which is 0 at the start.
func (c *captureSearch) extend(moves []Move, at, victims Set, arrived int, king bool) (_ []Move, extended bool) {
	ways, flies := directions[:], king && c.Flying
	if !king && !c.Flying {
		ways = forwards[c.turn]
	}
	for _, direction := range ways {
		if direction == -arrived {
			continue
		}
		victim := at.step(direction)
		for flies && victim&c.empty != 0 {
			victim = victim.step(direction)
		}
		if victim&c.prey&^victims != 0 && victim.step(direction)&c.empty != 0 {
			moves, extended = c.jump(moves, victim, victims|victim, direction, king), true
		}
	}
	return moves, extended
}

// jump lands behind a victim. A king may stop only if none of its landings lets it go on.
func (c *captureSearch) jump(moves []Move, victim, victims Set, direction int, king bool) []Move {
	landings := victim.step(direction)
	for king && c.Flying && landings.step(direction)&c.empty&^landings != 0 {
		landings |= landings.step(direction) & c.empty
	}
	king = king || c.crownsInPassing && landings&c.farRow[c.turn] != 0

	hop, goesOn := &c.hops[victims.Len()-1], false
	hop.over = victim.First()
	for rest := landings; rest != 0; rest &= rest - 1 {
		var extended bool
		hop.to = rest.First()
		moves, extended = c.extend(moves, hop.to.Set(), victims, direction, king)
		goesOn = goesOn || extended
	}
	for rest := landings; rest != 0 && !goesOn; rest &= rest - 1 {
		hop.to = rest.First()
		crowns := !c.wasKing && (king || c.farRow[c.turn].Has(hop.to))
		moves = c.record(moves, Move{Victims: victims, From: c.from, To: hop.to, Crowns: crowns})
	}
	return moves
}

func (c *captureSearch) record(moves []Move, move Move) []Move {
	if c.majority && len(moves) > c.first {
		switch most := moves[c.first].Victims.Len(); {
		case move.Victims.Len() < most:
			return moves
		case move.Victims.Len() > most:
			moves, c.routes = moves[:c.first], nil
		}
	}
	if c.tracing {
		route := Route{Move: move, Path: []Square{move.From}}
		for _, hop := range c.hops[:move.Victims.Len()] {
			route.Path, route.Taken = append(route.Path, hop.to), append(route.Taken, hop.over)
		}
		c.routes = append(c.routes, route)
	}
	if slices.Contains(moves[c.first:], move) {
		return moves
	}
	return append(moves, move)
}
