package region

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

// hundred has the areas 10, 30, 4, 20, 6, 28 and 2. Its five largest are B, F, D, A and E.
const hundred = "set Rect,2,5 / Rect,5,6 / Rect,2,2 / Rect,4,5 / Triangle,3,4,5 / Rect,7,4 / Rect,1,2"

// twin lengthens one figure's last length by far less than a step of the drawing.
func twin(_ rules.Options, secret string, rng *rand.Rand) string {
	figures := strings.Split(secret, " / ")
	i := rng.IntN(len(figures))
	if last := figures[i][strings.LastIndex(figures[i], ","):]; !strings.Contains(last, ".") {
		figures[i] += "."
	}
	figures[i] += "00001"
	return strings.Join(figures, " / ")
}

// disclosed is each figure's box and apex in hundredths, fiftieths or twenty-fifths, which are
// the steps that the bot's regions are drawn in. It works them out by trigonometry.
func disclosed(_ rules.Options, secret rulestest.Move, _ []rulestest.Move) string {
	var lengths []float64
	for line := range strings.SplitSeq(strings.TrimPrefix(secret.Move, "set "), " / ") {
		var a, b, c float64
		kind, numbers, _ := strings.Cut(line, ",")
		_, _ = fmt.Sscanf(numbers+",0,0", "%f,%f,%f", &a, &b, &c)
		switch kind {
		case "Circle":
			lengths = append(lengths, 2*a)
		case "Rect":
			lengths = append(lengths, a, b)
		default:
			base, left := max(a, b, c), min(a, b, c)
			right := a + b + c - base - left
			angle := math.Acos((base*base + left*left - right*right) / (2 * base * left))
			lengths = append(lengths, base, left*math.Sin(angle), left*math.Cos(angle))
		}
	}
	var out strings.Builder
	for _, length := range lengths {
		fmt.Fprintln(&out, math.Round(length*25), math.Round(length*50), math.Round(length*100), length > 5, length > 10)
	}
	return out.String()
}

func TestSuite(t *testing.T) {
	const six = "set Circle,1 / Circle,2 / Rect,3,3 / Triangle,3,4,5 / Rect,5,4 / Rect,2,1"
	rulestest.Run(t, rulestest.Suite{
		Game:      Game,
		Variants:  []rules.Options{{"mode": "two-way"}, {"par": "40"}, {"par": "90"}},
		Twin:      twin,
		Disclosed: disclosed,
		Scripts: []rulestest.Script{
			{Lines: []string{
				"0 set Circle,2", "0 " + six + " / Rect,4,5", "0 " + six, "1 rank E,B,C,D,A", "1 total 40", "1 total 60,5",
				"1 total 52", "1 total 53", "1 rank E,B,C,D,D", "1 rank e c b d f",
			}},
			{
				Options: rules.Options{"mode": "two-way"},
				Lines:   []string{"1 " + six, "1 total 9", "0 " + hundred, "1 total 90", "0 total 50", "1 rank BFDAE", "0 rank EBCDA"},
			},
		},
	})
}

func TestRegionsThatDifferBelowAStepLookTheSame(t *testing.T) {
	view := func(set string) any { return rulestest.Start(t, Game, nil, "0 "+set).View(1) }
	if !reflect.DeepEqual(view(hundred), view(strings.Replace(hundred, "Rect,5,6", "Rect,5.009,5.991", 1))) {
		t.Error("the guesser can tell lengths that round alike")
	}
	if reflect.DeepEqual(view(hundred), view(strings.Replace(hundred, "Rect,5,6", "Rect,5.1,6", 1))) {
		t.Error("a tenth does not show in the drawing")
	}
}

func TestAnswersAndPoints(t *testing.T) {
	for _, test := range []struct{ total, answer, rank, points string }{
		{"100", Close, "B,F,D,A,E", "100"},
		{"102", Close, "B,F,D,A,E", "95"},
		{"98", Close, "F,B,D,A,E", "85"},
		{"102.01", Lower, "B,F,D,A,C", "85"},
		{"97,99", Higher, "E,B,F,D,A", "70"},
		{"99", Close, "C,G,B,F,D", "63"},   // 47.5 rounds up
		{"100.2", Close, "CGBFD", "65"},    // and so does 49.5
		{"110", Lower, "g c d a e", "55"},  // 25 and three in place
		{"80", Higher, "B,F,D,A,E", "50"},  // nothing for an error of a fifth
		{"9000", Lower, "C,G,B,F,D", "15"}, // and never less
	} {
		match, total, err := rulestest.Start(t, Game, nil, "0 "+hundred).Play(1, "total "+test.total)
		if err != nil {
			t.Fatal(err)
		}
		if _, rank, err := match.Play(1, "rank "+test.rank); total.Answer != test.answer || rank.Answer != test.points {
			t.Errorf("%+v: got %s and %s points (error %v)", test, total.Answer, rank.Answer, err)
		}
	}
}

func TestVerdicts(t *testing.T) {
	attempt := func(seat, total string) string { return seat + " total " + total + ";" + seat + " rank BFDAE" }
	for _, test := range []struct {
		mode, lines string
		want        rules.Status
	}{
		{"one-way", attempt("1", "116"), rules.Over(1, "solved")}, // par exactly
		{"one-way", attempt("1", "116.4"), rules.Over(0, "unsolved")},
		{"one-way", "1 total 103;" + attempt("1", "150"), rules.Over(0, "unsolved")}, // the last total counts
		{"two-way", attempt("1", "100"), rules.Turn(0)},
		{"two-way", attempt("1", "150") + ";" + attempt("0", "100"), rules.Over(0, "better")},
		{"two-way", attempt("1", "119") + ";" + attempt("0", "150"), rules.Over(1, "better")},
		{"two-way", attempt("1", "90") + ";" + attempt("0", "110"), rules.Over(rules.Nobody, "tie")},
	} {
		lines := "0 " + hundred + ";"
		if test.mode == rules.TwoWay {
			lines += "1 " + hundred + ";"
		}
		got := rulestest.Start(t, Game, rules.Options{"mode": test.mode}, strings.Split(lines+test.lines, ";")...).Status()
		if !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: %v to act and outcome %v", test.lines, got.ToAct.List(), got.Outcome)
		}
	}
}

func TestUnfairRegionsAreRefused(t *testing.T) {
	unset := rulestest.Start(t, Game, nil)
	for more, want := range map[string]struct{ code, at string }{
		strings.Repeat("Rect,1,1 /", 14): {"region-size", ""},
		"Triangle,1,2,3":                 {"figure-no-triangle", "H"},
		"Circle,10.1 / Rect,21,3":        {"too-large", "H I"},
		"Circle,0.04":                    {"too-small", "H"},
		"Rect,0.3,3.1":                   {"too-thin", "H"},
		"Triangle,4,2.03,2.03":           {"too-thin", "H"},
		"Rect,5,6.29":                    {"too-alike", "B H"},
		"Rect,2,1.91":                    {"too-alike", "C H"}, // the sixth and the seventh
		"Circle,10 / Circle,9.7 / Circle,9.4 / Circle,9.1 / Circle,8.8 / Circle,8.5 / Circle,8.2 / Circle,8": {"too-spread", "H I J K L"},
	} {
		if at := strings.Join(rulestest.Refused(t, unset, "0 "+hundred+" / "+more, want.code).At, " "); at != want.at {
			t.Errorf("%s points at %q, want %q", more, at, want.at)
		}
	}
}

func TestTheLimitsThemselvesAreFair(t *testing.T) {
	for _, more := range []string{"Rect,0.3,3", "Rect,5,6.3", "Circle,10", "Circle,0.05", strings.Repeat("Rect,1,2\n", 13)} {
		rulestest.Start(t, Game, nil, "0 "+hundred+" / "+more)
	}
}

func TestBadGuessesAreRefused(t *testing.T) {
	open := rulestest.Start(t, Game, nil, "0 "+hundred, "1 total 1")
	for code, moves := range map[string][]string{
		"total-or-rank": {"100", "totals 100", hundred},
		"bad-total":     {"total", "total 0", "total -5", "total 1e2", "total NaN", "total 1,000.5", "total 1000000"},
		"bad-letter":    {"rank A,B,C,D,H", "rank А,В,С,D,E"},
		"ranked-twice":  {"rank A,B,C,D,a"},
		"rank-five":     {"rank", "rank A,B,C,D", "rank ABCDEF"},
	} {
		for _, move := range moves {
			rulestest.Refused(t, open, "1 "+move, code)
		}
	}
	rulestest.Refused(t, rulestest.Start(t, Game, nil, "0 "+hundred, "1 total 1", "1 total 2", "1 total 3"), "1 total 4", "no-more-totals")
}

func TestRandomRegionsAreFair(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		figures := randomRegion(rng)
		if err := check(figures); err != nil {
			t.Fatalf("%s: %v", setMove(figures), err)
		}
	}
}

// FuzzPlay expects whatever is accepted to replay from its canonical text, and to be drawn beside a
// unit square that can be seen.
func FuzzPlay(f *testing.F) {
	f.Add(hundred, "total 99,5", "rank b f d a e")
	f.Add(hundred+"\ncircle;0,5", "TOTAL .5", "rank ABCDH")
	f.Fuzz(func(t *testing.T, set, total, rank string) {
		match := rulestest.Start(t, Game, nil)
		for i, move := range []string{set, total, rank} {
			seat := rules.Seat(min(i, 1))
			next, played, err := match.Play(seat, move)
			if err != nil {
				return
			}
			again, replayed, err := match.Play(seat, played.Move)
			if err != nil || replayed != played || !reflect.DeepEqual(again.View(0), next.View(0)) {
				t.Fatalf("%q was played as %+v, which replays as %+v, %v", move, played, replayed, err)
			}
			match = next
			board := match.View(1).(View).Task(1).Puzzle
			if d := board.Drawing; d.Side != 1 || d.Width > 60*d.Square.Box.Width || board.Points < 0 || board.Points > 100 {
				t.Fatalf("%q gives %+v and %d points", move, d, board.Points)
			}
		}
	})
}
