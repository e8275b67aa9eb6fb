package pdn_test

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/draughts/pdn"
)

// rewritten reads one game, and returns what is written of its tree, on one line.
func rewritten(t *testing.T, text string) string {
	t.Helper()
	entries, err := pdn.Read(strings.NewReader(text), "russian")
	if err != nil || len(entries) != 1 || entries[0].Fault != nil {
		t.Fatalf("%s: %+v, %v", text, entries, err)
	}
	game := entries[0].Game
	game.Tree = entries[0].Trees()[0]
	written, err := pdn.Write(game)
	if err != nil {
		t.Fatal(err)
	}
	moves := string(written[strings.LastIndex(string(written), "]\n")+2:])
	return strings.Join(strings.Fields(moves), " ")
}

func TestCommentsMarksAndVariationsOutlastReadingAndWriting(t *testing.T) {
	for text, want := range map[string]string{
		"{Кол} 1. cd4! {first\n line} ba5 $2 (1... fe5 {sharp} 2. d4:f6 g7:e5 (2... e7:g5 ?!)) (1... fg5) 2. dc5 *": "{Кол} 1. c3-d4! {first line} 1... b6-a5? " +
			"(1... f6-e5 {sharp} 2. d4:f6 g7:e5 (2... e7:g5?!)) (1... f6-g5) 2. d4-c5 *",
		// A variation may go on from the move before it, and may open with a comment.
		"1. c3-d4 ({or} 1... f6-g5) b6-a5 *": "1. c3-d4 b6-a5 (1... f6-g5 {or}) *",
		// What is no line of legal moves stays, as a comment.
		"1. c3-d4 (see game 5) b6-a5 (1... f6-e5 2. a3-b4) *": "1. c3-d4 {(see game 5)} 1... b6-a5 {(1... f6-e5 2. a3-b4)} *",
		"1. c3-d4 (1... b6-a5) *":                             "1. c3-d4 {(1... b6-a5)} *",
		"1. c3-d4 {a { b} *":                                  "1. c3-d4 {a ( b} *",
	} {
		if got := rewritten(t, text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
		if again := rewritten(t, want); again != want {
			t.Errorf("%s\nis read back as %s", want, again)
		}
	}
}
