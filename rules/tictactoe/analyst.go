package tictactoe

import (
	"context"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/grid"
)

// analystNodes is by effort.
var analystNodes = [rules.MostEffort + 1]int{1: 1000, 4000, 15_000, 60_000}

// longestLine bounds the best line. Each of its replies is a search of its own, with a share of the nodes.
const longestLine = 9

func analyse(ctx context.Context, seat rules.Seat, view View, effort int) rules.Evaluation {
	s, board, nodes := view.state(), view.board(), analystNodes[effort]
	verdict := board.Analyse(ctx, int(seat), nodes)
	e := rules.Evaluation{
		Balance: float64(1-2*seat) * verdict.Balance(), Depth: verdict.Depth,
		Proven: verdict.Exact || verdict.Won() || verdict.Lost(),
	}
	if !e.Proven {
		e.Lead = e.Balance
	}
	for ; ctx.Err() == nil; verdict = board.Analyse(ctx, int(seat), nodes/longestLine) {
		square := verdict.Moves[0]
		e.Line = append(e.Line, grid.Size(view.Size).Name(square))
		if s = s.mark(seat, square); s.Status().Outcome != nil || len(e.Line) == longestLine {
			break
		}
		board.Put(int(seat), square)
		seat = seat.Other()
	}
	return e
}
