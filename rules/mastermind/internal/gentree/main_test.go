package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
)

// exhaustive tries every guess at every turn, with no bounds and no symmetry.
func exhaustive(all, set []breaker.Code, depth int) int {
	if depth == 0 {
		return impossible
	}
	if len(set) == 1 {
		return 1
	}
	best := impossible
	for _, guess := range all {
		parts, cost := map[breaker.Answer][]breaker.Code{}, len(set)
		for _, code := range set {
			if code != guess {
				parts[code.Answer(guess)] = append(parts[code.Answer(guess)], code)
			}
		}
		for _, part := range parts {
			cost += exhaustive(all, part, depth-1)
		}
		best = min(best, cost)
	}
	return best
}

func TestPruningLosesNothing(t *testing.T) {
	for _, test := range []struct{ places, symbols, depth int }{{3, 3, 2}, {3, 3, 3}, {4, 2, 4}, {2, 4, 4}} {
		space := breaker.Space{Places: test.places, Symbols: test.symbols, Repeats: true}
		all := slices.Collect(space.Fitting(nil))
		text, total := generate(space, test.depth)
		if want := exhaustive(all, all, test.depth); total != want {
			t.Errorf("%+v: %d guesses, want %d", test, total, want)
		}
		if written := len(strings.Fields(text)); total < impossible && written != total {
			t.Errorf("%+v: the tree has %d guesses, want %d", test, written, total)
		}
	}
}

// BenchmarkGenerate also checks that the embedded tree is this program's.
func BenchmarkGenerate(b *testing.B) {
	want, err := os.ReadFile("../breaker/tree.txt")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if text, _ := generate(breaker.Classic, breaker.TreeDepth); text != string(want) {
			b.Fatal("the tree is out of date: run go generate")
		}
	}
}
