package tablebase

import (
	"slices"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// Solve works a variant's table out: first the positions that are over, then those one ply from the
// end, and so on. What is left when a pass finds nothing is drawn.
func Solve(v *engine.Variant) *Table {
	t := newTable(v)
	open := t.positions()
	var moves []engine.Move
	for plies, before := 0, -1; len(open) != before; plies++ {
		before = len(open)
		open = slices.DeleteFunc(open, func(p engine.Position) bool {
			moves = v.AppendMoves(moves[:0], p)
			if !t.endsIn(plies, p, moves) {
				return false
			}
			t.Results[t.index(p)] = byte(plies + 1)
			return true
		})
	}
	return t
}

// endsIn takes a position that does not end in fewer plies, by which all that do are in the table.
func (t *Table) endsIn(plies int, p engine.Position, moves []engine.Move) bool {
	winning := plies%2 == 1
	for _, move := range moves {
		after, decisive := t.Probe(p.Play(move))
		// A win takes one move that does it, and a loss that every move does.
		if does := decisive && after < plies && after%2 != plies%2; does == winning {
			return winning
		}
	}
	return !winning
}

// positions returns all that the table holds.
func (t *Table) positions() (all []engine.Position) {
	v := t.variant
	var white, black []engine.Position // with one piece each
	for square := range v.Board().All() {
		white = append(white, engine.Position{White: square.Set(), Kings: square.Set()})
		if square.Row() > 0 {
			white = append(white, engine.Position{White: square.Set()})
		}
	}
	for _, p := range white {
		black = append(black, v.Turned(p))
	}
	add := func(pieces ...engine.Position) {
		var p engine.Position
		for _, piece := range pieces {
			p.White, p.Black, p.Kings = p.White|piece.White, p.Black|piece.Black, p.Kings|piece.Kings
		}
		if (p.White|p.Black).Len() == len(pieces) && t.Has(p) {
			all = append(all, p)
		}
	}
	for i := range white {
		for lone := range white {
			add(white[i], black[lone])
			for j := range i {
				add(white[i], white[j], black[lone])
				add(black[i], black[j], white[lone])
				for k := 0; k < j && t.hasTriples(); k++ {
					add(white[i], white[j], white[k], black[lone])
					add(black[i], black[j], black[k], white[lone])
				}
			}
		}
	}
	return all
}
