package search

import "github.com/parlour/parlour/rules/draughts/internal/engine"

// history is how often each move has lately refuted a position, by colour and squares.
type history [2][64][64]int16

// historyRange bounds a history either side of 0.
const historyRange = 1 << 12

func (h *history) learn(turn engine.Colour, move engine.Move, refuted bool) {
	target := int16(-historyRange)
	if refuted {
		target = historyRange
	}
	rate := &h[turn][move.From][move.To]
	*rate += (target - *rate) / 32
}

// order holds each move's index under its priority.
type order []int

const indexBits = 12

// order appends the moves, to be tried thus: the hint, the largest captures, crownings, and then by history.
func (h *history) order(o order, turn engine.Colour, moves []engine.Move, hint int) order {
	for i, move := range moves[:min(len(moves), 1<<indexBits)] {
		priority := int(h[turn][move.From][move.To]) + 2*historyRange*move.Victims.Len()
		if move.Crowns {
			priority += historyRange
		}
		if i == hint {
			priority = 64 * historyRange
		}
		o = append(o, priority<<indexBits|i)
	}
	return o
}

// next returns the index of the best move not yet tried. Most searches end after one or two, so
// the rest stay unsorted.
func (o order) next(tried int) int {
	for i := tried + 1; i < len(o); i++ {
		if o[i] > o[tried] {
			o[i], o[tried] = o[tried], o[i]
		}
	}
	return o[tried] & (1<<indexBits - 1)
}
