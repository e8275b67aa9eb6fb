package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func TestChanceMovesUnaskedAndItsRollsAreKept(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("duel", ""))
		for range 3 {
			round(ana, bob)
		}
		before := ana.view()
		w.ended(before, 0, "sum")
		equal(w, "who moved last", before.Recent[len(before.Recent)-1].By, rules.Chance)
		w.restart(0)
		equal(w, "board", ana.again().view().Board, before.Board)
	})
}

func TestNoPlayerCanRollAndARestartRollsWhatIsDue(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("duel", ""))
		ana.play("1")
		w.store.next("Append", slowStart, fail)
		round(bob)
		equal(w, "status", ana.view().Status, rules.Turn(rules.Chance))
		w.refused(ana.try(ana.move("roll 6")), "not-your-turn")
		w.logged("cannot do what is due")
		w.restart(0)
		w.pass(ms)
		equal(w, "entries", len(w.journal(ana.Code())), 5)
	})
}

func TestASoloRoomStartsAtOnceAndNeedsNobodysConsent(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.connect(w.create(game("duel players=1", "10+0")), w.ana)
		equal(w, "seats", len(ana.view().Players), 1)
		_, err := w.hub.Join(w.Context(), ana.Code(), w.bob)
		w.refused(err, "room-full")
		ana.cannot(rooms.Draw, "solo-room")
		for range 3 {
			round(ana)
		}
		w.ended(ana.view(), 0, "sum")

		ana.do(rooms.Rematch)
		round(ana)
		w.pass(11 * time.Second)
		w.ended(ana.view(), 1, "timeout")
		equal(w, "seat and score", []any{ana.view().Seat, ana.view().Score.Wins}, []any{rules.Seat(0), [2]int{1, 1}})
	})
}
