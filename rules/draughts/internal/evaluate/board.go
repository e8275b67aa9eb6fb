// Package evaluate scores draughts positions in which nothing can be taken, for the side to move and
// in hundredths of a man. [Classic] goes by rules of thumb, and [Patterns] by weights that are
// fitted to games.
package evaluate

import "github.com/parlour/parlour/rules/draughts/internal/engine"

// What pieces are worth.
const (
	man       = 100
	shortKing = 135
	// The first flying king matters most, as it can hold a draw or stop the other side's men.
	flyingKing, firstFlyingKing = 220, 70

	onDiagonal = 30 // a flying king on the long diagonal
	net        = 3  // each square on the diagonals of three or more flying kings, which draws them into a trap
)

// board is what both evaluations know of a variant: its squares, its kings and its endings.
type board struct {
	*engine.Variant
	army                   int
	leftWing, longDiagonal engine.Set
	kings                  [64]int
	diagonals              [64]engine.Set
}

func boardOf(v *engine.Variant) *board {
	b := &board{Variant: v, army: v.Start().White.Len()}
	last := v.Size - 1
	for square := range v.Board().All() {
		row, column := square.Row(), square.Column()
		if column < v.Size/2 {
			b.leftWing |= square.Set()
		}
		if row+column == last {
			b.longDiagonal |= square.Set()
		}
		for other := range v.Board().All() {
			if down, right := other.Row()-row, other.Column()-column; down == right || down == -right {
				b.diagonals[square] |= other.Set()
			}
		}
		switch {
		case !v.Flying:
			b.kings[square] = 4 * min(row, last-row, column, last-column, 2)
		case row+column == last:
			b.kings[square] = onDiagonal
		}
	}
	return b
}

// kingsWorth scores one side's kings.
func (b *board) kingsWorth(kings engine.Set) (score int) {
	if kings == 0 {
		return 0
	}
	var covered engine.Set
	for rest := kings; rest != 0; rest &= rest - 1 {
		score, covered = score+b.kings[rest.First()], covered|b.diagonals[rest.First()]
	}
	if !b.Flying {
		return score + shortKing*kings.Len()
	}
	if kings.Len() >= 3 {
		score += net * covered.Len()
	}
	return score + flyingKing*kings.Len() + firstFlyingKing
}

// inEnding returns what is left of a lead once there are kings.
func (b *board) inEnding(lead int, strong, weak, kings engine.Set) int {
	switch {
	case kings == 0:
	case b.Flying:
		lead /= b.drawishness(strong, weak, kings)
	case lead > man/2:
		lead -= min(lead/4, 4*kingDistance(strong&kings, weak))
	}
	return lead
}

// drawishness divides a lead that a flying king is likely to hold out against. It takes four pieces
// to catch one, or three on the small board if it is kept off the long diagonal.
func (b *board) drawishness(strong, weak, kings engine.Set) int {
	switch pieces := strong.Len(); {
	case weak&kings == 0:
		return 1
	case pieces <= 2, pieces == 3 && (b.Size > 8 || weak&kings&b.longDiagonal != 0):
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
