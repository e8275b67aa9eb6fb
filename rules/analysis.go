package rules

import "context"

// Node is a move with all that may follow it. The root of such a tree stands for the start, and has no move.
type Node struct {
	By   Seat
	Move string
	// Mark judges the move, as "!" and "??" do.
	Mark    string
	Comment string
	// Next holds the move of the main line first, and then those that begin its variations.
	Next []*Node
}

// Add appends a node to those that follow this one, and returns it.
func (n *Node) Add(next Node) *Node {
	n.Next = append(n.Next, &next)
	return &next
}

// MostEffort is the greatest effort that an [Analyst] takes. The least is 1.
const MostEffort = 4

// Analyst weighs a position of a game without secrets, for the seat to act. Each step of effort
// takes some five times the work, and the greatest less than a second. When ctx ends it returns
// what it has, which may have no line.
type Analyst[V any] func(ctx context.Context, seat Seat, view V, effort int) Evaluation

// Evaluation is how a position stands with best play.
type Evaluation struct {
	// Balance runs from 1 (won by seat 0) to -1 (won by seat 1), as in a [Remark].
	Balance float64
	// Lead is seat 0's, in the game's own unit, such as men.
	Lead float64
	// Proven says that the Balance, which is then 1, 0 or -1, is the result of best play.
	Proven bool
	// Depth is how many moves ahead the analyst has looked.
	Depth int
	// Line is the best move, and the best replies in turn.
	Line []string
}

// HasAnalyst reports whether Analyse may be called.
func (g *Game) HasAnalyst() bool { return g.analyse != nil }

// Analyse weighs a match of this game as its [Analyst] does. One that is over has its result, and no line.
func (g *Game) Analyse(ctx context.Context, match Match, effort int) Evaluation {
	status := match.Status()
	if status.Outcome == nil {
		seat := status.ToAct.List()[0]
		return g.analyse(ctx, seat, match.View(seat), min(max(effort, 1), MostEffort))
	}
	if winner := status.Outcome.Winner; winner.IsPlayer() {
		return Evaluation{Balance: float64(1 - 2*winner), Proven: true}
	}
	return Evaluation{Proven: true}
}
