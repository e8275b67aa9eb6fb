package tictactoe

import (
	"reflect"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestSuite(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{
		Game:     Game,
		Variants: []rules.Options{{"size": "15", "line": "5"}, {"size": "4", "line": "4"}},
		Scripts: []rulestest.Script{
			{Lines: []string{"0 b2", "0 a1", "1 B2", "1 d1", "1 b1", "0 a1", "1 c3", "0 a3", "1 a2", "0 c1"}},
		},
	})
}

func TestKnownFigures(t *testing.T) {
	positions := map[string]bool{}
	games := map[rules.Seat]int{}
	var walk func(s state)
	walk = func(s state) {
		positions[s.squares] = true
		status := s.Status()
		if status.Outcome != nil {
			games[status.Outcome.Winner]++
			return
		}
		for square := range 9 {
			if next, _, err := s.Play(status.ToAct.List()[0], s.size.Name(square)); err == nil {
				walk(next)
			}
		}
	}
	first, _ := start(rules.Options{"size": "3", "line": "3"})
	walk(first)

	want := map[rules.Seat]int{0: 131_184, 1: 77_904, rules.Nobody: 46_080}
	if total := games[0] + games[1] + games[rules.Nobody]; total != 255_168 || !reflect.DeepEqual(games, want) {
		t.Errorf("%d games with winners %v, want 255168 with %v", total, games, want)
	}
	if len(positions) != 5478 {
		t.Errorf("%d positions, want 5478", len(positions))
	}
}

func TestALongerLineWins(t *testing.T) {
	match := rulestest.Start(t, Game, rules.Options{"size": "15", "line": "5"},
		"0 a1", "1 a15", "0 b1", "1 c15", "0 c1", "1 e15", "0 e1", "1 g15", "0 f1", "1 i15", "0 d1")
	want := [][]string{{"a1", "b1", "c1", "d1", "e1", "f1"}}
	if got := match.View(rules.Spectator).(View).Winning; !reflect.DeepEqual(got, want) {
		t.Errorf("winning lines %v, want %v", got, want)
	}
}

func TestALineDoesNotWrapAroundTheEdge(t *testing.T) {
	match := rulestest.Start(t, Game, rules.Options{"size": "4"}, "0 c1", "1 a4", "0 d1", "1 c4", "0 a2")
	if outcome := match.Status().Outcome; outcome != nil {
		t.Errorf("the match ended with %+v", outcome)
	}
}

func TestTheLineMustFitTheBoard(t *testing.T) {
	if _, _, err := Game.Start(rules.Options{"size": "4", "line": "5"}); err == nil {
		t.Error("five in a row was allowed on 4×4")
	}
}
