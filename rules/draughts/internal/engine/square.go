package engine

import (
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Square is a dark square: its bit in a [Set]. Squares rise in the order of their numbers.
//
// Rows are laid end to end, eleven columns wide, and every other cell has a bit. A diagonal step
// is then 5 or 6 bits anywhere, and a step over the edge lands on a bit that is no square. The
// small board is the top left corner of the large one.
type Square uint8

const stride = 11

// The diagonal steps, as White sees them.
const (
	upLeft    = -6
	upRight   = -5
	downLeft  = 5
	downRight = 6
)

var (
	directions = [4]int{upLeft, upRight, downLeft, downRight}
	forwards   = [2][]int{White: directions[:2], Black: directions[2:]}
)

// Row counts from 0 on Black's side.
func (s Square) Row() int { return (2*int(s) + 1) / stride }

// Column counts from 0 on White's left.
func (s Square) Column() int { return (2*int(s) + 1) % stride }

// Set returns the set of this square alone.
func (s Square) Set() Set { return 1 << (s & 63) }

// Set is a set of squares.
type Set uint64

// Has reports whether the square is in the set.
func (s Set) Has(square Square) bool { return s&square.Set() != 0 }

// Len counts the squares.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the squares in the order of their numbers.
func (s Set) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// First returns the lowest square of a set that is not empty.
func (s Set) First() Square { return Square(bits.TrailingZeros64(uint64(s)) & 63) }

// step moves every square one step. Those that leave the board must be masked off before the next.
func (s Set) step(direction int) Set { return Set(bits.RotateLeft64(uint64(s), direction)) }

// Ahead returns where men of a colour would step from these squares, on each of the two diagonals.
// Both sets can hold bits that are off the board.
func (s Set) Ahead(c Colour) (left, right Set) {
	if c == White {
		return s.step(upLeft), s.step(upRight)
	}
	return s.step(downRight), s.step(downLeft)
}

// At returns the square in a row and column, and false if that is light or off the board.
func (v *Variant) At(row, column int) (Square, bool) {
	if row < 0 || row >= v.Size || column < 0 || column >= v.Size || (row+column)%2 == 0 {
		return 0, false
	}
	return Square((row*stride + column) / 2), true
}

// Number returns a square's number, from 1 on Black's side.
func (v *Variant) Number(s Square) int { return s.Row()*v.Size/2 + s.Column()/2 + 1 }

// letters names a square as in chess, with a1 on White's left.
func (v *Variant) letters(s Square) string {
	return string(rune('a'+s.Column())) + strconv.Itoa(v.Size-s.Row())
}

// SquareName names a square as the variant's players do.
func (v *Variant) SquareName(s Square) string { return v.names[s] }

// nameSquares spells and orders the names once, since every view has dozens.
func (v *Variant) nameSquares() {
	v.written = slices.Collect(v.board.All())
	for _, s := range v.written {
		if v.names[s] = strconv.Itoa(v.Number(s)); v.Lettered {
			v.names[s] = v.letters(s)
		}
	}
	if v.Lettered {
		slices.SortFunc(v.written, func(a, b Square) int { return strings.Compare(v.names[a], v.names[b]) })
	}
}

// SquareNames names each of the squares.
func (v *Variant) SquareNames(squares iter.Seq[Square]) (names []string) {
	for square := range squares {
		names = append(names, v.SquareName(square))
	}
	return names
}

// Locate finds a cell, light or dark, by its letter and row in either case, or by its number.
func (v *Variant) Locate(name string) (row, column int, ok bool) {
	digits := strings.TrimLeft(name, "abcdefghijABCDEFGHIJ")
	n, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || n == 0 {
		return 0, 0, false
	}
	switch len(name) - len(digits) {
	case 0:
		row = int(n-1) / (v.Size / 2)
		column = int(n-1)%(v.Size/2)*2 + 1 - row%2
	case 1:
		row, column = v.Size-int(n), int(strings.ToLower(name)[0]-'a')
	default:
		return 0, 0, false
	}
	return row, column, row >= 0 && row < v.Size && column < v.Size
}

// ParseSquare reads the name of a dark square, lettered or numbered.
func (v *Variant) ParseSquare(name string) (Square, bool) {
	row, column, ok := v.Locate(name)
	if !ok {
		return 0, false
	}
	return v.At(row, column)
}
