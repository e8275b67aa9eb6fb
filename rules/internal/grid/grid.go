// Package grid names the squares of a square board whose a1 is at the top left.
package grid

import (
	"strconv"
	"strings"
)

// Size is the length of a board's side, at most 26. Squares are numbered row by row from 0.
type Size int

// names is by row and column. A view names dozens of squares, so they are spelt only once.
var names = func() (names [26][26]string) {
	for row := range names {
		for column := range names[row] {
			names[row][column] = string(rune('a'+column)) + strconv.Itoa(row+1)
		}
	}
	return names
}()

// Name returns a square's name, such as "b2".
func (s Size) Name(square int) string { return names[square/int(s)][square%int(s)] }

// Last returns the name of the bottom right square.
func (s Size) Last() string { return s.Name(int(s*s) - 1) }

// Parse reads a square's name in either case. It reports false for anything off the board.
func (s Size) Parse(name string) (square int, ok bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	if len(name) < 2 {
		return 0, false
	}
	column := int(name[0]) - 'a'
	row, err := strconv.ParseUint(name[1:], 10, 8)
	if err != nil {
		return 0, false
	}
	return s.At(column, int(row)-1)
}

// At returns the square at a column and row, both from 0. It reports false off the board.
func (s Size) At(column, row int) (square int, ok bool) {
	if column < 0 || column >= int(s) || row < 0 || row >= int(s) {
		return 0, false
	}
	return row*int(s) + column, true
}

// Step returns the square that lies some columns to the right of another, and some rows below.
func (s Size) Step(from, right, down int) (square int, ok bool) {
	return s.At(from%int(s)+right, from/int(s)+down)
}

// Rows cuts one byte per square into rows, top row first.
func (s Size) Rows(squares string) []string {
	rows := make([]string, s)
	for i := range rows {
		rows[i] = squares[i*int(s) : (i+1)*int(s)]
	}
	return rows
}
