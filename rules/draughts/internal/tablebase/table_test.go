package tablebase

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

func TestKnownEndings(t *testing.T) {
	for _, c := range []struct {
		variant *engine.Variant
		fen     string
		want    string
	}{
		{engine.English, "B:WK32:BK1,K4", "won"},
		{engine.English, "W:WK32:BK1,K4", "lost"},
		{engine.English, "B:WK32:BK1", "drawn"},
		{engine.International, "W:WK47,K48:BK5", "drawn"},
		{engine.International, "B:WK46:BK5", "lost"}, // it must stay on the long diagonal
		{engine.Russian, "W:Wa1:Bb2", "won"},
		{engine.Russian, "W:WKa1,Kc1,Ke1:BKb8", "won"},
		{engine.Russian, "B:WKb8,Kc1,Ke1:BKh8", "drawn"}, // the lone king has the long diagonal
	} {
		p, err := c.variant.ParseFEN(c.fen)
		if err != nil {
			t.Fatal(err)
		}
		got := "drawn"
		if plies, decisive := Stored(c.variant).Probe(p); decisive {
			got = [2]string{"lost", "won"}[plies%2]
		}
		if got != c.want {
			t.Errorf("%s %s is %s, want %s", c.variant.Name, c.fen, got, c.want)
		}
	}
}

// worth orders results for the side to move: the quickest win first, and the quickest loss last.
func worth(plies int, decisive bool) int {
	switch {
	case !decisive:
		return 0
	case plies%2 == 1:
		return 1000 - plies
	default:
		return plies - 1000
	}
}

func TestEachResultIsThatOfTheBestMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, v := range engine.Variants() {
		table := Stored(v)
		all := table.positions()
		for range 20_000 {
			p := all[rng.IntN(len(all))]
			if rng.IntN(2) == 0 {
				p = v.Turned(p)
			}
			best := worth(0, true)
			for _, move := range v.AppendMoves(nil, p) {
				plies, decisive := table.Probe(p.Play(move))
				best = max(best, worth(plies+1, decisive))
			}
			if got := worth(table.Probe(p)); got != best {
				t.Fatalf("%s %s is worth %d, and its best move %d", v.Name, v.FEN(p), got, best)
			}
		}
	}
}

func TestTheStoredTableIsTheSolvedOne(t *testing.T) {
	if !bytes.Equal(Solve(engine.English).Results, Stored(engine.English).Results) {
		t.Error("they differ: run go run ./train endings in rules/draughts/internal")
	}
}
