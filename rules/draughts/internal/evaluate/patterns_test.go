package evaluate

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

func TestEachFileHasExactlyItsWeightsAndAllStayUnderTwoMegabytes(t *testing.T) {
	total := 0
	for _, v := range engine.Variants() {
		data, err := weightFiles.ReadFile("weights/" + v.Name + ".bin")
		if want := binary.Size(Fitted(v).Weights); err != nil || len(data) != want {
			t.Errorf("%s has %d bytes (%v), want %d", v.Name, len(data), err, want)
		}
		total += len(data)
	}
	if total >= 2_000_000 {
		t.Errorf("the weights take %d bytes", total)
	}
}

func TestEveryStateOfAWindowHasAFeatureOfItsOwn(t *testing.T) {
	e, seen := NewPatterns(engine.International), map[uint32]bool{}
	for state := range windowStates {
		var p engine.Position
		for square := range engine.Set(windowMask << e.windows[0]).All() {
			p.White |= square.Set() * engine.Set(state%3%2)
			p.Black |= square.Set() * engine.Set(state%3/2)
			state /= 3
		}
		seen[e.AppendFeatures(nil, p)[0]] = true
	}
	if len(seen) != windowStates {
		t.Errorf("%d states have %d features", windowStates, len(seen))
	}
}

func TestAPositionScoresTheSameForEitherColour(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, v := range engine.Variants() {
		p := v.Start()
		for range 5000 {
			if own, turned := Fitted(v).Score(p), Fitted(v).Score(v.Turned(p)); own != turned {
				t.Fatalf("%s %s scores %d, and %d with the colours exchanged", v.Name, v.FEN(p), own, turned)
			}
			moves := v.AppendMoves(nil, p)
			if capture := len(moves) > 0 && moves[0].Victims != 0; v.CanCapture(p) != capture {
				t.Fatalf("%s %s: CanCapture is %t", v.Name, v.FEN(p), !capture)
			}
			if len(moves) == 0 {
				p = v.Start()
			} else {
				p = p.Play(moves[rng.IntN(len(moves))])
			}
		}
	}
}
