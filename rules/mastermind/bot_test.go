package mastermind

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
	"github.com/parlour/parlour/rules/rulestest"
)

// guessesTaken has a player guess until the match is over.
func guessesTaken(tb testing.TB, match rules.Match, guesser rulestest.Player, rng *rand.Rand) int {
	tb.Helper()
	for match.Status().Outcome == nil {
		var err error
		if match, _, err = match.Play(1, guesser(match, 1, rng)); err != nil {
			tb.Fatal(err)
		}
	}
	return len(match.View(1).(View).Sides[0].Puzzle.Rows)
}

func meanGuesses(tb testing.TB, options rules.Options, setter, guesser rulestest.Player, matches int) float64 {
	tb.Helper()
	total, rng := 0, rand.New(rand.NewPCG(1, 4))
	for range matches {
		set := setter(rulestest.Start(tb, Game, options), 0, rng)
		total += guessesTaken(tb, rulestest.Start(tb, Game, options, "0 "+set), guesser, rng)
	}
	return float64(total) / float64(matches)
}

func checkEveryClassicCode(tb testing.TB) (total, most int) {
	codes, rng := 0, rand.New(rand.NewPCG(1, 1))
	for code := range breaker.Classic.Fitting(nil) {
		n := guessesTaken(tb, rulestest.Start(tb, Game, nil, "0 set "+code.String()), rulestest.Bot(rules.Hard), rng)
		codes, total, most = codes+1, total+n, max(most, n)
	}
	if codes != 1296 || total != 5626 || most != 5 {
		tb.Errorf("%d codes take %d guesses and at most %d, want 1296, 5626 and 5", codes, total, most)
	}
	return total, most
}

func TestHardIsOptimalOnTheClassicBoard(t *testing.T) { checkEveryClassicCode(t) }

func TestHardCarriesOnOffTheTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, code := range breaker.Classic.Sample(nil, 20, rng) {
		match := rulestest.Start(t, Game, nil, "0 set "+code.String(), "1 6655")
		if n := guessesTaken(t, match, rulestest.Bot(rules.Hard), rng); n > 6 {
			t.Errorf("%v takes %d guesses", code, n)
		}
	}
}

func TestTheLastGuessCouldBeRight(t *testing.T) {
	match := rulestest.Start(t, Game, rules.Options{"guesses": "6"}, append([]string{"0 set 1114"}, slices.Repeat([]string{"1 1111"}, 5)...)...)
	for seed := range uint64(10) {
		if guess := match.Suggest(t.Context(), rules.Hard, 1, rand.New(rand.NewPCG(seed, 1))); judge(guess, "1111").Exact != 3 {
			t.Errorf("%s cannot be the code", guess)
		}
	}
}

func TestTheBreakerAgreesWithTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		settings := Settings{Places: 3 + rng.IntN(4), Symbols: 2 + rng.IntN(9), Repeats: true}
		code, guess := settings.randomCode(rng), settings.randomCode(rng)
		want := Board{Rows: []Row{judge(code, guess)}}.clues()[0]
		if got := breaker.Parse(code).Clue(breaker.Parse(guess)); got != want || got.Guess.String() != guess {
			t.Fatalf("%s at %s: got %v, want %v", guess, code, got, want)
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	var guessing, setting []float64
	for _, level := range Game.Levels() {
		guessing = append(guessing, meanGuesses(t, nil, rulestest.Bot(rules.Easy), rulestest.Bot(level), 300))
		setting = append(setting, meanGuesses(t, nil, rulestest.Bot(level), rulestest.Bot(rules.Hard), 300))
	}
	for i := range 2 {
		if guessing[i+1] > guessing[i]-0.2 || setting[i+1] < setting[i]+0.1 {
			t.Fatalf("by level, guessers take %.2f guesses and setters cost %.2f", guessing, setting)
		}
	}
}

func BenchmarkStrength(b *testing.B) {
	b.Run("classic", func(b *testing.B) {
		total, most := checkEveryClassicCode(b)
		b.ReportMetric(float64(total), "guesses")
		b.ReportMetric(float64(most), "most")
	})
	for _, level := range Game.Levels() {
		b.Run(string(level), func(b *testing.B) {
			bot, options := rulestest.Bot(level), rules.Options{"guesses": "20"}
			b.ReportMetric(meanGuesses(b, options, rulestest.Bot(rules.Easy), bot, 2000), "guesses-taken")
			for _, guesser := range []rules.Level{rules.Medium, rules.Hard} {
				b.ReportMetric(meanGuesses(b, options, bot, rulestest.Bot(guesser), 2000), "guesses-by-"+string(guesser))
			}
		})
	}
	b.Run("largest", func(b *testing.B) {
		var slowest time.Duration
		timed := func(match rules.Match, seat rules.Seat, rng *rand.Rand) string {
			defer func(start time.Time) { slowest = max(slowest, time.Since(start)) }(time.Now())
			return match.Suggest(b.Context(), rules.Hard, seat, rng)
		}
		options := rules.Options{"places": "6", "symbols": "10", "guesses": "20"}
		strong, plain := meanGuesses(b, options, timed, timed, 30), meanGuesses(b, options, timed, rulestest.Bot(rules.Medium), 30)
		b.ReportMetric(strong, "guesses-by-hard")
		b.ReportMetric(plain, "guesses-by-medium")
		b.ReportMetric(slowest.Seconds(), "s/slowest-move")
		if strong >= plain || slowest > time.Second {
			b.Errorf("hard takes %.2f guesses to medium's %.2f, and up to %v a move", strong, plain, slowest)
		}
	})
}
