package tictactoe

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestCoach(t *testing.T) {
	for _, test := range []struct {
		name, moves string
		options     rules.Options
		blunders    []string
		balance     float64
	}{
		{"a sound draw", "b2 a1 c1 a3 a2 c2 b1 b3 c3", nil, nil, 0},
		{"only the centre answers a corner", "a1 b1 b2 c3 a3 a2 c1", nil, []string{"b1 loses [square b2]"}, 1},
		{"a win let slip", "b2 a1 c1 a3 b1 c2", nil, []string{"b1 loses [square a2]", "c2 missed [square a2]"}, 1},
		{"an open three left alone", "a1 h8 o1 i8 h9 j8 a15 k8 l8 g8", fiveInARow, []string{"a15 loses"}, -1},
	} {
		if testing.Short() && test.options != nil {
			continue
		}
		var moves []rules.Move
		for i, text := range strings.Fields(test.moves) {
			moves = append(moves, rules.Move{By: rules.Seat(i % 2), Text: text})
		}
		remarks, err := Game.Review(t.Context(), test.options, moves)
		if err != nil || len(remarks) != len(moves) {
			t.Fatalf("%s: %d remarks: %v", test.name, len(remarks), err)
		}
		var blunders []string
		for i, remark := range remarks {
			if remark.Blunder {
				blunders = append(blunders, fmt.Sprint(moves[i].Text, " ", remark.Code, " ", remark.Args))
			}
			if !remark.Weighed || remark.Balance < -1 || remark.Balance > 1 {
				t.Errorf("%s: move %d is weighed as %+v", test.name, i+1, remark)
			}
		}
		if !slices.EqualFunc(blunders, test.blunders, strings.HasPrefix) {
			t.Errorf("%s: blunders %q, want %q", test.name, blunders, test.blunders)
		}
		if got := remarks[len(remarks)-1].Balance; got != test.balance {
			t.Errorf("%s: the balance ends at %v, want %v", test.name, got, test.balance)
		}
	}
}

// BenchmarkCoach reviews the longest of twenty matches between medium bots.
func BenchmarkCoach(b *testing.B) {
	var longest []rules.Move
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		var moves []rules.Move
		for match := rulestest.Start(b, Game, fiveInARow); match.Status().Outcome == nil; {
			seat := rules.Seat(len(moves) % 2)
			moves = append(moves, rules.Move{By: seat, Text: match.Suggest(b.Context(), rules.Medium, seat, rng)})
			match, _, _ = match.Play(seat, moves[len(moves)-1].Text)
		}
		if len(moves) > len(longest) {
			longest = moves
		}
	}
	for b.Loop() {
		if _, err := Game.Review(b.Context(), fiveInARow, longest); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(longest)), "moves")
}
