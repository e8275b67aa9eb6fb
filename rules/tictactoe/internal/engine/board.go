// Package engine searches positions of tic-tac-toe, for any size of board and length of line.
//
// Its terms are those of five in a row. A window is a stretch of squares as long as the line, and
// is live for a side while it holds no mark of the other. A four is a live window that lacks one
// mark, and a fork is a move that makes fours with different gaps, which cannot both be blocked.
package engine

import (
	"math/rand/v2"
	"slices"

	"github.com/parlour/parlour/rules/internal/grid"
)

const (
	maxLine = 5
	nobody  = -1
	none    = -1
)

// By the marks that a live window lacks: what it is worth, and how much it draws a move to it.
var (
	worth = [maxLine + 1]int{0, 80, 30, 8, 1, 0}
	pull  = [maxLine + 1]int{0, 8000, 1200, 320, 64, 8}
)

type window struct {
	squares []int
	marks   [2]int
}

type square struct {
	owner   int
	windows []*window
	keys    [2]uint64
	appeal  int
	// live counts the live windows through the square, by side and by the marks that they lack.
	live [2][maxLine + 1]int8
}

// Board is a position in which nobody has won. It is not safe for concurrent use.
type Board struct {
	line    int
	squares []square
	free    int
	hash    uint64
	live    [2][maxLine + 1]int
}

// New sets up a board from "X", "O" or "." for each square. Side 0 is X.
func New(size grid.Size, line int, marks string) *Board {
	b := &Board{line: line, squares: make([]square, len(marks)), free: len(marks)}
	keys, side := rand.NewPCG(1, 1), int(size)
	for at := range b.squares {
		column, row := at%side, at/side
		centrality := min(column, side-1-column) + min(row, side-1-row)
		b.squares[at] = square{owner: nobody, keys: [2]uint64{keys.Uint64(), keys.Uint64()}, appeal: centrality}
	}
	for at := range b.squares {
		b.addWindows(size, at)
	}
	for at, mark := range marks {
		if side := slices.Index([]rune("XO"), mark); side >= 0 {
			b.Put(side, at)
		}
	}
	return b
}

func (b *Board) addWindows(size grid.Size, from int) {
	for _, way := range [...][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		if _, fits := size.Step(from, way[0]*(b.line-1), way[1]*(b.line-1)); !fits {
			continue
		}
		w := &window{}
		for i := range b.line {
			at, _ := size.Step(from, way[0]*i, way[1]*i)
			w.squares = append(w.squares, at)
			b.squares[at].windows = append(b.squares[at].windows, w)
		}
		b.count(w, 1)
	}
}

// Put marks a free square for a side.
func (b *Board) Put(side, at int) {
	b.squares[at].owner = side
	b.change(side, at, 1)
}

func (b *Board) lift(side, at int) {
	b.squares[at].owner = nobody
	b.change(side, at, -1)
}

func (b *Board) change(side, at, by int) {
	b.free -= by
	b.hash ^= b.squares[at].keys[side]
	for _, w := range b.squares[at].windows {
		b.count(w, -1)
		w.marks[side] += by
		b.count(w, 1)
	}
}

// count adds a window to the running totals, or takes it out of them.
func (b *Board) count(w *window, sign int) {
	for side := range 2 {
		if w.marks[1-side] > 0 {
			continue
		}
		lacks := b.line - w.marks[side]
		b.live[side][lacks] += sign
		appeal := sign * pull[lacks]
		for _, at := range w.squares {
			s := &b.squares[at]
			s.live[side][lacks] += int8(sign)
			s.appeal += appeal
		}
	}
}

// gaps returns the first two squares on which a side would win at once, or none for either.
func (b *Board) gaps(side int) (first, second int) {
	first = none
	for at := 0; b.live[side][1] > 0 && at < len(b.squares); at++ {
		if s := &b.squares[at]; s.owner == nobody && s.live[side][1] > 0 {
			if first != none {
				return first, at
			}
			first = at
		}
	}
	return first, none
}

func (b *Board) makesFour(side, at int) bool {
	return b.squares[at].owner == nobody && b.squares[at].live[side][2] > 0
}

// fork returns a square on which a side would fork, or none.
func (b *Board) fork(side int) int {
	for at := 0; b.live[side][2] > 1 && at < len(b.squares); at++ {
		if s := &b.squares[at]; s.live[side][2] > 1 && s.owner == nobody {
			var room [8]int
			if len(b.partners(room[:0], side, at)) > 1 {
				return at
			}
		}
	}
	return none
}

// partners appends the gaps of the fours that a mark on this square would make.
func (b *Board) partners(gaps []int, side, at int) []int {
	for _, w := range b.squares[at].windows {
		if w.marks[1-side] > 0 || w.marks[side] != b.line-2 {
			continue
		}
		for _, gap := range w.squares {
			if gap != at && b.squares[gap].owner == nobody && !slices.Contains(gaps, gap) {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}

// ranked returns the most appealing free squares, best first.
func (b *Board) ranked(limit int) []int {
	top := make([]int, 0, limit+1)
	for at := range b.squares {
		if b.squares[at].owner != nobody {
			continue
		}
		rank := len(top)
		for rank > 0 && b.squares[top[rank-1]].appeal < b.squares[at].appeal {
			rank--
		}
		if rank < limit {
			top = slices.Insert(top, rank, at)
			top = top[:min(len(top), limit)]
		}
	}
	return top
}

// estimate weighs a quiet position for the side to move, whose windows are worth a little more.
func (b *Board) estimate(side int) int {
	var own, other int
	for lacks, value := range worth {
		own += value * b.live[side][lacks]
		other += value * b.live[1-side][lacks]
	}
	return own*5/4 - other
}

// urgent returns the square that wins at once, or else one that stops the other side's win, or none.
func (b *Board) urgent(side int) int {
	at, _ := b.gaps(side)
	if at == none {
		at, _ = b.gaps(1 - side)
	}
	return at
}

// Obvious returns the moves that look best with no search: a win, a block, or the squares where
// the most promising windows of both sides meet.
func (b *Board) Obvious(side int) []int {
	if at := b.urgent(side); at != none {
		return []int{at}
	}
	top := b.ranked(width)
	enough := b.squares[top[0]].appeal * 3 / 4
	return slices.DeleteFunc(top, func(at int) bool { return b.squares[at].appeal < enough })
}
