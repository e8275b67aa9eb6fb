package engine

import "slices"

// mostPieces is the largest army, and so bounds a capture.
const mostPieces = 20

// hunt is the search for the captures in one position.
type hunt struct {
	*Variant
	majority bool
	first    int // where this position's moves start in the list

	// Victims stay on the board until the move ends, so only the hunter's square is vacated.
	prey, empty Set
	turn        Colour
	from        Square
	wasKing     bool

	// A tracing hunt also collects every way of making each capture.
	tracing bool
	routes  []Route
	hops    [mostPieces]struct{ over, to Square }
}

func (h *hunt) appendCaptures(moves []Move, p Position, hunters Set) []Move {
	h.prey, h.turn = p.Pieces(p.Turn.Other()), p.Turn
	for ; hunters != 0; hunters &= hunters - 1 {
		h.from = hunters.first()
		h.empty, h.wasKing = h.Variant.empty(p)|h.from.Set(), p.Kings.Has(h.from)
		moves, _ = h.extend(moves, h.from.Set(), 0, 0, h.wasKing)
	}
	return moves
}

// extend appends every way to go on capturing from a square, and reports whether there is one.
// The piece came there in the direction arrived, which is 0 at the start.
func (h *hunt) extend(moves []Move, at, victims Set, arrived int, king bool) (_ []Move, extended bool) {
	ways, flies := directions[:], king && h.Flying
	if !king && !h.Flying {
		ways = forwards[h.turn]
	}
	for _, direction := range ways {
		if direction == -arrived {
			continue
		}
		victim := at.step(direction)
		for flies && victim&h.empty != 0 {
			victim = victim.step(direction)
		}
		if victim&h.prey&^victims != 0 && victim.step(direction)&h.empty != 0 {
			moves, extended = h.jump(moves, victim, victims|victim, direction, king), true
		}
	}
	return moves, extended
}

// jump lands behind a victim. A king may stop only if none of its landings lets it go on.
func (h *hunt) jump(moves []Move, victim, victims Set, direction int, king bool) []Move {
	landings := victim.step(direction)
	for king && h.Flying && landings.step(direction)&h.empty&^landings != 0 {
		landings |= landings.step(direction) & h.empty
	}
	king = king || h.crownsInPassing && landings&h.farRow[h.turn] != 0

	hop, goesOn := &h.hops[victims.Len()-1], false
	hop.over = victim.first()
	for rest := landings; rest != 0; rest &= rest - 1 {
		var extended bool
		hop.to = rest.first()
		moves, extended = h.extend(moves, hop.to.Set(), victims, direction, king)
		goesOn = goesOn || extended
	}
	for rest := landings; rest != 0 && !goesOn; rest &= rest - 1 {
		hop.to = rest.first()
		crowns := !h.wasKing && (king || h.farRow[h.turn].Has(hop.to))
		moves = h.record(moves, Move{Victims: victims, From: h.from, To: hop.to, Crowns: crowns})
	}
	return moves
}

func (h *hunt) record(moves []Move, move Move) []Move {
	if h.majority && len(moves) > h.first {
		switch most := moves[h.first].Victims.Len(); {
		case move.Victims.Len() < most:
			return moves
		case move.Victims.Len() > most:
			moves, h.routes = moves[:h.first], nil
		}
	}
	if h.tracing {
		route := Route{Move: move, Path: []Square{move.From}}
		for _, hop := range h.hops[:move.Victims.Len()] {
			route.Path, route.Taken = append(route.Path, hop.to), append(route.Taken, hop.over)
		}
		h.routes = append(h.routes, route)
	}
	if slices.Contains(moves[h.first:], move) {
		return moves
	}
	return append(moves, move)
}
