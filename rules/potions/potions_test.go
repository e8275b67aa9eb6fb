package potions

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/potions/potion"
	"github.com/parlour/parlour/rules/rulestest"
)

const dealOne = "chance deal 1:1,0,0"

var (
	short   = rules.Options{"rounds": "5"}
	opening = []string{"chance trials s1 a3 i2 s2 a1", "chance deal 3:4,0,2", "chance deal 2:2,3,0", "chance deal 4:-1,4,3"}
	passes  = []string{"0 pass", "1 pass", dealOne}
)

func after(tb testing.TB, lines ...string) rules.Match {
	tb.Helper()
	return rulestest.Start(tb, Game, short, slices.Concat(opening, lines)...)
}

func public(match rules.Match) View { return match.View(rules.Spectator).(View) }

func TestSuite(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{
		Game:     Game,
		Variants: []rules.Options{short, {"rounds": "15"}},
		Scripts: []rulestest.Script{{Options: short, Lines: slices.Concat(opening, []string{
			"0 drink 1+2", "0 pass", "1 drink 4", "1 drink 1", "chance deal 1:5,-3,0",
			"1 pass", "0 drink 1*-1", "chance deal 2:0,0,3",
			"0 drink 1*-1", "0 drink 2-1*3", "1 drink 2*3", "chance deal 1:1,1,1",
			"0 pass", "1 pass", "chance deal 4:2,2,2",
			"1 drink 1", "0 drink 2*2",
		})}},
		// These are legal in any round in which the secret is.
		Twin: func(_ rules.Options, secret string, rng *rand.Rand) string {
			others := slices.DeleteFunc([]string{"pass", "drink 1"}, func(move string) bool { return move == secret })
			return others[rng.IntN(len(others))]
		},
		// The only move that can follow a round's first choice is its second, which shows both.
		Disclosed: func(_ rules.Options, secret rulestest.Move, later []rulestest.Move) string {
			if secret.Answer == "" && len(later) == 0 {
				return ""
			}
			return secret.Move
		},
	})
}

func TestRecipes(t *testing.T) {
	for _, c := range []struct {
		typed, move, answer string
		brew                potion.Potion
		left                int
	}{
		{"PASS", "pass", "0,0", potion.Potion{}, 3},
		{"drink 1", "drink 1", "4,0", potion.New(3, 4, 0, 2), 2},
		{"drink 1 + 2", "drink 1+2", "6,0", potion.New(2, 6, 3, 2), 1},
		{"drink 2-1*3", "drink 2-1*3", "-6,0", potion.New(3, -6, 9, -6), 1},
		{"Drink 3×−1", "drink 3*-1", "1,0", potion.New(4, 1, -4, -3), 2},
	} {
		match, played, err := after(t, "1 pass").Play(0, c.typed)
		if want := (rules.Played{Move: c.move, Public: "choose", Answer: c.answer}); err != nil || played != want {
			t.Fatalf("%s: got %+v, %v, want %+v", c.typed, played, err, want)
		}
		view := public(match)
		if brew, hand := view.Results[0].Choices[0].Brew, view.Players[0].Hand; brew != c.brew || len(hand) != c.left {
			t.Errorf("%s brews %v and leaves %v", c.typed, brew, hand)
		}
	}
}

func TestRefusals(t *testing.T) {
	for move, code := range map[string]string{
		"choose": "bad-choice", "drink": "bad-choice", "drink 1+2+3": "bad-choice", "drink 1*2*3": "bad-choice", "pass*2": "bad-choice",
		"drink 0": "no-potion", "drink 1+4": "no-potion", "drink 2-2": "same-potion",
		"drink 1*0": "no-catalyst", "drink 1*1": "no-catalyst", "drink 1*-2": "no-catalyst",
	} {
		rulestest.Refused(t, after(t), "0 "+move, code)
	}
}

func TestChanceIsChecked(t *testing.T) {
	for _, move := range []string{
		"trials s1 a3 i2 s2", "trials s1 a3 i2 s2 a1 a1", "trials s1 a3 i2 s2 a4", "trials s0 a3 i2 s2 a1",
		"trials x1 a3 i2 s2 a1", "deal 1:1,0,0",
	} {
		rulestest.Refused(t, rulestest.Start(t, Game, short), "chance "+move, "bad-trials")
	}
	for _, dealt := range []string{"0:1,0,0", "5:1,0,0", "1:6,0,0", "1:-4,5,0", "1:0,6,0", "1:0,0,-4", "1:1,0", "1:1,0,0,0"} {
		rulestest.Refused(t, rulestest.Start(t, Game, short, opening[0]), "chance deal "+dealt, "bad-deal")
	}
	rulestest.Refused(t, after(t), dealOne, "not-your-turn")
	rulestest.Start(t, Game, short, opening[0], "chance deal 3:5,0,2", "chance deal 1:-3,-1,5", "chance deal 4:5,4,-3")
}

func TestTheDeckHoldsEveryLegalPotionOnce(t *testing.T) {
	var want []potion.Potion
	for n := range 9 * 9 * 9 * 4 {
		p := potion.New(1+n%4, n/324-3, n/36%9-3, n/4%9-3)
		if sum := p.Strength + p.Agility + p.Intelligence; sum >= 1 && sum <= 6 {
			want = append(want, p)
		}
	}
	if !slices.Equal(deck(), want) {
		t.Errorf("the deck of %d potions is not the %d legal ones", len(deck()), len(want))
	}
}

func TestNoChoiceShowsBeforeBothAreMade(t *testing.T) {
	passed := after(t, "0 pass")
	for _, move := range []string{"drink 3", "drink 1+2", "drink 2-1*3", "drink 1*-1"} {
		drank := after(t, "0 "+move)
		for viewer, alike := range map[rules.Seat]bool{0: false, 1: true, rules.Spectator: true, rules.Hindsight: false} {
			if reflect.DeepEqual(drank.View(viewer), passed.View(viewer)) != alike {
				t.Errorf("after %s, %v sees %+v", move, viewer, drank.View(viewer))
			}
		}
	}
}

func TestTiesCarryOverAndTheLastIsLost(t *testing.T) {
	lines := slices.Concat(passes, passes)
	if stake := public(after(t, lines...)).Stake; stake != 1+3+2 {
		t.Errorf("after two ties the stake is %d", stake)
	}
	match := after(t, slices.Concat(lines, []string{"0 drink 1", "1 drink 3", dealOne, "0 drink 3*-1", "1 drink 1", dealOne,
		"0 drink 2", "1 pass"})...)
	view := public(match)
	var got [][2]int
	for _, result := range view.Results {
		got = append(got, [2]int{int(result.Winner), result.Stake})
	}
	if want := [][2]int{{-1, 1}, {-1, 4}, {1, 6}, {-1, 2}, {-1, 3}}; !slices.Equal(got, want) {
		t.Errorf("winners and stakes are %v, want %v", got, want)
	}
	if view.Players[0].Points != 0 || view.Players[1].Points != 6 || *match.Status().Outcome != (rules.Outcome{Winner: 1, Reason: "points"}) {
		t.Errorf("the match ends %+v with %+v", match.Status().Outcome, view.Players)
	}
}

func TestEqualPointsDrawAndNothingMoreIsDealt(t *testing.T) {
	status := after(t, append(slices.Repeat(passes, 4), "0 pass", "1 pass")...).Status()
	if !reflect.DeepEqual(status, rules.Over(rules.Nobody, "tie")) {
		t.Errorf("the status is %+v", status)
	}
}

func TestAFullHandGoesWithout(t *testing.T) {
	// The third deal is made although both hands are full.
	full := append(slices.Repeat(passes, 2), "0 pass", "1 pass", "chance deal 2:0,2,0")
	held := public(after(t, full...)).Players[0].Hand
	if len(held) != 5 || slices.Contains(held, potion.OfAgility(2, 2)) {
		t.Fatalf("the hand is %v", held)
	}
	players := public(after(t, append(full, "0 pass", "1 drink 2", "chance deal 3:0,0,3")...)).Players
	closedUp := []potion.Potion{held[0], held[2], held[3], held[4], potion.OfIntelligence(3, 3)}
	if !slices.Equal(players[0].Hand, held) || !slices.Equal(players[1].Hand, closedUp) {
		t.Errorf("the hands are %v and %v", players[0].Hand, players[1].Hand)
	}
}

func TestEachCatalystIsGoodOnce(t *testing.T) {
	var lines []string
	for i, move := range []string{"drink 1*2", "drink 1*3", "drink 1*-1"} {
		lines = append(lines, "0 "+move, "1 pass", dealOne)
		match := after(t, lines...)
		rulestest.Refused(t, match, "0 "+move, "catalyst-spent")
		if players := public(match).Players; len(players[0].Catalysts) != 2-i || len(players[1].Catalysts) != 3 {
			t.Errorf("after %s the catalysts are %v and %v", move, players[0].Catalysts, players[1].Catalysts)
		}
	}
}

func TestTheForecastComesTrue(t *testing.T) {
	first := []string{"0 drink 3", "1 pass", dealOne}
	forecast := public(after(t, first...)).Forecast(0, potion.New(3, 4, 0, 2))
	var values []int
	for _, result := range public(after(t, slices.Concat(first, []string{"0 drink 1"}, passes[1:], passes, passes, passes[:2])...)).Results[1:] {
		values = append(values, result.Values[0])
	}
	if want := []int{4, 5, 3, 0}; !slices.Equal(forecast, want) || !slices.Equal(values, want) {
		t.Errorf("forecast %v and played %v, want %v", forecast, values, want)
	}
}

func TestAnyDealInRangeIsAcceptedButChanceKeepsToTheDeck(t *testing.T) {
	match := rulestest.Start(t, Game, short, opening[0])
	for _, dealt := range []string{"1:0,0,0", "1:5,1,1", "4:5,5,5", "1:-3,-3,-3"} {
		if _, played, err := match.Play(rules.Chance, "deal "+dealt); err != nil || played.Move != "deal "+dealt {
			t.Errorf("%s gives %+v, %v", dealt, played, err)
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var duration, s, a, i int
		move := match.Roll(rng)
		if _, err := fmt.Sscanf(move, "deal %d:%d,%d,%d", &duration, &s, &a, &i); err != nil || s+a+i < 1 || s+a+i > 6 {
			t.Fatalf("chance drew %q (error %v)", move, err)
		}
	}
}

// FuzzPlay offers any text as the track, as a deal, and as either choice of a round.
func FuzzPlay(f *testing.F) {
	for _, seed := range []string{"pass", "drink 2-1*3", "DRINK 1 x −1", "deal 3:-0,4,2", "trials s1 a3  I2 s2 a1"} {
		f.Add(seed)
	}
	matches := []rules.Match{rulestest.Start(f, Game, short), rulestest.Start(f, Game, short, opening[0]), after(f), after(f, "1 pass")}
	f.Fuzz(func(t *testing.T, move string) {
		for i, by := range []rules.Seat{rules.Chance, rules.Chance, 0, 0} {
			next, played, err := matches[i].Play(by, move)
			if _, refused := errors.AsType[*rules.Refusal](err); refused {
				continue
			}
			again, replayed, errAgain := matches[i].Play(by, played.Move)
			if err != nil || errAgain != nil || replayed != played || !reflect.DeepEqual(again.View(0), next.View(0)) {
				t.Fatalf("%q gives %+v, %v, and its canonical text %+v, %v", move, played, err, replayed, errAgain)
			}
		}
	})
}
