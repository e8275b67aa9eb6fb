package roomview

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/rules/mastermind"
	"github.com/parlour/parlour/rules/region"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/words"
)

const (
	fleet     = "place 1111011100/0000000000/1110110110/0000000000/1101010101/0000000000/0000000000/0000000000/0000000000/0000000000"
	shipCells = "a1 b1 c1 d1 f1 g1 h1 a3 b3 c3 e3 f3 h3 i3 a5 b5 d5 f5 h5 j5"
	// figures have a total area of 52.7, and the five largest are D, A, B, C and E.
	figures = "set Circle,2 / Rect,3,3 / Triangle,3,4,5 / Rect,5,4 / Circle,1 / Rect,2,1"
)

var secrets = map[*rules.Game]string{hangman.Game: "set cat", mastermind.Game: "set 1234", battleship.Game: fleet, region.Game: figures}

// viewAfter plays lines such as "0 e5" between Ana and Boris. Like a terminal's, the view lists only the last move.
func viewAfter(t *testing.T, game *rules.Game, given rules.Options, seat rules.Seat, lines []string) rooms.View {
	t.Helper()
	match, options, err := game.Start(given)
	if err != nil {
		t.Fatal(err)
	}
	view := rooms.View{
		Settings: rooms.Settings{Game: game.Name(), Options: options}, Phase: rooms.Playing, Match: 1, Seat: seat,
		Players: []rooms.Player{{Name: "Ana"}, {Name: "Boris"}}, Plies: len(lines),
	}
	for i, line := range lines {
		by := rules.Seat(line[0] - '0')
		var played rules.Played
		if match, played, err = match.Play(by, line[2:]); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		view.Recent = []rooms.Move{{Number: i + 1, By: by, Text: played.Public, Answer: played.Answer}}
	}
	if view.Status, view.Board = match.Status(), match.View(seat); view.Status.Outcome != nil {
		view.Phase = rooms.Finished
	}
	return view
}

// englishLine returns the status line, and fails the test if any language lacks a message for it.
func englishLine(t *testing.T, view rooms.View) string {
	t.Helper()
	for _, lang := range i18n.Languages() {
		if line := words.Sentences(New(lang, view, nil).StatusLine()); strings.Contains(line, i18n.Missing) {
			t.Errorf("a message is missing: %s", line)
		}
	}
	return words.Sentences(New(i18n.Match("en"), view, nil).StatusLine())
}

func TestATwoWayMatchTellsEachPlayerTheirOwnNews(t *testing.T) {
	const (
		noLives   = "0 d; 0 e; 0 f; 0 g; 0 h; 0 i"
		noGuesses = "0 1111; 0 1112; 0 1113; 0 1114; 0 1115; 0 1116; 0 2221; 0 2222; 0 2223; 0 2224"
	)
	for _, c := range []struct {
		game              *rules.Game
		moves, ana, boris string
	}{
		{hangman.Game, "1 z", "Pick a letter.", "Pick a letter. No Z. 5 lives left."},
		{hangman.Game, "0 a; 1 solve dog", "Pick a letter. A is there, in 1 place.", "Pick a letter. Wrong answer. 5 lives left."},
		{hangman.Game, "0 z; 0 c; 0 a; 0 t; 1 c", "Solved, with 1 miss! Boris is guessing.", "Pick a letter. C is there, in 1 place. They solved it with 1 miss."},
		{hangman.Game, "0 solve cat", "Solved without a miss! You cannot lose now. Boris is guessing.", "Pick a letter. You cannot win now, but can still draw."},
		{hangman.Game, "0 solve cat; 1 z", "Solved without a miss! They cannot catch you. Boris is guessing.", "Pick a letter. No Z. 5 lives left. You cannot win now, but can still solve it."},
		{hangman.Game, noLives, "No lives left. You cannot win now, but can still draw. Boris is guessing.", "Pick a letter. They failed: solve it to win."},
		{hangman.Game, noLives + "; 1 solve cat", "Boris wins. Only they solved it.", "You win! Only you solved it."},
		{hangman.Game, noLives + "; " + strings.ReplaceAll(noLives, "0", "1"), "A draw. Neither of you solved it.", "A draw. Neither of you solved it."},
		{hangman.Game, "0 solve cat; 1 z; 1 solve cat", "You win! You solved it with 0 misses, and they with 1.", "Ana wins. You solved it with 1 miss, and they with 0."},

		{mastermind.Game, "0 1243; 1 5555", "Your guess. 1243: 2 in place, 2 misplaced.", "Your guess. 5555: 0 in place, 0 misplaced."},
		{mastermind.Game, "0 1243; 0 1234", "You cracked it in 2 guesses! Boris is guessing.", "Your guess. They cracked it in 2 guesses."},
		{mastermind.Game, "0 1243; 0 1234; 1 5555", "You cracked it in 2 guesses! You cannot lose now. Boris is guessing.", "Your guess. 5555: 0 in place, 0 misplaced. You cannot win now, but can still draw."},
		{mastermind.Game, "1 5555; 0 1234", "You cracked it in 1 guess! They cannot catch you. Boris is guessing.", "Your guess. 5555: 0 in place, 0 misplaced. You cannot win now, but can still solve it."},
		{mastermind.Game, noGuesses, "The guesses ran out. You cannot win now, but can still draw. Boris is guessing.", "Your guess. They failed: solve it to win."},
		{mastermind.Game, "0 1234; 1 1234", "A draw. You cracked it in 1 guess, and they in 1.", "A draw. You cracked it in 1 guess, and they in 1."},

		{battleship.Game, "0 a1", "You fired at a1: hit. Boris is aiming.", "Your shot. Ana fired at a1: hit."},
		{battleship.Game, "0 a1; 1 e9", "Your shot. You fired at a1: hit. Their reply: e9 · miss.", "You fired at e9: miss. Ana is aiming."},

		{region.Game, "0 total 10.5; 1 total 99", "Guess the total area. More than 10.5.", "Guess the total area. Less than 99."},
		{region.Game, "0 total 52.7; 0 rank D,A,B,E,C; 1 total 99", "You score 90 points. Boris is guessing the total.", "Guess the total area. Less than 99. They scored 90 points."},
		{region.Game, "0 total 52.7; 0 rank D,A,B,C,E", "You score 100 points. You cannot lose now. Boris is guessing the total.", "Guess the total area. You cannot win now, but can still draw."},
		{region.Game, "0 total 52.7; 0 rank D,A,B,C,E; 1 total 1; 1 rank D,A,B,C,E", "You win! You scored 100 points, and they 50.", "Ana wins. You scored 50 points, and they 100."},
	} {
		lines := append([]string{"0 " + secrets[c.game], "1 " + secrets[c.game]}, strings.Split(c.moves, "; ")...)
		for seat, want := range []string{c.ana, c.boris} {
			view := viewAfter(t, c.game, rules.Options{"mode": rules.TwoWay}, rules.Seat(seat), lines)
			if got := englishLine(t, view); got != want {
				t.Errorf("%s after %s, seat %d:\n got %q\nwant %q", c.game.Name(), c.moves, seat, got, want)
			}
		}
	}
}

func TestAMatchThatCannotBeFailedHasAScoreAndItsSecondLegAWinner(t *testing.T) {
	lines := []string{"0 " + fleet, "1 j10"}
	for square := range strings.FieldsSeq(shipCells) {
		lines = append(lines, "1 "+square)
	}
	for _, c := range []struct {
		name, shots, event string
		firstLegShots      int
		seat               rules.Seat
		line, result       string
	}{
		{name: "the guesser", seat: 1, line: "Your score: 21 shots. Swap places, and see who needs fewer.", result: "won"},
		{name: "the setter", line: "Boris took 21 shots. Swap places, and see who needs fewer.", result: "lost"},
		{name: "a spectator", seat: rules.Spectator, line: "Boris took 21 shots. The whole fleet is sunk.", result: "ended"},
		{name: "fewer than before", firstLegShots: 40, seat: 1, line: "You win! 21 shots against 40.", result: "won"},
		{name: "more than before", firstLegShots: 20, seat: 1, line: "Ana wins. 20 shots against 21.", result: "lost"},
		{name: "the first leg's guesser", firstLegShots: 20, line: "You win! 20 shots against 21.", result: "won"},
		{name: "as many as before", firstLegShots: 21, line: "A draw. Both took 21 shots.", result: "ended"},
		{name: "a limit", shots: "50", firstLegShots: 20, seat: 1, line: "You win! The whole fleet is sunk.", result: "won"},
		{name: "a tournament", event: "cup", seat: 1, line: "You win! The whole fleet is sunk.", result: "won"},
	} {
		options := rules.Options{"mode": rules.OneWay}
		if c.shots != "" {
			options["shots"] = c.shots
		}
		view := viewAfter(t, battleship.Game, options, c.seat, lines)
		view.Settings.Event = c.event
		if c.firstLegShots > 0 {
			view.FirstLegPlies = 1 + c.firstLegShots
		}
		if c.seat.IsPlayer() {
			view.May = []rooms.Kind{rooms.Rematch}
		}
		if line, result := englishLine(t, view), ResultFor(c.seat, New(i18n.Match("en"), view, nil).Outcome()); line != c.line || result != c.result {
			t.Errorf("%s: got %q and %q, want %q and %q", c.name, line, result, c.line, c.result)
		}
	}
}
