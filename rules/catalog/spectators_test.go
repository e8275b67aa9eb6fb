package catalog_test

import (
	"fmt"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/rules/rulestest"
)

const (
	fleet   = "place 1010111100/0000000000/1110111000/0000000000/1101101100/0000000000/1010000000/0000000000/0000000000/0000000000"
	figures = "set Rect,1,1 / Rect,2,1 / Rect,3,1 / Rect,4,2 / Rect,6,6 / Rect,5,10" // 100 in all
)

var twoWay = rules.Options{"mode": rules.TwoWay}

func played(t *testing.T, name string, options rules.Options, lines ...string) (*rules.Game, rules.Match) {
	t.Helper()
	game, err := catalog.Games().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return game, rulestest.Start(t, game, options, lines...)
}

func TestCommentaries(t *testing.T) {
	for _, c := range []struct {
		game    string
		options rules.Options
		lines   []string
		want    string
	}{
		{"mastermind", nil, nil, "{[] false}"},
		{"mastermind", nil, []string{"0 set 1234"}, "{[{codes 1 1296}] false}"},
		{"mastermind", nil, []string{"0 set 1234", "1 5555", "1 6666"}, "{[{codes 1 256}] false}"},
		{"mastermind", nil, []string{"0 set 1122", "1 2211"}, "{[{codes 1 1}] true}"},
		{"mastermind", twoWay, []string{"0 set 1234", "1 set 1111", "0 1111"}, "{[{solved 0 0} {codes 1 1296}] false}"},
		{"mastermind", twoWay, []string{"0 set 1234", "1 set 1111", "0 1111", "1 6666"}, "{[{solved 0 0} {codes 1 625}] true}"},
		{"hangman", nil, []string{"0 set jukebox", "1 j", "1 k", "1 x"}, "{[{words 1 1}] false}"},
		{"hangman", nil, []string{"0 set ice cream", "1 e"}, "{[{blanks 1 6}] false}"},
		{"hangman", nil, []string{"0 set qqqzzq", "1 q"}, "{[{blanks 1 2}] false}"},
		{"battleship", nil, []string{"0 " + fleet, "1 " + fleet, "0 a1"}, "{[{ships 0 9} {ships 1 10}] false}"},
		{"battleship", rules.Options{"mode": rules.OneWay, "answers": "hit"}, []string{"0 " + fleet, "1 a1"}, "{[{hits 1 19}] true}"},
		{"region", twoWay, []string{"0 " + figures, "1 " + figures, "1 total 100", "1 rank FEDCB", "0 total 1"}, "{[{totals 0 2} {scored 1 100}] false}"},
		{"dice", nil, []string{"0 bet 7 10", "1 bet 7 20", "chance roll 3 4"}, "{[{leads 1 40}] false}"},
		{"draughts", nil, nil, "{[{level spectator 12}] false}"},
		{"draughts", rules.Options{"fen": "W:Wa1:Bb8,d8,f8,h8,a7"}, nil, "{[{leads 1 4}] true}"},
		{"tictactoe", nil, []string{"0 b2", "1 a1"}, "{[{lines 0 3} {lines 1 2}] false}"},
		{"tictactoe", nil, []string{"0 b2", "1 a2", "0 a1", "1 c3", "0 b1"}, "{[{lines 0 3} {lines 1 2}] true}"},
	} {
		game, match := played(t, c.game, c.options, c.lines...)
		if got := fmt.Sprint(game.Comment(match)); got != c.want {
			t.Errorf("%s after %q: got %s, want %s", c.game, c.lines, got, c.want)
		}
	}
}

func TestSealedGuesses(t *testing.T) {
	for _, c := range []struct {
		game  string
		lines []string
		// want holds a refusal's code, or the canonical text and its points, by guess.
		want map[string]string
	}{
		{"mastermind", nil, map[string]string{"1234": "no-secret"}},
		{"mastermind", []string{"0 set 1122"}, map[string]string{"1122": "1122 300", "1123": "1123 0", "112": "code-length"}},
		{"mastermind", []string{"0 set 1122", "1 2211"}, map[string]string{"1122": "1122 0"}},
		{"hangman", []string{"0 set Crème brûlée"}, map[string]string{"CREMEbrulee": "cremebrulee 300", "creme": "creme 0", "42": "no-letters"}},
		{"hangman", []string{"0 set cat", "1 c", "1 t"}, map[string]string{"cat": "cat 0"}},
		{"battleship", []string{"0 " + fleet, "1 " + fleet, "0 j10", "1 e1"}, map[string]string{
			"A1": "a1 100", "g1": "g1 100", "f1": "f1 0", "j9": "j9 0", "e1": "already-shot", "k1": "bad-square",
		}},
		{"region", []string{"0 " + figures}, map[string]string{"104,9": "104.9 200", "95": "95 200", "105.1": "105.1 0", "many": "bad-total"}},
		{"region", []string{"0 " + figures, "1 total 101"}, map[string]string{"100": "100 0"}},
		{"tictactoe", nil, map[string]string{"a1": "no-secret"}},
	} {
		_, match := played(t, c.game, nil, c.lines...)
		for guess, want := range c.want {
			secret, err := rules.SecretOf(match, 0)
			var text string
			if err == nil {
				text, err = secret.ReadSealed(guess)
			}
			got := rules.CodeOf(err)
			if err == nil {
				got = fmt.Sprint(text, " ", secret.JudgeSealed(text))
			}
			if got != want {
				t.Errorf("%s after %q, at %q: got %s, want %s", c.game, c.lines, guess, got, want)
			}
		}
	}
}
