package search

import (
	"math/bits"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// What things are worth, in hundredths of a man.
const (
	man       = 100
	shortKing = 135
	// The first flying king matters most, as it can hold a draw or stop the other side's men.
	flyingKing, firstFlyingKing = 220, 70

	freeStep     = 2  // a man's step to an empty square
	support      = 2  // a man with another behind it
	lopsided     = 3  // each man that one wing has over the other, beyond the first
	runaway      = 70 // a step from crowning with nothing in the way, scaled to what a king is worth
	runawayDelay = 10 // for each further step
	onDiagonal   = 30 // a flying king on the long diagonal
	net          = 3  // each square on the diagonals of three or more flying kings, which draws them into a trap
)

// evaluator scores quiet positions of one variant.
type evaluator struct {
	*engine.Variant
	army                   int
	leftWing, longDiagonal engine.Set
	men                    [2][64]manSquare // by colour
	kings                  [64]int
	diagonals              [64]engine.Set
}

// manSquare is what a square means to a man.
type manSquare struct {
	early, late int
	toCrown     int
	// cone is the squares ahead, from which a piece could stand in its way.
	cone engine.Set
}

func newEvaluator(v *engine.Variant) *evaluator {
	e := &evaluator{Variant: v, army: v.Start().White.Len()}
	last := v.Size - 1
	for square := range v.Board().All() {
		row, column := square.Row(), square.Column()
		if column < v.Size/2 {
			e.leftWing |= square.Set()
		}
		if row+column == last {
			e.longDiagonal |= square.Set()
		}
		for other := range v.Board().All() {
			if down, right := other.Row()-row, other.Column()-column; down == right || down == -right {
				e.diagonals[square] |= other.Set()
			}
		}
		switch {
		case !v.Flying:
			e.kings[square] = 4 * min(row, last-row, column, last-column, 2)
		case row+column == last:
			e.kings[square] = onDiagonal
		}
		e.men[engine.White][square] = e.placeMan(square, engine.White, last-row, column)
		e.men[engine.Black][square] = e.placeMan(square, engine.Black, row, last-column)
	}
	return e
}

// placeMan takes the rank and file as the man's own side sees them. Early on men keep to the centre
// and guard the back rank, all but its corner. Later they advance.
func (e *evaluator) placeMan(square engine.Square, colour engine.Colour, rank, file int) manSquare {
	last := e.Size - 1
	centre := min(file, last-file, 3)
	m := manSquare{early: 2 * centre, late: centre + 3*rank, toCrown: last - rank}
	switch {
	case rank == 0 && file > 0:
		m.early += 6 + 2*centre
	case rank > 1:
		m.early += min(rank, e.Size/2) - 1
	}
	for front := square.Set(); front != 0; m.cone |= front {
		left, right := front.Ahead(colour)
		front = (left | right) & e.Board()
	}
	return m
}

// score is for the side to move.
func (e *evaluator) score(p engine.Position) int {
	leader, sign := p.Turn, 1
	lead := e.side(p, leader) - e.side(p, leader.Other())
	if lead < 0 {
		leader, sign, lead = leader.Other(), -1, -lead
	}
	strong, weak := p.Pieces(leader), p.Pieces(leader.Other())
	// A lead grows as the board empties, so the leader is glad to exchange.
	lead += lead * (2*e.army - (strong | weak).Len()) / (4 * e.army)
	switch {
	case p.Kings == 0:
	case e.Flying:
		lead /= e.drawishness(strong, weak, p.Kings)
	case lead > man/2:
		lead -= min(lead/4, 4*kingDistance(strong&p.Kings, weak))
	}
	return sign * lead
}

func (e *evaluator) side(p engine.Position, colour engine.Colour) int {
	own, other := p.Pieces(colour), p.Pieces(colour.Other())
	men, kings, empty := own&^p.Kings, own&p.Kings, e.Board()&^(own|other)

	early, late, runner := 0, 0, 0
	for rest := men; rest != 0; rest &= rest - 1 {
		m := &e.men[colour][first(rest)]
		early, late = early+m.early, late+m.late
		if m.cone&other == 0 {
			runner = max(runner, runaway-runawayDelay*(m.toCrown-1))
		}
	}
	opposing := (other &^ p.Kings).Len()
	score := man*men.Len() + (early*opposing+late*(e.army-opposing))/e.army

	left, right := men.Ahead(colour)
	score += freeStep*((left&empty).Len()+(right&empty).Len()) + support*((left&men).Len()+(right&men).Len())
	tilt := 2*(men&e.leftWing).Len() - men.Len()
	score -= lopsided * max(tilt-1, -tilt-1, 0)

	var covered engine.Set
	for rest := kings; rest != 0; rest &= rest - 1 {
		score, covered = score+e.kings[first(rest)], covered|e.diagonals[first(rest)]
	}
	if !e.Flying {
		return score + shortKing*kings.Len() + runner/3
	}
	if other&p.Kings == 0 {
		score += 3 * runner / 2
	}
	if kings.Len() >= 3 {
		score += net * covered.Len()
	}
	return score + flyingKing*kings.Len() + firstFlyingKing*min(kings.Len(), 1)
}

// drawishness divides a lead that a flying king is likely to hold out against. It takes four pieces
// to catch one, or three on the small board if it is kept off the long diagonal.
func (e *evaluator) drawishness(strong, weak, kings engine.Set) int {
	switch pieces := strong.Len(); {
	case weak&kings == 0:
		return 1
	case pieces <= 2, pieces == 3 && (e.Size > 8 || weak&kings&e.longDiagonal != 0):
		return 16
	case strong&kings != 0 && pieces <= weak.Len()+1:
		return 3
	default:
		return 1
	}
}

// kingDistance is how far short kings have to walk to the nearest of their prey, all told. Without it
// a win lies beyond the search, and they wander.
func kingDistance(kings, prey engine.Set) (steps int) {
	for reached := prey; kings != 0 && reached != 0; kings &^= reached {
		steps += kings.Len()
		upLeft, upRight := reached.Ahead(engine.White)
		downRight, downLeft := reached.Ahead(engine.Black)
		reached |= (upLeft | upRight | downLeft | downRight) & engine.English.Board()
	}
	return steps
}

func first(s engine.Set) int { return bits.TrailingZeros64(uint64(s)) & 63 }
