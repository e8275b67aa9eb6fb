package dice

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/dice"
)

func soloPlot(balances ...int) plot {
	view := dice.View{Opening: 250, Goal: 1000, Players: []dice.Player{{Balance: balances[len(balances)-1]}}}
	for _, balance := range balances {
		view.Rounds = append(view.Rounds, dice.Round{Results: []dice.Result{{Balance: balance}}})
	}
	return newPlot(view)
}

func TestABalancePastTheGoalStaysOnTheSheet(t *testing.T) {
	p := soloPlot(640, 4000)
	if got, want := p.points(0), "0,375 50,300 100,0"; got != want || p.y(1000) != 250 {
		t.Errorf("the line is %q, want %q; the goal is at %d", got, want, p.y(1000))
	}
}

func TestALongMatchIsSampledWithBothEnds(t *testing.T) {
	points := strings.Fields(soloPlot(append(make([]int, 5000), 1000)...).points(0))
	if len(points) != mostPoints || points[0] != "0,250" || points[len(points)-1] != "500,0" {
		t.Errorf("got %v", points)
	}
}
