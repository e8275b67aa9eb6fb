package battleship

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/rulestest"
)

// flipped returns a placement with these squares turned from sea to ship, or back.
func flipped(placement, names string) string {
	text := []byte(placement)
	for name := range strings.FieldsSeq(names) {
		square, _ := board.Parse(name)
		text[len("place ")+square+square/side] ^= '0' ^ '1'
	}
	return string(text)
}

func TestABadFleetIsRefusedWithItsCauseAndSquares(t *testing.T) {
	for name, test := range map[string]struct{ move, code, args, at string }{
		"a shot":       {"a1", "place-first", "[command place]", ""},
		"no rows":      {"place", "row-count", "[have 0]", ""},
		"eleven rows":  {north + "/0000000000", "row-count", "[have 11]", ""},
		"short row":    {north[:len(north)-1], "bad-row", "[row 10]", "a10 b10 c10 d10 e10 f10 g10 h10 i10 j10"},
		"long row":     {north + "0", "bad-row", "[row 10]", "a10 b10 c10 d10 e10 f10 g10 h10 i10 j10"},
		"stray marks":  {strings.Replace(north, "1110110110", "1б10110112", 1), "bad-row", "[row 3]", "b3 j3"},
		"bent":         {flipped(north, "a6"), "bent-ship", "[square a5]", "a5 b5 a6"},
		"side by side": {flipped(north, "a6 b6"), "bent-ship", "[square a5]", "a5 b5 a6 b6"},
		"corners":      {flipped(north, "j5 j2"), "ships-touch", "[square j2]", "j2 i3"},
		"too long":     {flipped(north, "i1 j1"), "wrong-ships", "[length 5 want 0 have 1]", "f1 g1 h1 i1 j1"},
		"a surplus":    {flipped(north, "d1"), "wrong-ships", "[length 3 want 2 have 3]", "a1 b1 c1 f1 g1 h1 a3 b3 c3"},
		"a shortage":   {flipped(north, "j5"), "wrong-ships", "[length 1 want 4 have 3]", "d5 f5 h5"},
		"an empty sea": {flipped(north, northShips), "wrong-ships", "[length 4 want 1 have 0]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			refusal := rulestest.Refused(t, rulestest.Start(t, Game, nil), "0 "+test.move, test.code)
			if args, at := fmt.Sprint(refusal.Args), strings.Join(refusal.At, " "); args != test.args || at != test.at {
				t.Errorf("got %s at %q, want %s at %q", args, at, test.args, test.at)
			}
		})
	}
}

func TestRowsArePartedBySlashesSpacesOrLineEnds(t *testing.T) {
	for _, gap := range []string{" ", "\n", "\r\n", " / "} {
		_, played, err := rulestest.Start(t, Game, nil).Play(0, strings.ReplaceAll(north, "/", gap))
		if err != nil || played.Move != north || played.Public != "place" {
			t.Errorf("%q gives %+v, %v", gap, played, err)
		}
	}
}

// isFleet judges a canonical placement without bitboards. Ships are straight and apart exactly when
// no two of their squares meet at a corner.
func isFleet(placement string) bool {
	rows := strings.Split(strings.TrimPrefix(placement, "place "), "/")
	ship := func(x, y int) bool { return x >= 0 && x < 10 && y >= 0 && y < 10 && rows[y][x] == '1' }
	var found []int
	for y := range 10 {
		for x := range 10 {
			if ship(x, y) && (ship(x-1, y+1) || ship(x+1, y+1)) {
				return false
			}
			if ship(x, y) && !ship(x-1, y) && !ship(x, y-1) {
				length := 1
				for ship(x+length, y) && ship(x+1, y) || ship(x, y+length) && ship(x, y+1) {
					length++
				}
				found = append(found, length)
			}
		}
	}
	slices.Sort(found)
	return slices.Equal(found, []int{1, 1, 1, 1, 2, 2, 2, 3, 3, 4})
}

func TestFleetsAgainstAnIndependentJudge(t *testing.T) {
	rng, match := rand.New(rand.NewPCG(1, 2)), rulestest.Start(t, Game, nil)
	verdicts := map[bool]int{}
	for range 100 {
		ships := randomFleet(rng)
		placement, names := formatPlacement(ships), ships.names()
		if !isFleet(placement) {
			t.Fatalf("drew %s", placement)
		}
		for range 50 {
			move := flipped(placement, names[rng.IntN(len(names))]+" "+board.Name(rng.IntN(squares)))
			if _, _, err := match.Play(0, move); (err == nil) != isFleet(move) {
				t.Fatalf("%s gives %v", move, err)
			}
			verdicts[isFleet(move)]++
		}
	}
	if verdicts[true] < 100 || verdicts[false] < 100 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}

func TestOneTryInAbout3900MakesAFleet(t *testing.T) {
	const (
		fleets = 1_855_545_978_831_780
		drops  = 140 * 160 * 160 * 180 * 180 * 180 * 100 * 100 * 100 * 100
		orders = 2 * 6 * 24 // in which ships of equal length make the same fleet
		tries  = 4_000_000
		want   = float64(tries) * fleets * orders / drops
	)
	rng, accepted := rand.New(rand.NewPCG(3, 4)), 0.0
	for range tries {
		if _, ok := tryFleet(rng); ok {
			accepted++
		}
	}
	t.Logf("1 in %.0f, against 1 in %.0f in theory", tries/accepted, tries/want)
	if math.Abs(accepted-want) > 3*math.Sqrt(want) {
		t.Errorf("%.0f of %d tries made a fleet, want about %.0f", accepted, tries, want)
	}
}

func BenchmarkRandomFleet(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 6))
	for b.Loop() {
		randomFleet(rng)
	}
}

func FuzzPlacement(f *testing.F) {
	for _, seed := range []string{north, strings.ToUpper(south), flipped(north, "a6"), flipped(north, "j5 j2"), "place /", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, move string) {
		ships, err := parsePlacement(move)
		if err != nil {
			return
		}
		canonical := formatPlacement(ships)
		if again, err := parsePlacement(canonical); err != nil || again != ships {
			t.Errorf("%q is written %q, which reads otherwise (error %v)", move, canonical, err)
		}
		if err := checkFleet(ships); (err == nil) != isFleet(canonical) {
			t.Errorf("%s gives %v", canonical, err)
		}
	})
}

func TestAnAreaGrowsAsFarAsTheEdge(t *testing.T) {
	for square := range squares {
		for _, way := range allRound {
			want := area{}.with(square)
			if next, ok := board.Step(square, way.right, way.down); ok {
				want = want.with(next)
			}
			if got := (area{}).with(square).grown([]step{way}); got != want {
				t.Errorf("%s grown by %v is %v, want %v", board.Name(square), way, got, want)
			}
		}
	}
}

func TestARowsDigitsMayBeParted(t *testing.T) {
	for _, gap := range []string{" ", ",", ", ", "\t", ";"} {
		for _, rowGap := range []string{"/", "\n", gap} {
			var rows []string
			for row := range strings.SplitSeq(strings.TrimPrefix(north, "place "), "/") {
				rows = append(rows, strings.Join(strings.Split(row, ""), gap))
			}
			if _, played, err := rulestest.Start(t, Game, nil).Play(0, "place "+strings.Join(rows, rowGap)); err != nil || played.Move != north {
				t.Errorf("%q and %q give %+v, %v", gap, rowGap, played, err)
			}
		}
	}
}
