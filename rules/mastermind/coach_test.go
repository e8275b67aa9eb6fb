package mastermind

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
)

func TestCoach(t *testing.T) {
	// 4⁴ codes lack 1 and 2, 3⁴ lack 3 as well, and so on.
	for guesses, want := range map[[4]string][]string{
		{"1122", "3333", "4444", "6666"}: {"left [n 256]", "better [n 81 guess", "better [n 16 guess", "lucky [n 16]"},
		{"1111", "6665", "5666", "6666"}: {"better [n 625 guess 1123]", "left [n 16]", "better [n 2 guess", "lucky [n 2]"},
		{"5666", "6665", "6566", "6656"}: {"better [n 20 guess 1123]", "better [n 2 guess", "better [n 1 guess 6666]", "only [guess 6666]"},
		{"5666", "6665", "6566", "6666"}: {"better", "better", "better", "deduced []"},
	} {
		moves := []rules.Move{{By: 0, Text: "set 6666"}}
		for _, guess := range guesses {
			moves = append(moves, rules.Move{By: 1, Text: guess})
		}
		remarks, err := Game.Review(t.Context(), nil, moves)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, remark := range remarks[1:] {
			got = append(got, fmt.Sprint(remark.Code, " ", remark.Args))
		}
		if !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%v: got %q, want %q", guesses, got, want)
		}
	}
}
