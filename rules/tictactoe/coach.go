package tictactoe

import (
	"context"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/grid"
	"github.com/parlour/parlour/rules/tictactoe/internal/engine"
)

const (
	// coachNodes is shared among the positions of a match.
	coachNodes = 600_000
	// lookBack is how many of a player's earlier moves may be blamed for a loss that shows late.
	lookBack = 2
)

// review is a match that the coach has explained up to some move.
type review struct {
	steps    []rules.Step[View]
	nodes    int
	verdicts []engine.Verdict // of the position before each step
	remarks  []rules.Remark
}

// coach weighs each position, and marks the moves that gave a win away or allowed one.
func coach(ctx context.Context, steps []rules.Step[View]) []rules.Remark {
	if len(steps) == 0 {
		return nil
	}
	r := review{steps: steps, nodes: min(hardNodes, coachNodes/len(steps))}
	r.verdicts = append(r.verdicts, steps[0].Known.board().Analyse(ctx, int(steps[0].By), r.nodes))
	for i := range steps {
		r.explain(ctx, i)
		if ctx.Err() != nil {
			return r.remarks[:i]
		}
	}
	return r.remarks
}

func (r *review) explain(ctx context.Context, i int) {
	step, before := r.steps[i], r.verdicts[i]
	r.remarks = append(r.remarks, rules.Remark{Weighed: true})
	remark := &r.remarks[i]
	forMover := float64(1 - 2*step.By)
	if outcome := step.Status.Outcome; outcome != nil {
		if outcome.Winner == step.By {
			remark.Balance = forMover
		}
		return
	}
	reply := step.After.board().Analyse(ctx, int(step.By.Other()), r.nodes)
	r.verdicts = append(r.verdicts, reply)
	remark.Balance = -forMover * reply.Balance()
	switch {
	case reply.Lost() || before.Won() && r.followed(i):
		remark.Code, remark.Balance = "winning", forMover
	case before.Won():
		// A move that keeps the lead may still win, by a line too long to prove.
		r.suggest(i, "missed", reply.Balance() >= 0)
	case before.Lost():
		remark.Code, remark.Balance = "lost", -forMover
	case reply.Won():
		remark.Code = "lost"
		r.blame(ctx, i)
	case reply.Exact:
		remark.Code = "drawn"
	}
}

// blame finds the latest move, up to a lost position, in place of which the engine's would hold.
func (r *review) blame(ctx context.Context, lost int) {
	code := "loses"
	for i := lost; i >= max(0, lost-2*lookBack) && !r.remarks[i].Blunder; i, code = i-2, "risky" {
		if r.followed(i) || r.verdicts[i].Won() {
			continue
		}
		board, side := r.steps[i].Known.board(), int(r.steps[i].By)
		board.Put(side, r.verdicts[i].Moves[0])
		if !board.Analyse(ctx, 1-side, r.nodes).Won() {
			r.suggest(i, code, true)
			return
		}
	}
}

// followed reports whether a step was the engine's first choice.
func (r *review) followed(i int) bool { return r.steps[i].Move == r.best(i) }

func (r *review) best(i int) string {
	return grid.Size(r.steps[i].Known.Size).Name(r.verdicts[i].Moves[0])
}

func (r *review) suggest(i int, code string, blunder bool) {
	remark := &r.remarks[i]
	remark.Code, remark.Args, remark.Blunder = code, []any{"square", r.best(i)}, blunder
	if blunder {
		remark.Better = r.best(i)
	}
}
