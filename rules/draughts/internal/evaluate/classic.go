package evaluate

import "github.com/parlour/parlour/rules/draughts/internal/engine"

// What things are worth, in hundredths of a man.
const (
	freeStep     = 2  // a man's step to an empty square
	support      = 2  // a man with another behind it
	lopsided     = 3  // each man that one wing has over the other, beyond the first
	runaway      = 70 // a step from crowning with nothing in the way, scaled to what a king is worth
	runawayDelay = 10 // for each further step
)

// Classic scores positions by rules of thumb.
type Classic struct {
	*board
	men [2][64]manSquare // by colour
}

// manSquare is what a square means to a man.
type manSquare struct {
	early, late int
	toCrown     int
	// cone is the squares ahead, from which a piece could stand in its way.
	cone engine.Set
}

// NewClassic returns a variant's rules of thumb.
func NewClassic(v *engine.Variant) *Classic {
	e := &Classic{board: boardOf(v)}
	last := v.Size - 1
	for square := range v.Board().All() {
		row, column := square.Row(), square.Column()
		e.men[engine.White][square] = e.placeMan(square, engine.White, last-row, column)
		e.men[engine.Black][square] = e.placeMan(square, engine.Black, row, last-column)
	}
	return e
}

// placeMan takes the rank and file as the man's own side sees them. Early on men keep to the centre
// and guard the back rank, all but its corner. Later they advance.
func (e *Classic) placeMan(square engine.Square, colour engine.Colour, rank, file int) manSquare {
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

// Score is for the side to move.
func (e *Classic) Score(p engine.Position) int {
	leader, sign := p.Turn, 1
	lead := e.side(p, leader) - e.side(p, leader.Other())
	if lead < 0 {
		leader, sign, lead = leader.Other(), -1, -lead
	}
	strong, weak := p.Pieces(leader), p.Pieces(leader.Other())
	// A lead grows as the board empties, so the leader is glad to exchange.
	lead += lead * (2*e.army - (strong | weak).Len()) / (4 * e.army)
	return sign * e.inEnding(lead, strong, weak, p.Kings)
}

func (e *Classic) side(p engine.Position, colour engine.Colour) int {
	own, other := p.Pieces(colour), p.Pieces(colour.Other())
	men, kings, empty := own&^p.Kings, own&p.Kings, e.Board()&^(own|other)

	early, late, runner := 0, 0, 0
	for rest := men; rest != 0; rest &= rest - 1 {
		m := &e.men[colour][rest.First()]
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

	switch {
	case !e.Flying:
		score += runner / 3
	case other&p.Kings == 0:
		score += 3 * runner / 2
	}
	return score + e.kingsWorth(kings)
}
