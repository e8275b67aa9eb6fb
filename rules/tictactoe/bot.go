package tictactoe

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/grid"
)

// easy completes a line of its own when it can, and otherwise plays at random beside the marks
// already made. It never blocks on purpose.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	board := state{size: grid.Size(view.Size), line: view.Line, squares: strings.Join(view.Rows, "")}
	var free, near []int
	for square := range len(board.squares) {
		if board.squares[square] != empty {
			continue
		}
		if board.linesThrough(square, marks[seat]) != nil {
			return board.size.Name(square)
		}
		free = append(free, square)
		if board.touchesMark(square) {
			near = append(near, square)
		}
	}
	if len(near) == 0 {
		near = free
	}
	return board.size.Name(near[rng.IntN(len(near))])
}

func (s state) touchesMark(square int) bool {
	for around := range 9 {
		if next, ok := s.size.Step(square, around%3-1, around/3-1); ok && s.squares[next] != empty {
			return true
		}
	}
	return false
}
