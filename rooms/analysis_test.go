package rooms_test

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// pondering is a game whose analyst takes all the time that it is given.
var pondering = rules.Define(rules.Definition[duel, duelView]{
	Name:  "tictactoe",
	Start: func(rules.Options) (duel, error) { return duel{}, nil },
	Analyst: func(ctx context.Context, _ rules.Seat, _ duelView, _ int) rules.Evaluation {
		<-ctx.Done()
		return rules.Evaluation{Depth: 7}
	},
})

func (w *world) analyse(guest string) error {
	match, _, _ := pondering.Start(nil)
	_, err := w.hub.Analyse(w.Context(), guest, pondering, match, 1)
	return err
}

func TestThereIsNoEngineDuringAMatchOfThatGameAgainstAPerson(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start(game("mastermind", ""))
		w.create(rooms.Settings{Game: "tictactoe", Bot: rules.Easy})
		w.must(w.analyse(w.ana))
		ana, _ := w.start(game("tictactoe", "259200/move"))
		w.refused(w.analyse(w.ana), "engine-withheld")
		w.refused(w.analyse(w.bob), "engine-withheld")
		w.must(w.analyse(w.eve))
		ana.do(rooms.Resign)
		w.must(w.analyse(w.bob))
	})
}

func TestABotTakesItsProcessorBackFromTheEngine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // so the bots have one
	inWorld(t, func(w *world) {
		ana := w.connect(w.create(rooms.Settings{Game: "tictactoe", Bot: rules.Easy}), w.ana)
		ana.play("a1")
		began := time.Now()
		w.refused(w.analyse(w.eve), "engine-busy")
		w.pass(0)
		if plies, waited := ana.view().Plies, time.Since(began); plies != 2 || waited > 900*time.Millisecond {
			t.Errorf("after %v there are %d moves", waited, plies)
		}
	})
}
