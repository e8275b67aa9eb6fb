// Package tablebase knows the result of every draughts position of up to three pieces, and of three
// flying kings against one on the small board. That is under perfect play, and without the rules
// that draw a match by counting moves.
package tablebase

import (
	"compress/gzip"
	"embed"
	"io"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// MostPieces is how many pieces a table has all the positions of.
const MostPieces = 3

// Table holds a variant's positions with White to move.
type Table struct {
	variant *engine.Variant
	// slots counts what a single piece can be: a man or a king on each square.
	slots int
	// number has each square's number, from 0.
	number [64]uint8
	// Results has 0 for a draw, and otherwise one more than the plies to the end.
	Results []byte
}

func newTable(v *engine.Variant) *Table {
	t := &Table{variant: v, slots: 2 * v.Board().Len()}
	for square := range v.Board().All() {
		t.number[square] = uint8(v.Number(square) - 1)
	}
	size := 2 * t.pairs() * t.slots
	if t.hasTriples() {
		size += 2 * smallTriples * smallSquares
	}
	t.Results = make([]byte, size)
	return t
}

// The small board has so many squares, and so many ways to put three kings on them.
const smallSquares, smallTriples = 32, 32 * 31 * 30 / 6

// hasTriples reports whether the table has three kings against one. A search seldom finds that win,
// which takes a dozen moves and gives up two of the kings.
func (t *Table) hasTriples() bool { return t.variant.Flying && t.variant.Size == 8 }

// Has reports whether a position is in the table.
func (t *Table) Has(p engine.Position) bool {
	pieces := p.White | p.Black
	return pieces.Len() <= MostPieces || pieces.Len() == 4 && pieces == p.Kings && p.White.Len()%2 == 1 && t.hasTriples()
}

// tripleIndex numbers three kings by the combinatorial number system.
func (t *Table) tripleIndex(p engine.Position) int {
	three, lone, half := p.White, p.Black, 0
	if lone.Len() > 1 {
		three, lone, half = lone, three, smallTriples
	}
	var n [3]int
	for i := range n {
		n[i], three = int(t.number[three.First()]), three&(three-1)
	}
	triple := n[0] + n[1]*(n[1]-1)/2 + n[2]*(n[2]-1)*(n[2]-2)/6
	return 2*t.pairs()*t.slots + (half+triple)*smallSquares + int(t.number[lone.First()])
}

// pairs counts the sides of one or two pieces. One piece is a pair of the same.
func (t *Table) pairs() int { return t.slots * (t.slots + 1) / 2 }

// index takes a position with White to move, in which each side has a piece.
func (t *Table) index(p engine.Position) int {
	if (p.White | p.Black).Len() > MostPieces {
		return t.tripleIndex(p)
	}
	slot := func(piece engine.Set) int {
		if piece&p.Kings != 0 {
			return t.slots/2 + int(t.number[piece.First()])
		}
		return int(t.number[piece.First()])
	}
	pair, lone, half := p.White, p.Black, 0
	if lone.Len() > 1 {
		pair, lone, half = lone, pair, t.pairs()
	}
	first := pair.First().Set()
	a, b := slot(first), slot(max(pair&^first, first))
	return (half+max(a, b)*(max(a, b)+1)/2+min(a, b))*t.slots + slot(lone)
}

// Probe returns in how many plies a position of the table ends: an odd number if the side to move wins, and an even
// one if it loses. It reports false for a draw. The side that has just moved must have a piece.
func (t *Table) Probe(p engine.Position) (plies int, decisive bool) {
	if p.Pieces(p.Turn) == 0 {
		return 0, true
	}
	if p.Turn == engine.Black {
		p = t.variant.Turned(p)
	}
	result := t.Results[t.index(p)]
	return int(result) - 1, result != 0
}

// Each file holds a variant's [Table.Results]. The program in ../train writes them.
//
//go:embed tables
var tableFiles embed.FS

var stored = engine.OnFirstUse(func(v *engine.Variant) (*Table, error) {
	t := newTable(v)
	return t, t.read()
})

func (t *Table) read() error {
	file, err := tableFiles.Open("tables/" + t.variant.Name + ".gz")
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		_, err = io.ReadFull(unzipped, t.Results)
	}
	return err
}

// Stored returns a variant's table, which is read on first use and must not be changed.
func Stored(v *engine.Variant) *Table { return stored(v) }
