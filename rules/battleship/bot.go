package battleship

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
)

// easy places a random fleet. It shoots beside a ship that may be afloat, and otherwise at random,
// but never beside a wreck. It neither follows a line of hits nor hunts in a pattern.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	task := view.Task(seat)
	if task.Stage == rules.Unset {
		return formatPlacement(randomFleet(rng))
	}
	sea := task.Puzzle
	var open, wounded area
	for square, mark := range strings.Join(sea.Rows, "") {
		switch {
		case mark == markUnshot && !slices.Contains(sea.Clear, board.Name(square)):
			open = open.with(square)
		case mark == markAfloat, mark == markHit && sea.Settings.Answers == hit:
			wounded = wounded.with(square)
		}
	}
	if near := wounded.grown(edgewise).and(open); !near.empty() {
		open = near
	}
	targets := open.names()
	return targets[rng.IntN(len(targets))]
}
