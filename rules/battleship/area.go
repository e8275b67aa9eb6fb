package battleship

import (
	"iter"
	"math/bits"
	"slices"
)

// area is a set of squares, one bit for each.
type area struct{ low, high uint64 }

// with relies on a shift by 64 or more giving 0, which leaves the other word alone.
func (a area) with(square int) area {
	return a.or(area{1 << uint(square), 1 << uint(square-64)})
}

func (a area) or(b area) area      { return area{a.low | b.low, a.high | b.high} }
func (a area) and(b area) area     { return area{a.low & b.low, a.high & b.high} }
func (a area) without(b area) area { return area{a.low &^ b.low, a.high &^ b.high} }

func (a area) empty() bool         { return a == area{} }
func (a area) meets(b area) bool   { return !a.and(b).empty() }
func (a area) covers(b area) bool  { return b.without(a).empty() }
func (a area) has(square int) bool { return a.meets(area{}.with(square)) }
func (a area) count() int          { return bits.OnesCount64(a.low) + bits.OnesCount64(a.high) }

// first returns the first square in reading order of an area that is not empty.
func (a area) first() int {
	if a.low != 0 {
		return bits.TrailingZeros64(a.low)
	}
	return 64 + bits.TrailingZeros64(a.high)
}

// all yields the squares in reading order.
func (a area) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := a; !rest.empty() && yield(rest.first()); {
			rest = rest.without(area{}.with(rest.first()))
		}
	}
}

// names returns the squares' names in reading order, and nil for an empty area.
func (a area) names() []string { return a.appendNames(slices.Grow([]string(nil), a.count())) }

func (a area) appendNames(names []string) []string {
	for square := range a.all() {
		names = append(names, board.Name(square))
	}
	return names
}

// step is a move of some columns to the right and some rows down.
type step struct{ right, down int }

var (
	edgewise   = []step{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	cornerwise = []step{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	allRound   = []step{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
)

// The whole sea, and its outermost columns.
var (
	wholeSea    = area{1<<64 - 1, 1<<(squares-64) - 1}
	firstColumn = area{0x1004010040100401, 0x4010040}
	lastColumn  = firstColumn.shifted(side - 1)
)

// shifted moves every square this far in reading order, by less than 64 either way.
func (a area) shifted(by int) area {
	if by < 0 {
		return area{a.low>>-by | a.high<<(64+by), a.high >> -by}
	}
	return area{a.low << by, a.high<<by | a.low>>(64-by)}.and(wholeSea)
}

// grown returns the area together with the squares that are one of these steps away from it.
// Each step is to a neighbouring square.
func (a area) grown(steps []step) area {
	grown := a
	for _, step := range steps {
		from := a
		switch step.right {
		case -1:
			from = a.without(firstColumn)
		case 1:
			from = a.without(lastColumn)
		}
		grown = grown.or(from.shifted(step.down*side + step.right))
	}
	return grown
}

// pieces splits the area into parts that share no edge, in the order of their first squares.
func (a area) pieces() (pieces []area) {
	for !a.empty() {
		var piece area
		for next := piece.with(a.first()); next != piece; next = piece.grown(edgewise).and(a) {
			piece = next
		}
		pieces, a = append(pieces, piece), a.without(piece)
	}
	return pieces
}

// straight reports whether the area lies in one row or one column.
func (a area) straight() bool {
	first, oneRow, oneColumn := a.first(), true, true
	for square := range a.all() {
		oneRow = oneRow && square/side == first/side
		oneColumn = oneColumn && square%side == first%side
	}
	return oneRow || oneColumn
}
