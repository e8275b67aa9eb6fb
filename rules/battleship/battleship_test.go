package battleship

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

// The fleet north lies in rows 1, 3 and 5, and south is its mirror image.
const (
	north      = "place 1111011100/0000000000/1110110110/0000000000/1101010101/0000000000/0000000000/0000000000/0000000000/0000000000"
	south      = "place 0000000000/0000000000/0000000000/0000000000/0000000000/1101010101/0000000000/1110110110/0000000000/1111011100"
	northShips = "a1 b1 c1 d1 f1 g1 h1 a3 b3 c3 e3 f3 h3 i3 a5 b5 d5 f5 h5 j5"
	southShips = "a10 b10 c10 d10 f10 g10 h10 a8 b8 c8 e8 f8 h8 i8 a6 b6 d6 f6 h6 j6"
)

// volley returns a seat's shots at these squares, as lines.
func volley(seat, targets string) (lines []string) {
	for target := range strings.FieldsSeq(targets) {
		lines = append(lines, seat+" "+target)
	}
	return lines
}

// missesOfNorth returns up to 80 squares where north has no ship.
func missesOfNorth(n int) string {
	var misses []string
	for square := range squares {
		if name := board.Name(square); !slices.Contains(strings.Fields(northShips), name) {
			misses = append(misses, name)
		}
	}
	return strings.Join(misses[:n], " ")
}

// oneWay plays these shots at a fleet.
func oneWay(tb testing.TB, option, value, placement, targets string) rules.Match {
	tb.Helper()
	options := rules.Options{"mode": rules.OneWay, option: value}
	return rulestest.Start(tb, Game, options, append([]string{"0 " + placement}, volley("1", targets)...)...)
}

func firstSea(match rules.Match, viewer rules.Seat) Sea {
	return match.View(viewer).(View).Sides[0].Puzzle
}

func wantStatus(t *testing.T, match rules.Match, want rules.Status) {
	t.Helper()
	if got := match.Status(); !reflect.DeepEqual(got, want) {
		t.Errorf("%v to act and outcome %v, want %v and %v", got.ToAct.List(), got.Outcome, want.ToAct.List(), want.Outcome)
	}
}

// twin moves one square of a fleet. Half of the time it goes next to another ship, so that two
// ships trade lengths and the same hits sink a ship in one world only.
func twin(_ rules.Options, secret string, rng *rand.Rand) string {
	ships, _ := parsePlacement(secret)
	from, beside := slices.Collect(ships.all()), rng.IntN(2) == 0
	for range 10_000 {
		rest, to := ships.without(area{}.with(from[rng.IntN(len(from))])), rng.IntN(squares)
		if ships.has(to) || beside && !rest.grown(edgewise).has(to) {
			continue
		}
		if err := checkFleet(rest.with(to)); err == nil {
			return formatPlacement(rest.with(to))
		}
	}
	return secret
}

func TestSuite(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{
		Game: Game,
		Variants: []rules.Options{
			{"answers": "hit", "again": "yes", "shots": "50"},
			{"mode": "one-way", "shots": "60"},
			{"mode": "one-way", "shots": "70", "again": "yes"},
			{"mode": "one-way", "shots": "80", "answers": "hit"},
		},
		Twin: twin,
		Scripts: []rulestest.Script{
			{
				Options: rules.Options{"again": "yes"},
				Lines: slices.Concat([]string{
					"1 " + south, "1 a1", "0 a1", "0 " + strings.Replace(north, "0000000000", "1000000000", 1), "0 " + north,
					"1 a1", "0 j6", "0 J6", "0 k1", "0 a1",
				}, volley("1", northShips)),
			},
			{
				Options: rules.Options{"mode": "one-way", "answers": "hit", "shots": "50"},
				Lines:   slices.Concat([]string{"0 " + north, "1 j10"}, volley("1", northShips)),
			},
		},
	})
}

func TestAnswers(t *testing.T) {
	for answers, want := range map[string]string{
		"sunk": "miss hit hit hit sunk hit hit sunk hit hit sunk hit sunk hit sunk hit sunk sunk sunk sunk won",
		"hit":  "miss " + strings.Repeat("hit ", 19) + "won",
	} {
		match := oneWay(t, "answers", answers, north, "")
		var got []string
		for target := range strings.FieldsSeq("e1 " + northShips) {
			next, played, err := match.Play(1, target)
			if err != nil {
				t.Fatal(err)
			}
			match, got = next, append(got, played.Answer)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("answers=%s gives %v, want %s", answers, got, want)
		}
	}
}

func TestTheViewOfASea(t *testing.T) {
	match := oneWay(t, "shots", "50", north, "a1 j4 j5")
	want := Sea{
		Settings: Settings{Mode: "one-way", Answers: "sunk", Shots: 50},
		Lengths:  []int{4, 3, 3, 2, 2, 2, 1, 1, 1, 1},
		Rows: []string{
			"x.........", "..........", "..........", ".........o", ".........X",
			"..........", "..........", "..........", "..........", "..........",
		},
		Last:  Shot{"j5", "sunk"},
		Fired: 3, ShotsLeft: new(47), HitsLeft: 18,
		Sunk:  []Ship{{"j5"}},
		Clear: []string{"i4", "i5", "i6", "j6"},
	}
	ships := []Ship{
		{"a1", "b1", "c1", "d1"}, {"f1", "g1", "h1"}, {"a3", "b3", "c3"},
		{"e3", "f3"}, {"h3", "i3"}, {"a5", "b5"}, {"d5"}, {"f5"}, {"h5"}, {"j5"},
	}
	for viewer, fleet := range map[rules.Seat][]Ship{0: ships, 1: nil, rules.Spectator: nil, rules.Hindsight: ships} {
		want.Fleet = fleet
		if got := firstSea(match, viewer); !reflect.DeepEqual(got, want) {
			t.Errorf("viewer %v sees\n%+v, want\n%+v", viewer, got, want)
		}
	}
}

func TestAnswersHitHidesASinking(t *testing.T) {
	// Here a5 is a ship by itself, and in north it is half of one.
	traded := strings.Replace(north, "1101010101", "1011010101", 1)
	for answers, wantAlike := range map[string]bool{"hit": true, "sunk": false} {
		afloat, down := oneWay(t, "answers", answers, north, "a6 a5"), oneWay(t, "answers", answers, traded, "a6 a5")
		for _, viewer := range []rules.Seat{1, rules.Spectator} {
			if a, b := afloat.View(viewer), down.View(viewer); reflect.DeepEqual(a, b) != wantAlike {
				t.Errorf("answers=%s: alike should be %t for viewer %v:\n%+v\n%+v", answers, wantAlike, viewer, a, b)
			}
		}
	}
}

func TestWhoShootsNext(t *testing.T) {
	for _, test := range []struct {
		again, answers string
		shots          []string
		next           rules.Seat
	}{
		{"no", "sunk", nil, 0},
		{"no", "sunk", []string{"0 a1"}, 1},
		{"no", "sunk", []string{"0 a10"}, 1},
		{"no", "sunk", []string{"0 j6", "1 j5"}, 0},
		{"yes", "sunk", []string{"0 a1"}, 1},
		{"yes", "sunk", []string{"0 a10"}, 0},
		{"yes", "sunk", []string{"0 j6"}, 0},
		{"yes", "hit", []string{"0 j6"}, 0},
		{"yes", "sunk", []string{"0 j6", "0 a1", "1 a1"}, 1},
		{"yes", "sunk", []string{"0 a1", "1 a1", "1 a2"}, 0},
	} {
		t.Run(test.again+" "+test.answers+" "+strings.Join(test.shots, ","), func(t *testing.T) {
			options := rules.Options{"again": test.again, "answers": test.answers}
			lines := append([]string{"0 " + north, "1 " + south}, test.shots...)
			wantStatus(t, rulestest.Start(t, Game, options, lines...), rules.Turn(test.next))
		})
	}
}

// duel has seat 0 and seat 1 shoot at their targets in turn.
func duel(t *testing.T, options rules.Options, fleet1, targets0, targets1 string) rules.Match {
	t.Helper()
	lines, replies := []string{"0 " + north, "1 " + fleet1}, volley("1", targets1)
	for i, shot := range volley("0", targets0) {
		lines = append(lines, shot)
		if i < len(replies) {
			lines = append(lines, replies[i])
		}
	}
	return rulestest.Start(t, Game, options, lines...)
}

func TestTheFirstToHitEverySquareWins(t *testing.T) {
	allButOne := strings.TrimSuffix(northShips, " j5")
	wantStatus(t, duel(t, nil, south, southShips, allButOne), rules.Over(0, "solved"))
	wantStatus(t, duel(t, nil, south, "a1 "+strings.TrimSuffix(southShips, " j6"), northShips), rules.Over(1, "solved"))
}

func TestShotsRunOutOneWay(t *testing.T) {
	wantStatus(t, oneWay(t, "shots", "50", north, missesOfNorth(49)), rules.Turn(1))
	wantStatus(t, oneWay(t, "shots", "50", north, missesOfNorth(30)+" "+northShips), rules.Over(1, "solved"))
	wantStatus(t, oneWay(t, "shots", "unlimited", north, missesOfNorth(80)+" "+northShips), rules.Over(1, "solved"))

	spent := oneWay(t, "shots", "50", north, missesOfNorth(50))
	wantStatus(t, spent, rules.Over(0, "unsolved"))
	if sea := firstSea(spent, rules.Spectator); len(sea.Fleet) != 10 || *sea.ShotsLeft != 0 {
		t.Errorf("at the end a spectator sees %d ships and %d shots left", len(sea.Fleet), *sea.ShotsLeft)
	}
}

func TestShotsHaveNoLimitTwoWay(t *testing.T) {
	match := duel(t, rules.Options{"shots": "50"}, north, missesOfNorth(50), missesOfNorth(50))
	wantStatus(t, match, rules.Turn(0))
	if sea := firstSea(match, 1); sea.ShotsLeft != nil || sea.Settings.Shots != 0 {
		t.Errorf("the view shows a limit: %+v", sea)
	}
}

func FuzzShot(f *testing.F) {
	for _, seed := range []string{"a1", " J10 ", "e5", "k1", "a11", "a0", "a+1", "", north} {
		f.Add(seed)
	}
	match := oneWay(f, "answers", "sunk", north, "e5")
	f.Fuzz(func(t *testing.T, move string) {
		next, played, err := match.Play(1, move)
		if err != nil {
			return
		}
		if ship := slices.Contains(strings.Fields(northShips), played.Move); ship == (played.Answer == miss) {
			t.Errorf("%q is answered %s", move, played.Answer)
		}
		if sea := firstSea(next, 1); sea.Fired != 2 || sea.Last.Square != played.Move {
			t.Errorf("%q leaves %+v", move, sea)
		}
		rulestest.Refused(t, next, "1 "+played.Move, "already-shot")
	})
}
