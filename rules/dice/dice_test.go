package dice_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/dice"
	"github.com/parlour/parlour/rules/rulestest"
)

var solo = rules.Options{"mode": "solo"}

func TestSuite(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{
		Game:     dice.Game,
		Variants: []rules.Options{solo, {"rounds": "10"}, {"rounds": "30"}, {"rounds": "unlimited"}},
		Scripts: []rulestest.Script{
			{Lines: []string{
				"0 bet 13 10", "0 bet 8 101", "0 bet 8 10", "0 bet 9 10", "1 bet 6 10", "chance roll 3 5",
				"1 bet 7 90", "0 bet 4 40", "chance roll 1 2",
			}},
			{Options: solo, Lines: []string{"0 bet 7 100", "chance roll 0 7", "chance roll 3 4", "0 bet 9 500", "chance roll 6 6"}},
		},
		Twin: func(_ rules.Options, secret string, rng *rand.Rand) string {
			var call, stake int
			if _, err := fmt.Sscanf(secret, "bet %d %d", &call, &stake); err != nil {
				t.Error(err)
			}
			return fmt.Sprint("bet ", 2+rng.IntN(11), 1+rng.IntN(stake))
		},
		Disclosed: func(_ rules.Options, secret rulestest.Move, later []rulestest.Move) string {
			if slices.ContainsFunc(later, func(move rulestest.Move) bool { return move.By == rules.Chance }) {
				return secret.Move
			}
			return ""
		},
	})
}

// payouts has a row for each call, and a column for each sum from 2 to 12.
var payouts = map[int][]int{
	2:  {+4, +1, +1, +1, +1, -1, -1, -1, -1, -1, -1},
	3:  {+1, +4, +1, +1, +1, -1, -1, -1, -1, -1, -1},
	4:  {+1, +1, +4, +1, +1, -1, -1, -1, -1, -1, -1},
	5:  {+1, +1, +1, +4, +1, -1, -1, -1, -1, -1, -1},
	6:  {+1, +1, +1, +1, +4, -1, -1, -1, -1, -1, -1},
	7:  {-1, -1, -1, -1, -1, +4, -1, -1, -1, -1, -1},
	8:  {-1, -1, -1, -1, -1, -1, +4, +1, +1, +1, +1},
	9:  {-1, -1, -1, -1, -1, -1, +1, +4, +1, +1, +1},
	10: {-1, -1, -1, -1, -1, -1, +1, +1, +4, +1, +1},
	11: {-1, -1, -1, -1, -1, -1, +1, +1, +1, +4, +1},
	12: {-1, -1, -1, -1, -1, -1, +1, +1, +1, +1, +4},
}

func TestEveryCallAgainstEveryRoll(t *testing.T) {
	const stake = 7
	expectedTwelfths := map[int]int{2: -1, 3: 0, 4: 1, 5: 2, 6: 3, 7: -2, 8: 3, 9: 2, 10: 1, 11: 0, 12: -1}
	for call, row := range payouts {
		match := rulestest.Start(t, dice.Game, solo, fmt.Sprint("0 bet ", call, stake))
		var total, ways int
		for roll := range 36 {
			a, b := 1+roll/6, 1+roll%6
			next, played, err := match.Play(rules.Chance, fmt.Sprint("roll ", a, b))
			gain := stake * row[a+b-2]
			if err != nil || played.Answer != strconv.Itoa(100+gain) {
				t.Fatalf("call %d, roll %d %d: answered %q, %v; want a gain of %d", call, a, b, played.Answer, err, gain)
			}
			got := next.View(0).(dice.View).Rounds[0]
			want := dice.Result{Bet: dice.Bet{Call: call, Stake: stake}, Gain: gain, Balance: 100 + gain}
			if got.Dice != [2]int{a, b} || got.Results[0] != want {
				t.Errorf("call %d, roll %d %d: the view has %+v", call, a, b, got)
			}
			total += got.Results[0].Gain
			if a+b == call {
				ways++
			}
		}
		if 12*total != 36*stake*expectedTwelfths[call] {
			t.Errorf("call %d gains %d/%d a point, want %d/12", call, total, 36*stake, expectedTwelfths[call])
		}
		if got := match.View(0).(dice.View).Sums[call-2]; !reflect.DeepEqual(got, dice.Sum{Sum: call, Ways: ways, Pays: row}) {
			t.Errorf("the view describes call %d as %+v", call, got)
		}
	}
}

func round(bet0, bet1, roll string) []string {
	return []string{"0 bet " + bet0, "1 bet " + bet1, "chance roll " + roll}
}

func TestEndings(t *testing.T) {
	both500, ten := round("8 100", "8 100", "4 4"), rules.Options{"rounds": "10"}
	for name, test := range map[string]struct {
		options rules.Options
		lines   []string
		want    rules.Status
	}{
		"exactly the goal":  {nil, append(both500, round("9 1", "9 500", "4 4")...), rules.Over(1, "goal")},
		"a point short":     {nil, append(both500, round("9 499", "9 499", "4 4")...), rules.Turn(0, 1)},
		"both past it":      {nil, append(both500, round("8 200", "8 199", "4 4")...), rules.Over(0, "goal")},
		"level past it":     {nil, append(both500, round("8 200", "8 200", "4 4")...), rules.Over(rules.Nobody, "tie")},
		"one broke":         {nil, round("8 100", "8 99", "3 4"), rules.Over(1, "broke")},
		"both broke":        {nil, round("8 100", "6 100", "3 4"), rules.Over(rules.Nobody, "tie")},
		"one round to go":   {ten, slices.Repeat(round("8 1", "8 2", "3 4"), 9), rules.Turn(0, 1)},
		"the last round":    {ten, slices.Repeat(round("8 1", "8 2", "3 4"), 10), rules.Over(0, "rounds")},
		"level at the last": {nil, slices.Repeat(round("8 1", "6 1", "3 4"), 20), rules.Over(rules.Nobody, "tie")},
		"no limit":          {rules.Options{"rounds": "unlimited"}, slices.Repeat(round("8 1", "8 2", "3 4"), 40), rules.Turn(0, 1)},
		"solo broke":        {solo, []string{"0 bet 2 100", "chance roll 6 6"}, rules.Over(1, "broke")},
		"solo has no limit": {solo, slices.Repeat([]string{"0 bet 8 1", "chance roll 3 4"}, 40), rules.Turn(0)},
	} {
		if got := rulestest.Start(t, dice.Game, test.options, test.lines...).Status(); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: to act %v, outcome %+v", name, got.ToAct, got.Outcome)
		}
	}
}

func TestRefusals(t *testing.T) {
	match := rulestest.Start(t, dice.Game, solo)
	for code, moves := range map[string][]string{
		"bad-bet":   {"8 10", "bet 8", "bet 8 10 1", "roll 3 5"},
		"bad-call":  {"bet 1 10", "bet 13 10", "bet eight 10"},
		"bad-stake": {"bet 8 0", "bet 8 -1", "bet 8 101", "bet 8 1.5", "bet 8 99999999999999999999"},
	} {
		for _, move := range moves {
			rulestest.Refused(t, match, "0 "+move, code)
		}
	}
	rulestest.Refused(t, match, "1 bet 8 10", "not-your-turn")
	rulestest.Refused(t, match, "chance roll 3 5", "not-your-turn")
	match = rulestest.Start(t, dice.Game, solo, "0 bet 8 10")
	for _, move := range []string{"roll 0 1", "roll 1 7", "roll 8", "bet 3 5"} {
		rulestest.Refused(t, match, "chance "+move, "bad-roll")
	}
}

func TestHindsightSeesABetThatWasNeverSettled(t *testing.T) {
	view := rulestest.Start(t, dice.Game, nil, "1 bet 8 10").View(rules.Hindsight).(dice.View)
	want := []dice.Player{{Balance: 100}, {Balance: 100, Placed: true, Bet: &dice.Bet{Call: 8, Stake: 10}}}
	if !reflect.DeepEqual(view.Players, want) {
		t.Errorf("got %+v", view.Players)
	}
}

func TestChanceThrowsFairDice(t *testing.T) {
	const each = 1000
	match, rng := rulestest.Start(t, dice.Game, solo, "0 bet 8 10"), rand.New(rand.NewPCG(1, 1))
	counts := map[string]int{}
	for range 36 * each {
		counts[match.Roll(rng)]++
	}
	var chiSquared float64
	for roll := range 36 {
		off := float64(counts[fmt.Sprint("roll ", 1+roll/6, 1+roll%6)] - each)
		chiSquared += off * off / each
	}
	// Fair dice exceed this, with 35 degrees of freedom, once in a thousand trials.
	if chiSquared > 66.6 {
		t.Errorf("χ² is %.1f for %v", chiSquared, counts)
	}
}

func TestTheBotEndsAnUnlimitedRaceAgainstATimidPlayer(t *testing.T) {
	const patience = 1000 // rounds
	for seed := range uint64(50) {
		match := rulestest.Start(t, dice.Game, rules.Options{"rounds": "unlimited"})
		rng := rand.New(rand.NewPCG(seed, 1))
		for moves := 0; match.Status().Outcome == nil; moves++ {
			by, move := rulestest.Choose(t, match, rng)
			if by == 0 {
				move = "bet 3 1"
			}
			var err error
			if match, _, err = match.Play(by, move); err != nil || moves == 3*patience {
				t.Fatalf("seed %d, move %d, %q: %v", seed, moves, move, err)
			}
		}
	}
}

func FuzzRound(f *testing.F) {
	f.Add("bet 8 10", "roll 3 5")
	f.Add(" BET\t+02 100", "Roll 6 06")
	f.Add("bet 7 9223372036854775807", "roll 3 4")
	f.Add("bet 12 1", "roll -1 8")
	f.Fuzz(func(t *testing.T, bet, roll string) {
		match := rulestest.Start(t, dice.Game, solo)
		for _, move := range []struct {
			by   rules.Seat
			text string
		}{{0, bet}, {rules.Chance, roll}} {
			next, played, err := match.Play(move.by, move.text)
			if _, refused := errors.AsType[*rules.Refusal](err); refused {
				return
			}
			if _, again, _ := match.Play(move.by, played.Move); err != nil || again != played {
				t.Fatalf("%q gives %+v, %v, and its canonical text %+v", move.text, played, err, again)
			}
			match = next
		}
		settled := match.View(0).(dice.View).Rounds[0]
		result := settled.Results[0]
		want := 100 + result.Stake*payouts[result.Call][settled.Dice[0]+settled.Dice[1]-2]
		if result.Stake < 1 || result.Stake > 100 || result.Balance != want {
			t.Errorf("%q and %q give %+v", bet, roll, settled)
		}
	})
}
