package lexicon

import (
	"math"
	"strings"
	"testing"
)

var small = New(strings.Fields("cat cot cut tat coat making taking baking raking mist"))

func TestOnlyWordsThatAgreeWithTheClueFit(t *testing.T) {
	for _, test := range []struct {
		clue Clue
		want int
	}{
		{Clue{Pattern: "___", Unasked: "acotu"}, 4},
		{Clue{Pattern: "c_t", Unasked: "ao"}, 2},
		{Clue{Pattern: "__t", Unasked: "acou"}, 3}, // the first t of "tat" would be showing
		{Clue{Pattern: "c_t", Unasked: "ao", Not: []string{"cat"}}, 1},
		{Clue{Pattern: "c'_", Unasked: "ao"}, 0},
	} {
		if got := small.Read(test.clue).Fitting; got != test.want {
			t.Errorf("%v: %d words fit, want %d", test.clue, got, test.want)
		}
	}
}

func TestTheModelFillsAnUnlistedWord(t *testing.T) {
	reading := small.Read(Clue{Pattern: "caki_g", Unasked: "bmnorstu"})
	if reading.Fitting != 0 || reading.Certainty != 0 || reading.Chance['n'] < 0.9 {
		t.Errorf("got %+v, want n by the model alone", reading)
	}
}

func TestTheChancesOfOneBlankSumToOne(t *testing.T) {
	for _, pattern := range []string{"c_t", "_", strings.Repeat("g", 300) + "_"} {
		sum := 0.0
		for _, chance := range small.Read(Clue{Pattern: pattern, Unasked: "abmou"}).Chance {
			sum += chance
		}
		if !(math.Abs(sum-1) < 1e-6) {
			t.Errorf("%s: the sum is %v", pattern, sum)
		}
	}
}

func TestOnlyAStemThatFitsIsARelative(t *testing.T) {
	l := New(strings.Fields("abcdex zbcdey ybcdey xbcdey"))
	pattern, unasked := l.encode(Clue{Pattern: "abcde_yy", Unasked: "xz"})
	if weights, total := l.relatives(pattern, unasked); total == 0 || weights[l.symbolOf['x']] != total {
		t.Errorf("the relatives weigh %v in all, and %v", total, weights)
	}
}
