package draughts

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/search"
	"github.com/parlour/parlour/rules/rulestest"
)

// hurriedHard is hard with a fraction of its work, to keep tests quick.
func hurriedHard(tb testing.TB, fraction int) rulestest.Player {
	limits := search.Limits{Depth: search.MaxDepth, Work: hardWork[8] / fraction}
	return func(match rules.Match, seat rules.Seat, rng *rand.Rand) string {
		return latest.expertMove(tb.Context(), viewOf(match, seat), limits, rng)
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole matches")
	}
	easy, medium := rulestest.Bot(rules.Easy), rulestest.Bot(rules.Medium)
	for _, variant := range variantNames() {
		if tally := rulestest.Duel(t, Game, from(variant, ""), medium, easy, 2); tally.Wins < 2 {
			t.Errorf("%s: medium against easy: %+v", variant, tally)
		}
	}
	if tally := rulestest.Duel(t, Game, nil, hurriedHard(t, 50), medium, 4); tally.Score() < 0.75 {
		t.Errorf("hard against medium: %+v", tally)
	}
}

func TestHardGivesAManToTakeTwo(t *testing.T) {
	match := rulestest.Start(t, Game, from("international", "W:W33,34,40,45:B23,24"))
	if move := match.Suggest(t.Context(), rules.Hard, 0, rand.New(rand.NewPCG(1, 1))); move != "34-29" {
		t.Errorf("played %s", move)
	}
}

func TestHardCatchesALoneKing(t *testing.T) {
	hard := hurriedHard(t, 20)
	for variant, fen := range map[string]string{
		"english": "B:WK32:BK1,K4", "international": "W:WK47-50:BK5", "russian": "W:WKa1,Kc1,Ke1:BKb8", "brazilian": "W:WKh8,Kb8,Kf8:BKg1",
	} {
		if tally := rulestest.Duel(t, Game, from(variant, fen), hard, hard, 1); tally.Wins != 1 {
			t.Errorf("%s: %+v", variant, tally)
		}
	}
}

func TestHardMovesAManBeforeTheCountRunsOut(t *testing.T) {
	view := viewOf(rulestest.Start(t, Game, from("english", "B:WK32:BK14,K15,K18,4")), 0)
	view.Counts = []int{79}
	if move := latest.expertMove(t.Context(), view, search.Limits{Depth: 4, Work: 10_000}, rand.New(rand.NewPCG(1, 1))); move != "4-8" {
		t.Errorf("played %s", move)
	}
}

// shuffle is a match in which each king has gone out and back, and out again.
func shuffle(t *testing.T, fen string) rules.Match {
	return rulestest.Start(t, Game, from("english", fen), "0 1-6", "1 32-27", "0 6-1", "1 27-32", "0 1-6", "1 32-27", "0 6-1")
}

func TestARepetitionIsSoughtOnlyByTheWeakerSide(t *testing.T) {
	for fen, repeats := range map[string]bool{"B:WK32:BK1,K3,K4": true, "B:WK32,K29,K30:BK1": false} {
		for seed := range uint64(4) {
			if move := hurriedHard(t, 100)(shuffle(t, fen), 1, rand.New(rand.NewPCG(seed, 1))); (move == "27-32") != repeats {
				t.Errorf("%s: played %s", fen, move)
			}
		}
	}
}

func TestTheViewHoldsWhatTheDrawRulesRemember(t *testing.T) {
	const fen = "B:WK32:BK1"
	view := viewOf(shuffle(t, fen), 1)
	if len(view.Seen) != 7 || view.Seen[0] != fen || !slices.Equal(view.Counts, []int{7}) {
		t.Errorf("seen %q, counts %v", view.Seen, view.Counts)
	}
}

func TestASeedGivesTheSameMove(t *testing.T) {
	match, bot := rulestest.Start(t, Game, nil), hurriedHard(t, 1000)
	openings := func() string {
		var moves []string
		for seed := range uint64(8) {
			moves = append(moves, bot(match, 0, rand.New(rand.NewPCG(seed, 1))))
		}
		return strings.Join(moves, " ")
	}
	if first, second := openings(), openings(); first != second {
		t.Errorf("%s, then %s", first, second)
	}
}

// The sums are of the release c291820's moves.
func TestEasyAndMediumPlayAsTheyAlwaysHave(t *testing.T) {
	for variant, want := range map[string]uint32{"russian": 0x952ed7bb, "english": 0x8acee5c6, "brazilian": 0x7fdbd457, "international": 0x22fdc00f} {
		sum := crc32.NewIEEE()
		recorded := func(level rules.Level) rulestest.Player {
			return func(match rules.Match, seat rules.Seat, rng *rand.Rand) string {
				move := rulestest.Bot(level)(match, seat, rng)
				sum.Write([]byte(move))
				return move
			}
		}
		rulestest.Duel(t, Game, from(variant, ""), recorded(rules.Medium), recorded(rules.Easy), 4)
		if sum.Sum32() != want {
			t.Errorf("%s: the moves' sum is %#x, want %#x", variant, sum.Sum32(), want)
		}
	}
}
