// Package tictactoe is noughts and crosses on boards from 3×3 to 15×15.
//
// Seat 0 is X and starts. A move is a square such as "b2", with a1 at the top left. A row, column
// or diagonal of at least "line" marks wins (reason "line"); a full board is a draw (reason "full").
package tictactoe

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/grid"
)

// Game is tic-tac-toe.
var Game = rules.Define(rules.Definition[state, View]{
	Name:     "tictactoe",
	Revision: 1,
	Options: []rules.Option{
		{Name: "size", Default: "3", Min: 3, Max: 15},
		{Name: "line", Default: "3", Min: 3, Max: 5},
	},
	Start:       start,
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy, rules.Medium: medium, rules.Hard: hard},
	Coach:       coach,
	Analyst:     analyse,
	Commentator: comment,
})

const (
	empty = '.'
	marks = "XO" // by seat
)

// directions holds the steps, right and down, along which a line may run.
var directions = [...][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

// View is the whole board, which has no secrets.
type View struct {
	Size int `json:"size"`
	Line int `json:"line"`
	// Rows holds ".", "X" or "O" for each square, top row first. Any "." is a legal move.
	Rows []string `json:"rows"`
	// Last is the square marked last.
	Last string `json:"last,omitempty"`
	// Winning lists the squares of each winning line from end to end. One mark can make several.
	Winning [][]string `json:"winning,omitempty"`
}

type state struct {
	size    grid.Size
	line    int
	squares string
	moves   int
	last    int
	winning [][]int
}

func start(options rules.Options) (state, error) {
	size, line := options.Int("size"), options.Int("line")
	if line > size {
		return state{}, rules.Refuse("line-too-long", "line", line, "size", size).Pointing("line")
	}
	return state{size: grid.Size(size), line: line, squares: strings.Repeat(string(empty), size*size)}, nil
}

func (s state) Status() rules.Status {
	next := rules.Seat(s.moves % 2)
	switch {
	case s.winning != nil:
		return rules.Over(next.Other(), "line")
	case s.moves == len(s.squares):
		return rules.Over(rules.Nobody, "full")
	default:
		return rules.Turn(next)
	}
}

func (s state) Play(by rules.Seat, move string) (state, rules.Played, error) {
	if err := s.Status().Admit(by); err != nil {
		return s, rules.Played{}, err
	}
	square, ok := s.size.Parse(move)
	if !ok {
		return s, rules.Played{}, rules.Refuse("bad-square", "last", s.size.Last())
	}
	name := s.size.Name(square)
	if s.squares[square] != empty {
		return s, rules.Played{}, rules.Refuse("square-taken", "square", name).Pointing(name)
	}
	return s.mark(by, square), rules.Played{Move: name, Public: name, Reversible: true}, nil
}

func (s state) mark(by rules.Seat, square int) state {
	s.squares = s.squares[:square] + marks[by:by+1] + s.squares[square+1:]
	s.moves++
	s.last = square
	s.winning = s.linesThrough(square, marks[by])
	return s
}

// linesThrough returns the winning lines that a mark on this square makes or would make.
func (s state) linesThrough(square int, mark byte) (lines [][]int) {
	for _, way := range directions {
		before, after := s.run(square, mark, -way[0], -way[1]), s.run(square, mark, way[0], way[1])
		if len(before)+1+len(after) >= s.line {
			slices.Reverse(before)
			lines = append(lines, slices.Concat(before, []int{square}, after))
		}
	}
	return lines
}

// run returns the unbroken marks beyond a square in one direction, nearest first.
func (s state) run(square int, mark byte, right, down int) (squares []int) {
	for {
		next, ok := s.size.Step(square, right, down)
		if !ok || s.squares[next] != mark {
			return squares
		}
		squares, square = append(squares, next), next
	}
}

func (s state) View(rules.Seat) View {
	view := View{Size: int(s.size), Line: s.line, Rows: s.size.Rows(s.squares)}
	if s.moves > 0 {
		view.Last = s.size.Name(s.last)
	}
	for _, line := range s.winning {
		names := make([]string, len(line))
		for i, square := range line {
			names[i] = s.size.Name(square)
		}
		view.Winning = append(view.Winning, names)
	}
	return view
}
