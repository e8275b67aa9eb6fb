package potions

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

// everyRecipe lists a player's legal moves without the planner's help. A sum is listed once.
func everyRecipe(p Player) []Recipe {
	all := []Recipe{{}}
	for _, catalyst := range append([]int{0}, p.Catalysts...) {
		for first := 1; first <= len(p.Hand); first++ {
			all = append(all, Recipe{Places: []int{first}, Catalyst: catalyst})
			for second := 1; second < first; second++ {
				up, down := []int{second, first}, []int{first, second}
				all = append(all, Recipe{up, false, catalyst}, Recipe{up, true, catalyst}, Recipe{down, true, catalyst})
			}
		}
	}
	return all
}

// maximiser always makes the most of the present trial.
func maximiser(match rules.Match, seat rules.Seat, _ *rand.Rand) string {
	view := match.View(seat).(View)
	me, stat := view.Players[seat], view.Trials[len(view.Results)].Stat
	return slices.MaxFunc(everyRecipe(me), func(a, b Recipe) int {
		return a.mix(me.Hand).Brew.Of(stat) - b.mix(me.Hand).Brew.Of(stat)
	}).String()
}

func TestTheSimulationFollowsTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		s, _ := start(rules.Options{"rounds": "15"})
		play := func(by rules.Seat, move string) {
			var err error
			if s, _, err = s.Play(by, move); err != nil {
				t.Fatal(err)
			}
		}
		deal := func() {
			for s.Status().Chance {
				play(rules.Chance, roll(s, rng))
			}
		}
		deal()
		simulated := simulationOf(s.View(0), 0)
		for s.Status().Outcome == nil {
			var chosen [2]plan
			for seat, who := range []*side{&simulated.me, &simulated.them} {
				plans := slices.Collect(who.plans(anyMix))
				if want := len(everyRecipe(s.View(0).Players[seat])); len(plans) != want {
					t.Fatalf("%d plans for %d recipes", len(plans), want)
				}
				// Passing half of the time fills the hand.
				chosen[seat] = plans[rng.IntN(2)*rng.IntN(len(plans))]
				play(rules.Seat(seat), chosen[seat].recipe().String())
			}
			simulated.playRound(chosen[0], chosen[1])
			round := len(s.results) - 1
			got := [2]int{simulated.me.values[round], simulated.them.values[round]}
			if got != s.results[round].Values || simulated.lead != s.players[0].points-s.players[1].points {
				t.Fatalf("round %d: simulated %+v, played %+v", round, simulated, s)
			}
			dealt := drawDeal(rng)
			if s.Status().Chance {
				play(rules.Chance, dealText(dealt))
				simulated.me.take(indexedPotionOf(dealt))
				simulated.them.take(indexedPotionOf(dealt))
			}
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	levels := Game.Levels()
	if !rulestest.Thorough() {
		levels = levels[:2] // whole duels of the hard bot take seconds
	}
	for i, level := range levels[1:] {
		if tally := rulestest.Duel(t, Game, nil, rulestest.Bot(level), rulestest.Bot(levels[i]), 16); tally.Score() < 0.65 {
			t.Errorf("%s against %s: %+v", level, levels[i], tally)
		}
	}
}

func BenchmarkStrength(b *testing.B) {
	duel := func(level rules.Level, name string, opponent rulestest.Player, matches int, target float64) {
		b.Run(fmt.Sprintf("%s-%s", level, name), func(b *testing.B) {
			for b.Loop() {
				won := 100 * float64(rulestest.Duel(b, Game, nil, rulestest.Bot(level), opponent, matches).Wins) / float64(matches)
				b.ReportMetric(won, "%won")
				if won < target {
					b.Errorf("won %.1f%%, want %v%%", won, target)
				}
			}
		})
	}
	duel(rules.Hard, "maximiser", maximiser, 300, 90)
	duel(rules.Hard, "medium", rulestest.Bot(rules.Medium), 100, 60)
	duel(rules.Medium, "easy", rulestest.Bot(rules.Easy), 100, 60)
}

// The slowest move has full hands, every catalyst and the longest track ahead.
func BenchmarkSlowestMove(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	match := rulestest.Start(b, Game, rules.Options{"rounds": "15"},
		"chance trials s1 a2 i3 s1 a2 i3 s1 a2 i3 s1 a2 i3 s1 a2 i3",
		"chance deal 4:1,2,3", "chance deal 4:3,2,1", "chance deal 4:2,2,2",
		"0 pass", "1 pass", "chance deal 4:5,0,1", "0 pass", "1 pass", "chance deal 4:0,5,1")
	for b.Loop() {
		match.Suggest(b.Context(), rules.Hard, 0, rng)
	}
}
