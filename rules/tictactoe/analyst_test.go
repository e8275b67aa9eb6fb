package tictactoe

import (
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestTheAnalystsLineLeadsToItsVerdict(t *testing.T) {
	for winner, moves := range map[rules.Seat][]string{
		rules.Nobody: {"0 b2", "1 a1"}, 0: {"0 b2", "1 b1"}, 1: {"0 b1", "1 b2", "0 b3"},
	} {
		match := rulestest.Start(t, Game, nil, moves...)
		e := Game.Analyse(t.Context(), match, rules.MostEffort)
		for _, move := range e.Line {
			var err error
			if match, _, err = match.Play(match.Status().ToAct.List()[0], move); err != nil {
				t.Fatalf("%v: %s in %v: %v", moves, move, e.Line, err)
			}
		}
		if outcome := match.Status().Outcome; outcome == nil || outcome.Winner != winner || !e.Proven || e.Balance != Game.Analyse(t.Context(), match, 1).Balance {
			t.Errorf("%v: %+v leads to %+v", moves, e, outcome)
		}
	}
}
