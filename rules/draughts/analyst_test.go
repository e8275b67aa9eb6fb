package draughts

import (
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestTheAnalystFindsACombinationAndLooksFurtherWithMoreEffort(t *testing.T) {
	match := rulestest.Start(t, Game, from("international", "B:W27,28,46:B6,11,17,18"))
	e := Game.Analyse(t.Context(), match, 1)
	if len(e.Line) < 3 || e.Line[0] != "17-22" || e.Balance > -decisive {
		t.Fatalf("%+v, want Black ahead by 17-22", e)
	}
	for _, move := range e.Line {
		var err error
		if match, _, err = match.Play(mover(match), move); err != nil {
			t.Fatalf("%s in %v: %v", move, e.Line, err)
		}
	}
	start := rulestest.Start(t, Game, nil)
	if quick, slow := Game.Analyse(t.Context(), start, 1), Game.Analyse(t.Context(), start, 2); slow.Depth <= quick.Depth || slow.Proven || len(slow.Line) < shortestLine {
		t.Errorf("%+v, and then %+v", quick, slow)
	}
}

func TestTheSmallestEndingsAreExact(t *testing.T) {
	for want, options := range map[float64]rules.Options{
		1: from("english", "B:WK32:BK1,K4"), 0: from("international", "W:WK47,K48:BK5"), -1: from("english", "B:WK29,K32:BK1"),
	} {
		if e := Game.Analyse(t.Context(), rulestest.Start(t, Game, options), 1); !e.Proven || e.Balance != want {
			t.Errorf("%v: %+v, want %v for certain", options, e, want)
		}
	}
}

func TestAWinThatTheCountWouldCutShortIsNone(t *testing.T) {
	view := viewOf(rulestest.Start(t, Game, from("english", "B:WK32:BK1,K4")), 0)
	view.Counts = []int{74}
	if e := latest.analyse(t.Context(), 0, view, 1); e.Balance != 0 {
		t.Errorf("%+v, with six plies left", e)
	}
}
