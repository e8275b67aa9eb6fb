package pdn_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/pdn"
)

func ExampleWrite() {
	text, _ := pdn.Write(pdn.Game{
		Players: [2]string{"Ana", "Boris"},
		Options: rules.Options{"variant": "russian"},
		Moves:   []string{"c3-d4", "f6-e5", "d4xf6", "g7xe5"},
		Outcome: &rules.Outcome{Winner: 1, Reason: "resigned"},
	})
	fmt.Printf("%s", text)
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Ana"]
	// [Black "Boris"]
	// [Result "0-1"]
	// [GameType "25"]
	//
	// 1. c3-d4 f6-e5 2. d4:f6 g7:e5 *
}

// roundTrip checks that a game is read as it was written, and returns the text.
func roundTrip(t *testing.T, game pdn.Game) string {
	t.Helper()
	text, err := pdn.Write(game)
	if err != nil {
		t.Fatalf("%+v: %v", game, err)
	}
	back := readOne(t, string(text))
	if !reflect.DeepEqual(back.Game, game) || back.Inferred || back.Guessed != nil {
		t.Errorf("wrote %+v as\n%s\nand read %+v", game, text, back)
	}
	return string(text)
}

func TestEachVariantHasItsConventions(t *testing.T) {
	for _, c := range []struct {
		variant, fen, moves string
		outcome             *rules.Outcome
		want                []string
	}{
		{"international", "", "32-28", &rules.Outcome{Winner: 0}, []string{`[Result "2-0"]`, `[GameType "20"]`}},
		{"international", "", "", &rules.Outcome{Winner: rules.Nobody}, []string{`[Result "1-1"]`, "]\n\n*\n"}},
		{"english", "", "11-15", &rules.Outcome{Winner: 0}, []string{`[Black "first"]`, `[Result "1-0"]`, `[GameType "21"]`, "1. 11-15 *"}},
		{"english", "W:W23:B10,11,18,19", "23x16x7 18-22", nil, []string{`[Result "*"]`, `[FEN "W:W23:B10,11,18,19"]`, "1... 23x16x7 2. 18-22"}},
		// Where the king flies straight on, its path names the square right behind the victim.
		{"russian", "W:WKf8:BKc7,Kd2,Ke7,Kf2,Kf4", "f8xb4xe1xg3xd6xb8", nil, []string{"1. f8:b4:e1:g3:e5:b8 *"}},
		{"brazilian", "W:Wc3:Bd4,f6", "c3xe5xg7", &rules.Outcome{Winner: rules.Nobody}, []string{`[Result "1/2-1/2"]`, `[GameType "26"]`, "1. c3xg7 *"}},
	} {
		game := pdn.Game{Players: [2]string{"first", "second"}, Options: rules.Options{"variant": c.variant, "fen": c.fen}}
		game.Moves, game.Outcome = strings.Fields(c.moves), c.outcome
		text, err := pdn.Write(game)
		for _, want := range c.want {
			if !bytes.Contains(text, []byte(want)) {
				t.Errorf("no %q in\n%s%v", want, text, err)
			}
		}
	}
}

func TestNamesStayInsideTheirTags(t *testing.T) {
	game := pdn.Game{Players: [2]string{`"] [Result "1-0"] {`, `Ђура \"%\`}, Options: rules.Options{"variant": "russian"}}
	roundTrip(t, game)

	game.Players[0] = "a\n[FEN \x1b[2J"
	if text, err := pdn.Write(game); !bytes.Contains(text, []byte("[White \"a [FEN \ufffd[2J\"]\n")) {
		t.Errorf("got\n%s%v", text, err)
	}
}

func TestAnIllegalMoveIsNotWritten(t *testing.T) {
	for _, move := range []string{"", "23-18", "23x7"} {
		options := rules.Options{"variant": "english", "fen": "W:W23:B10,11,18,19"}
		if text, err := pdn.Write(pdn.Game{Options: options, Moves: []string{move}}); err == nil {
			t.Errorf("%q is written as\n%s", move, text)
		}
	}
}

// randomGame plays from a position to the end, or for so many plies.
func randomGame(t testing.TB, v *engine.Variant, p engine.Position, plies int, rng *rand.Rand) pdn.Game {
	game := pdn.Game{Players: [2]string{"Ана", "Zoë"}, Date: "2026.03.21", Options: rules.Options{"variant": v.Name}}
	if p != v.Start() {
		game.Options["fen"] = v.FEN(p)
	}
	match, _, err := draughts.Game.Start(game.Options)
	for err == nil && len(game.Moves) < plies && match.Status().Outcome == nil {
		routes := v.Routes(p)
		route := routes[rng.IntN(len(routes))]
		var played rules.Played
		match, played, err = match.Play(match.Status().ToAct.List()[0], v.Text(route))
		p, game.Moves = p.Play(route.Move), append(game.Moves, played.Move)
	}
	if err != nil {
		t.Fatalf("%+v: %v", game, err)
	}
	if outcome := match.Status().Outcome; outcome != nil {
		game.Outcome = &rules.Outcome{Winner: outcome.Winner}
	}
	return game
}

// sharedEnds scatters kings until two captures have the same ends.
func sharedEnds(t *testing.T, v *engine.Variant, rng *rand.Rand) engine.Position {
	for range 100_000 {
		p := engine.Position{Turn: engine.Colour(rng.IntN(2))}
		for square := range v.Board().All() {
			if draw := rng.IntN(12); draw == 0 && p.White.Len() < 12 {
				p.White |= square.Set()
			} else if draw < 5 && p.Black.Len() < 12 {
				p.Black |= square.Set()
			}
		}
		p.Kings = p.White | p.Black
		moves := v.AppendMoves(nil, p)
		for i, move := range moves {
			if slices.ContainsFunc(moves[:i], func(m engine.Move) bool { return m.From == move.From && m.To == move.To }) {
				return p
			}
		}
	}
	t.Fatal("found no such position")
	return engine.Position{}
}

func TestRandomGamesComeBackTheSame(t *testing.T) {
	wholePath := regexp.MustCompile(`[x:]\w+[x:]`)
	for _, v := range engine.Variants() {
		rng, wholePaths := rand.New(rand.NewPCG(1, 2)), 0
		for range 15 {
			roundTrip(t, randomGame(t, v, v.Start(), rng.IntN(300), rng))
		}
		for range 25 {
			_, moves, _ := strings.Cut(roundTrip(t, randomGame(t, v, sharedEnds(t, v, rng), 3, rng)), "\n\n")
			wholePaths += len(wholePath.FindAllString(moves, -1))
		}
		if wholePaths == 0 {
			t.Errorf("%s: no capture was written with its whole path", v.Name)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const games = 100
	var file []byte
	rng := rand.New(rand.NewPCG(1, 2))
	for range games {
		text, err := pdn.Write(randomGame(b, engine.International, engine.International.Start(), 120, rng))
		if err != nil {
			b.Fatal(err)
		}
		file = append(file, text...)
	}
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if read, err := pdn.Read(bytes.NewReader(file), ""); len(read) != games {
			b.Fatal(len(read), err)
		}
	}
}
