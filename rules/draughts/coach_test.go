package draughts

import (
	"context"
	"slices"
	"testing"

	"github.com/parlour/parlour/rules"
)

func review(ctx context.Context, t *testing.T, options rules.Options, texts ...string) []rules.Remark {
	t.Helper()
	moves := make([]rules.Move, len(texts))
	for i, text := range texts {
		moves[i] = rules.Move{By: rules.Seat(i % 2), Text: text}
	}
	remarks, err := Game.Review(ctx, options, moves)
	if err != nil {
		t.Fatal(err)
	}
	return remarks
}

func TestTheCoachMarksTheMoveThatThrewTheGame(t *testing.T) {
	remarks := review(t.Context(), t, from("russian", "W:Wc3:Be5"), "c3-d4", "e5xc3")
	threw, reply := remarks[0], remarks[1]
	if threw.Code != "threw-game" || !threw.Blunder || !slices.Equal(threw.Args, []any{"move", "c3-d4", "better", "c3-b4"}) {
		t.Errorf("of the blunder: %+v", threw)
	}
	if reply.Code != "forced" || reply.Blunder {
		t.Errorf("of the reply: %+v", reply)
	}
	for _, remark := range remarks {
		if !remark.Weighed || remark.Balance > -0.99 {
			t.Errorf("seat 1 has won, but %+v", remark)
		}
	}
}

func TestTheCoachSeesAWinLetSlip(t *testing.T) {
	options := from("russian", "W:WKa1,Kc1,Ke1:BKb8")
	if remark := review(t.Context(), t, options, "e1-g3")[0]; remark.Code != "threw-win" || !remark.Blunder {
		t.Errorf("%+v", remark)
	}
}

func TestASlowSlideHasAFatalMove(t *testing.T) {
	// The first slip is the largest, but the position came back level after it.
	judgements := []judgement{
		{by: 0, best: 0, played: -0.3},
		{by: 1, best: 0.3, played: 0},
		{by: 0, best: 0, played: -0.16},
		{by: 0, best: -0.16, played: -0.35},
		{by: 0, best: -0.35, played: -0.45},
		{by: 0, best: -0.45, played: -1},
	}
	if got := fatalMove(judgements); got != 3 {
		t.Errorf("move %d, want 3", got)
	}
	if got := fatalMove(judgements[:2]); got != -1 {
		t.Errorf("move %d of a level match", got)
	}
}

func TestTheCoachStopsWhenTold(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if remarks := review(ctx, t, nil, "c3-d4", "f6-g5"); len(remarks) != 0 {
		t.Errorf("%+v", remarks)
	}
}
