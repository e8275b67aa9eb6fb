package engine

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

func mustParse(tb testing.TB, v *Variant, fen string) Position {
	tb.Helper()
	p, err := v.ParseFEN(fen)
	if err != nil {
		tb.Fatalf("%s: %v", fen, err)
	}
	return p
}

func TestPerft(t *testing.T) {
	const shallow = 1_000_000
	table, err := os.ReadFile("testdata/perft.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		depth, _ := strconv.Atoi(row[3])
		want, _ := strconv.ParseUint(row[4], 10, 64)
		if want > shallow {
			continue
		}
		v := Named(row[0])
		p := mustParse(t, v, row[2])
		if got := v.Perft(p, depth); got != want {
			t.Errorf("%s %s at depth %d: %d, want %d", row[0], row[1], depth, got, want)
		}
		if v.FEN(p) != row[2] || (row[1] == "start") != (p == v.Start()) {
			t.Errorf("%s %s reads as %s", row[0], row[1], v.FEN(p))
		}
	}
}

func TestASearchAllocatesNothing(t *testing.T) {
	stack := make([]Move, 0, 1024)
	for _, v := range Variants() {
		// The count is the whole process's, and is rounded down, so several runs keep a stray allocation out of it.
		if n := testing.AllocsPerRun(5, func() { v.perft(stack, v.Start(), 6) }); n != 0 {
			t.Errorf("%s: %v allocations", v.Name, n)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	for _, v := range Variants() {
		b.Run(v.Name, func(b *testing.B) {
			var nodes uint64
			for b.Loop() {
				nodes += v.Perft(v.Start(), 8)
			}
			b.ReportMetric(float64(nodes)/1e6/b.Elapsed().Seconds(), "Mnodes/s")
		})
	}
}
