package draughts

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func from(variant, fen string) rules.Options { return rules.Options{"variant": variant, "fen": fen} }

func viewOf(match rules.Match, seat rules.Seat) View { return match.View(seat).(View) }

func mover(match rules.Match) rules.Seat {
	if match.Status().ToAct[1] {
		return 1
	}
	return 0
}

func TestSuite(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{
		Game:     Game,
		Variants: []rules.Options{{"variant": "english"}, {"variant": "brazilian"}, {"variant": "international"}},
		Scripts: []rulestest.Script{
			{Options: from("russian", "W:Wa1,c3:Bb6,e5"), Lines: []string{
				"1 e5-d4", "0 c3-c4", "0 C3 D4", "1 b6-a5", "1 e5:c3", "0 a1-b2", "1 c3a1",
			}},
			{Options: from("english", "W:W23:B3,10,11,18,19"), Lines: []string{"1 23x7", "1 23x14", "1 23x14x7", "0 11-15", "0 3x10"}},
		},
	})
}

func TestKnownPositions(t *testing.T) {
	text, err := os.ReadFile("testdata/positions.json")
	if err != nil {
		t.Fatal(err)
	}
	var positions []struct {
		Variant, Name, FEN string
		Legal              []string
		Distinct           int
		After              map[string]string
	}
	if err := json.Unmarshal(text, &positions); err != nil {
		t.Fatal(err)
	}
	for _, want := range positions {
		t.Run(want.Variant+"/"+want.Name, func(t *testing.T) {
			match := rulestest.Start(t, Game, from(want.Variant, want.FEN))
			view := viewOf(match, mover(match))
			routes := slices.Clone(view.Legal)
			if view.Routes != nil {
				routes = nil
				for _, route := range view.Routes {
					routes = append(routes, strings.Join(route.Path, "x"))
				}
			}
			if slices.Sort(routes); !slices.Equal(routes, want.Legal) || len(view.Legal) != want.Distinct {
				t.Errorf("moves %v by routes %v, want %d by %v", view.Legal, routes, want.Distinct, want.Legal)
			}
			loser := slices.Index(new(LayoutOf(want.Variant)).Colours[:], want.FEN[:1])
			if got := match.Status().Outcome; want.Distinct == 0 && *got != (rules.Outcome{Winner: rules.Seat(1 - loser), Reason: "blocked"}) {
				t.Errorf("outcome %+v", got)
			}
			for move, fen := range want.After {
				next, played, err := match.Play(mover(match), move)
				if got := viewOf(next, 0).FEN; err != nil || got != fen || !slices.Contains(view.Legal, played.Move) {
					t.Errorf("%s is played as %q and gives %s, %v; want %s", move, played.Move, got, err, fen)
				}
			}
		})
	}
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		options rules.Options
		want    string
		forms   []string
	}{
		{nil, "c3-d4", []string{"C3 D4", "c3d4", "c3 - d4", "22-18", "c3–d4"}},
		{from("russian", "W:Wc3:Bd4,f6"), "c3xe5xg7", []string{"c3:e5:g7", "C3XE5XG7", "c3:g7", "c3-g7", "22x8", "c3×g7", "c3хg7"}},
		{from("russian", "W:WKa1:Bb2,d4,g5"), "a1xc3xf6xh4", []string{"a1xf6xh4", "a1 h4"}},
		{from("english", ""), "11-15", []string{"11 15", "f6-e5"}},
		{from("international", ""), "31-26", []string{"31-26", "b4-a5"}},
	} {
		for _, form := range c.forms {
			_, played, err := rulestest.Start(t, Game, c.options).Play(0, form)
			if err != nil || played.Move != c.want || !played.Reversible {
				t.Errorf("%q gives %+v, %v; want %s", form, played, err, c.want)
			}
		}
	}
}

func TestRefusalsPointAtTheCause(t *testing.T) {
	for _, c := range []struct{ variant, fen, line, code, args, at string }{
		{"russian", "", "0 c3-c4", "bad-move", "example c3-b4", ""},
		{"russian", "", "0 b6-a5", "not-your-piece", "square b6", "b6"},
		{"russian", "", "0 c3-e5", "cannot-go", "from c3 to e5", "e5 c3"},
		{"russian", "W:Wa3,g1:Bb4,d6", "0 g1-h2", "must-capture", "move a3xc5xe7", "a3"},
		{"russian", "W:Wa3,g1:Bb4,d6", "0 a3xc5", "finish-capture", "move a3xc5xe7", "d6"},
		{"russian", "W:WKa1:Bc3,g5", "0 a1xd4", "finish-capture", "move a1xf6xh4", "g5"},
		{"brazilian", "W:Wa3,g1:Bb4,d6,f2", "0 g1xe3", "take-most", "n 2 move a3xc5xe7", "a3"},
		{"english", "W:W23:B10,11,18,19", "1 23x7", "which-capture", "moves 23x14x7, 23x16x7", "10 11 18 19"},
	} {
		refusal := rulestest.Refused(t, rulestest.Start(t, Game, from(c.variant, c.fen)), c.line, c.code)
		if args, at := strings.TrimSpace(fmt.Sprintln(refusal.Args...)), strings.Join(refusal.At, " "); args != c.args || at != c.at {
			t.Errorf("%s: %q at %q, want %q at %q", c.line, args, at, c.args, c.at)
		}
	}
}

func TestPositionsAsPeopleWriteThem(t *testing.T) {
	const want = "B:WK5,31,32,33:B1,K46"
	for _, fen := range []string{
		want, "b:w31-33,k5:b1,k46", `[FEN "B:B1,K46:W31,32,33,K5."]`, " B : W K5, 31 - 33, : B 01, Ka1 ", want + ":H0:F12",
	} {
		if got := viewOf(rulestest.Start(t, Game, from("international", fen)), 0).FEN; got != want {
			t.Errorf("%q reads as %s", fen, got)
		}
	}
}

func TestImpossiblePositionsAreRefused(t *testing.T) {
	for fen, code := range map[string]string{
		"rnbqkbnr/8 w": "fen-form", "W:Wa1": "fen-form", "W:Wa1:Wc3": "fen-form", "X:Wa1:Bh8": "fen-form",
		"W:Wa2:Bh8": "fen-square", "W:W33:B1": "fen-square", "W:W2 1:B1": "fen-square", "W:W30-21:B1": "fen-square",
		"W:Wc3:B22": "fen-twice", "W:Wb8:Bh6": "fen-uncrowned", "W:Wc3:Ba1": "fen-uncrowned",
		"W:W20-32:B1": "fen-too-many", "W:Wa1:B": "fen-no-opponent", "W:W:B": "fen-no-opponent",
	} {
		_, _, err := Game.Start(from("russian", fen))
		if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || refusal.Code != code || !slices.Equal(refusal.At, []string{"fen"}) {
			t.Errorf("%q: %v, want %s", fen, err, code)
		}
	}
}

func TestAPieceKeepsItsIdentity(t *testing.T) {
	match := rulestest.Start(t, Game, from("russian", "W:Wb6:Bc7,g5,a3"), "0 b6xh4", "1 a3-b2")
	want := []Piece{{1, "B", "c7", false, true}, {2, "W", "h4", true, false}, {3, "B", "g5", false, true}, {4, "B", "b2", false, false}}
	if got := viewOf(match, rules.Spectator).Pieces; !slices.Equal(got, want) {
		t.Errorf("pieces %v, want %v", got, want)
	}
}

func FuzzPosition(f *testing.F) {
	f.Add(uint8(0), "W:WKa1:Bc3,d2,f2,f4", "a1:g1")
	f.Add(uint8(1), `[FEN "W:W23:B10-11,18,19."]`, "23x14")
	f.Add(uint8(3), "B:W6,9,10,11,20,K31:BK17,K24", "17 26")
	f.Fuzz(func(t *testing.T, variant uint8, fen, move string) {
		name := variantNames()[variant%4]
		match, _, err := Game.Start(from(name, fen))
		if err != nil {
			return
		}
		_, _, _ = match.Play(mover(match), move)
		view := viewOf(match, mover(match))
		if again := viewOf(rulestest.Start(t, Game, from(name, view.FEN)), 0).FEN; again != view.FEN {
			t.Errorf("%s reads back as %s", view.FEN, again)
		}
		for _, legal := range view.Legal {
			if _, played, err := match.Play(mover(match), legal); err != nil || played.Move != legal {
				t.Errorf("%s is played as %q, %v", legal, played.Move, err)
			}
		}
	})
}

func FuzzMove(f *testing.F) {
	for _, move := range []string{"e3:e3", "e3xg5xe7xc5xe3", "e3 c5", "23-14", "a1b2"} {
		f.Add(move)
	}
	match := rulestest.Start(f, Game, from("russian", "W:We3,Ka1:Bd4,d6,f4,f6"))
	legal := viewOf(match, 0).Legal
	f.Fuzz(func(t *testing.T, move string) {
		_, played, err := match.Play(0, move)
		if _, refused := errors.AsType[*rules.Refusal](err); !refused && !slices.Contains(legal, played.Move) {
			t.Errorf("%q is played as %q, %v", move, played.Move, err)
		}
	})
}
