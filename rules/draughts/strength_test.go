//go:build unix

package draughts

import (
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// timedHard is hard, and fails the benchmark if a move takes more than a second of CPU.
func timedHard(b *testing.B) rulestest.Player {
	var slowest time.Duration
	return func(match rules.Match, seat rules.Seat, rng *rand.Rand) string {
		start := cpuTime(b)
		move := match.Suggest(b.Context(), rules.Hard, seat, rng)
		if slowest = max(slowest, cpuTime(b)-start); slowest > time.Second {
			b.Fatalf("%s took %v", viewOf(match, seat).FEN, slowest)
		}
		b.ReportMetric(slowest.Seconds(), "slowest-s")
		return move
	}
}

func BenchmarkStrength(b *testing.B) {
	for _, variant := range variantNames() {
		b.Run("levels/"+variant, func(b *testing.B) {
			medium := rulestest.Bot(rules.Medium)
			lower := rulestest.Duel(b, Game, from(variant, ""), medium, rulestest.Bot(rules.Easy), 20).Score()
			upper := rulestest.Duel(b, Game, from(variant, ""), hurriedHard(b, 20), medium, 10).Score()
			b.ReportMetric(100*lower, "medium-%")
			b.ReportMetric(100*upper, "hard-%")
			if min(lower, upper) < 0.8 {
				b.Errorf("medium scored %.2f and hard %.2f against the level below, want 0.80", lower, upper)
			}
		})
	}

	// Seat 0 has a won ending, which hard defends too.
	for name, options := range map[string]rules.Options{
		"english-2v1":       from("english", "B:WK32:BK1,K4"),
		"english-3v2":       from("english", "B:WK32,K28:BK1,K2,K4"),
		"russian-3v1":       from("russian", "W:WKh8,Kb8,Kf8:BKg1"),
		"russian-3v1-back":  from("russian", "W:WKa1,Kc1,Ke1:BKb8"),
		"brazilian-3v1":     from("brazilian", "W:WKa1,Kc1,Ke1:BKb8"),
		"international-4v1": from("international", "W:WK46,K47,K48,K49:BK1"),
	} {
		b.Run("ending/"+name, func(b *testing.B) {
			hard := timedHard(b)
			if tally := rulestest.Duel(b, Game, options, hard, hard, 1); tally.Wins != 1 {
				b.Errorf("%+v, want a win", tally)
			}
		})
	}

	b.Run("crowds", func(b *testing.B) {
		hard := timedHard(b)
		for _, options := range []rules.Options{
			from("international", ""),
			from("international", "W:WK31-50:BK1-20"),
			from("international", "W:WK1-5,K46-50:B7-10,17-20,27-30,37-40"),
			from("international", "B:WK46-50,K6,K16,K26:BK1-5,7-9,17-19,27-29,37-39"),
			from("russian", "W:WK21-32:BK1-12"),
			from("russian", "W:WKa1,Kc1,Ke1,Kg1,Kh8:Bb2,d2,f2,b4,d4,f4,b6,d6,f6"),
			from("english", "B:WK21-32:BK1-12"),
		} {
			match := rulestest.Start(b, Game, options)
			hard(match, mover(match), rand.New(rand.NewPCG(1, 1)))
		}
	})
}

func BenchmarkCoach(b *testing.B) {
	options, rng := from("international", ""), rand.New(rand.NewPCG(1, 1))
	var moves []rules.Move
	for match := rulestest.Start(b, Game, options); match.Status().Outcome == nil; {
		move := rules.Move{By: mover(match), Text: match.Suggest(b.Context(), rules.Medium, mover(match), rng)}
		var err error
		if match, _, err = match.Play(move.By, move.Text); err != nil {
			b.Fatal(err)
		}
		moves = append(moves, move)
	}
	start := cpuTime(b)
	for b.Loop() {
		if _, err := Game.Review(b.Context(), options, moves); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((cpuTime(b)-start).Seconds()/float64(b.N), "cpu-s")
	b.ReportMetric(float64(len(moves)), "plies")
}
