package terminal

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/catalog"
)

func TestALineOverTheLimitIsRefusedOnceAndPlaysNothing(t *testing.T) {
	game, err := catalog.Games().Find("tictactoe")
	must(t, err)
	p := newPerson(t, nil)
	in := strings.NewReader("a1" + strings.Repeat(" ", 5*maxLine) + "c3\n\uFEFFb2\r\nb3")
	must(t, Play(t.Context(), Config{In: in, Out: p, Getenv: noVariables}, Match{Game: game}))
	p.saw(1, "That is too long.")
	p.sees("Player 1 marked b2.")
	p.sees("Player 2 marked b3.")
}
