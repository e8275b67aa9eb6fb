package tictactoe

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/grid"
	"github.com/parlour/parlour/rules/tictactoe/internal/engine"
)

// hardNodes is the hard bot's budget for a move.
const hardNodes = 50_000

// easy completes a line of its own when it can, and otherwise plays at random beside the marks
// already made. It never blocks on purpose.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	board := view.state()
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
	return view.pick(near, rng)
}

// medium wins or blocks at once, and otherwise takes a promising square without looking ahead.
func medium(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	return view.pick(view.board().Obvious(int(seat)), rng)
}

// hard plays any of the moves that the search finds best.
func hard(ctx context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	return view.pick(view.board().Analyse(ctx, int(seat), hardNodes).Moves, rng)
}

func (v View) pick(squares []int, rng *rand.Rand) string {
	return grid.Size(v.Size).Name(squares[rng.IntN(len(squares))])
}

// state returns the position of a match that is not over.
func (v View) state() state {
	squares := strings.Join(v.Rows, "")
	return state{size: grid.Size(v.Size), line: v.Line, squares: squares, moves: len(squares) - strings.Count(squares, string(empty))}
}

func (v View) board() *engine.Board {
	return engine.New(grid.Size(v.Size), v.Line, strings.Join(v.Rows, ""))
}

func (s state) touchesMark(square int) bool {
	for around := range 9 {
		if next, ok := s.size.Step(square, around%3-1, around/3-1); ok && s.squares[next] != empty {
			return true
		}
	}
	return false
}
