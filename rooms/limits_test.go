package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func TestAGuestHasOnlySoManyOpenRooms(t *testing.T) {
	inWorld(t, func(w *world) {
		var last string
		for range 500 {
			last = w.create(noughts)
		}
		_, err := w.hub.Create(w.Context(), w.ana, 0, noughts)
		w.refused(err, "too-many-rooms")
		_, err = w.hub.Pair(w.Context(), w.ana, game("mastermind", ""))
		w.refused(err, "too-many-rooms")
		others := w.pair(w.bob, "mastermind")
		_, err = w.hub.Join(w.Context(), others, w.ana)
		w.refused(err, "too-many-rooms")

		w.join(last, w.ana) // a seat that she has already
		w.must(w.hub.CloseRoom(w.Context(), last))
		w.join(others, w.ana)
	})
}

func TestOneGuestsBotsDoNotKeepAnothersWaiting(t *testing.T) {
	inWorld(t, func(w *world) {
		slow := game("duel bot=slow", "")
		slow.Bot = "easy"
		for range 400 {
			w.create(slow)
		}
		w.pass(time.Second)
		code, err := w.hub.Create(w.Context(), w.bob, 0, slow)
		w.must(err)
		w.pass(4 * time.Second)
		equal(w, "the bot's moves", w.look(code).Plies, 1)
		equal(w, "phase", w.look(code).Phase, rooms.Playing)
	})
}
