package dice

import (
	"reflect"
	"testing"

	"github.com/parlour/parlour/rules"
)

func TestTheCoachSetsLuckAgainstExpectation(t *testing.T) {
	bet := func(code string, stake, call int, worth string, more ...any) rules.Remark {
		return rules.Remark{Code: code, Args: append([]any{"stake", stake, "call", call, "worth", worth}, more...)}
	}
	roll := func(code string, balance float64, args ...any) rules.Remark {
		return rules.Remark{Code: code, Args: args, Balance: balance, Weighed: true}
	}
	type line struct {
		by   rules.Seat
		move string
		want rules.Remark
	}
	for mode, lines := range map[string][]line{
		"race": {
			{0, "bet 6 36", bet("best-call", 36, 6, "+9")},
			{1, "bet 7 36", bet("weak-call", 36, 7, "−6", "best", "+9")},
			{rules.Chance, "roll 1 2", roll("roll", 57.0/138, "paid0", "+36", "luck0", "+27", "paid1", "−36", "luck1", "−30")},
			{1, "bet 5 36", bet("weak-call", 36, 5, "+6", "best", "+9")},
			{0, "bet 8 52", bet("best-call", 52, 8, "+13")},
			{rules.Chance, "roll 4 5", roll("roll", 1, "paid0", "+52", "luck0", "+66", "paid1", "−36", "luck1", "−72")},
		},
		"solo": {
			{0, "bet 2 1", bet("small-bet", 1, 2, "0")},
			{rules.Chance, "roll 3 4", roll("roll-solo", -1, "paid0", "−1", "luck0", "−1")},
		},
	} {
		var moves []rules.Move
		var want []rules.Remark
		for _, l := range lines {
			moves, want = append(moves, rules.Move{By: l.by, Text: l.move}), append(want, l.want)
		}
		if got, err := Game.Review(t.Context(), rules.Options{"mode": mode}, moves); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n got %v\nwant %v", mode, err, got, want)
		}
	}
}
