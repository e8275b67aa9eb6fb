package movetree

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/rules/tictactoe"
)

// after makes some changes in turn, each to the address that the one before it left.
func after(query string, changes ...string) (tree *Tree, err error) {
	for _, change := range changes {
		values, _ := url.ParseQuery(change + "&" + query)
		if tree, err = Read(tictactoe.Game, values); err == nil {
			query, err = tree.Query()
		}
		if err != nil {
			return nil, err
		}
	}
	return tree, nil
}

func TestChangesBuildATreeThatTheAddressHolds(t *testing.T) {
	for _, c := range []struct{ changes, line, shown string }{
		{"play=B2 play=a1 play=c3 ply=1", "b2 a1 c3", "b2"},
		{"play=b2 play=a1 ply=1 play=b1 play=a3", "b2 b1 a3", "a3"},
		{"play=b2 play=a1 play=c3 ply=1 play=a1", "b2 a1 c3", "a1"},
		{"play=b2 play=a1 ply=1 play=b1 ply=0 ply=99", "b2 a1", "a1"},
		{"play=b2 play=a1 ply=1 play=b1 at=2 cut", "b2 b1", "b2"},
		{"cut at=-4 ply=-1", "", ""},
	} {
		tree, err := after("", strings.Fields(c.changes)...)
		if err != nil {
			t.Fatal(c.changes, err)
		}
		var line []string
		for _, p := range tree.Line()[1:] {
			line = append(line, p.Move)
		}
		if got := strings.Join(line, " "); got != c.line || tree.Shown().Move != c.shown {
			t.Errorf("%s: %q at %q, want %q at %q", c.changes, got, tree.Shown().Move, c.line, c.shown)
		}
	}
}

func TestAnAddressIsReadAsItWasWritten(t *testing.T) {
	root := Line([]rules.Move{{By: 0, Text: "b2"}, {By: 1, Text: "b1"}}, []rules.Remark{{}, {Better: "a1", Blunder: true}})
	root.Comment = `<b>"Партия"</b> & 100%`
	want := Address{
		Game: tictactoe.Game, Options: rules.Options{"size": "4", "line": "3"}, Names: [2]string{"Ана", "a&b=c"}, Tags: []string{"Cup", ""},
		Result: &rules.Outcome{Winner: rules.Nobody, Reason: "recorded"}, Root: root, At: 3, Side: 1, Retry: true, EngineOff: true,
	}
	query, _ := want.Query()
	tree, err := after(query, "")
	if err != nil || !reflect.DeepEqual(tree.Address, want) {
		t.Fatalf("%+v, %v", tree, err)
	}
	if puzzles := tree.Puzzles(); len(puzzles) != 1 || puzzles[0].Better.Move != "a1" || HasPuzzles(root, 0) {
		t.Errorf("the puzzles are %+v", puzzles)
	}
	if tree, _ = after(query, "at=2", "play=c3"); tree.Result != nil {
		t.Error("the result has stayed with a line that goes on")
	}
}

func TestWhatTheRulesOrTheLimitsDoNotAllowIsRefused(t *testing.T) {
	queryOf := func(root *rules.Node) string {
		query, _ := Address{Game: tictactoe.Game, Root: root}.Query()
		return query
	}
	whole := queryOf(Line([]rules.Move{{By: 0, Text: "b2"}, {By: 1, Text: "a1"}}, nil))
	for query, want := range map[string]string{
		whole + "&play=z9": "bad-square",
		queryOf(Line([]rules.Move{{By: 0, Text: "b2"}, {By: 0, Text: "a1"}}, nil)): "not-your-turn",
		queryOf(Line([]rules.Move{{By: rules.Chance, Text: "b2"}}, nil)):           "analysis-damaged",
		whole[:len(whole)-20]: "analysis-damaged",
		"tree=%3Cb%3E":        "analysis-damaged",
	} {
		if _, err := after(query, ""); rules.CodeOf(err) != want {
			t.Errorf("%s: %v, want %s", query, err, want)
		}
	}
	wordy := &rules.Node{}
	for range mostPacked / 20 {
		wordy.Comment += rand.Text()
	}
	for _, root := range []*rules.Node{wordy, Line(make([]rules.Move, mostMoves+1), nil)} {
		if _, err := pack(root); rules.CodeOf(err) != "analysis-too-large" {
			t.Errorf("a large tree gives %v", err)
		}
	}
}

func TestInATwoWayMatchTheOtherSeatRepliesAsItDid(t *testing.T) {
	options, rng := rules.Options{"mode": rules.TwoWay}, mathrand.New(mathrand.NewPCG(1, 1))
	match, _, _ := battleship.Game.Start(options)
	var moves []rules.Move
	for range 30 {
		by := match.Status().ToAct.List()[0]
		move := rules.Move{By: by, Text: match.Suggest(t.Context(), rules.Medium, by, rng)}
		match, _, _ = match.Play(by, move.Text)
		moves = append(moves, move)
	}
	side, theirs := moves[2].By, ""
	for _, move := range slices.Backward(moves[2:]) {
		if move.By != side {
			theirs = move.Text
		}
	}
	query, _ := Address{Game: battleship.Game, Options: options, Root: Line(moves, nil), At: 2, Side: side}.Query()
	replied := 0
	for _, shot := range strings.Fields("a1 c1 e1 g1 j1 a5 e5 j5 a10 e10 j10") {
		values, _ := url.ParseQuery(query + "&play=" + shot)
		tree, err := Read(battleship.Game, values)
		if err != nil || tree.Mover() != side || !tree.Shown().Match.Status().ToAct.Has(side) {
			t.Fatalf("after %s it is not the same seat's turn: %v", shot, err)
		}
		if tree.Shown().Plies > 3 {
			if replied++; tree.Line()[4].Move != theirs {
				t.Errorf("the reply to %s is %s, want %s", shot, tree.Line()[4].Move, theirs)
			}
		}
	}
	if replied == 0 {
		t.Error("no shot missed")
	}
}
