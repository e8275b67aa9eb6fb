package rooms_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/tictactoe"
)

func (w *world) againstBot(seat rules.Seat, settings rooms.Settings) *tab {
	w.Helper()
	settings.Bot = rules.Easy
	code, err := w.hub.Create(w.Context(), w.ana, seat, settings)
	w.must(err)
	return w.connect(code, w.ana)
}

func TestABotPlaysEitherSeatToTheEnd(t *testing.T) {
	inWorld(t, func(w *world) {
		for seat := range rules.Seat(2) {
			ana := w.againstBot(seat, noughts)
			for range 9 {
				if view := ana.view(); view.Status.ToAct.Has(seat) {
					free := strings.Index(strings.Join(view.Board.(tictactoe.View).Rows, ""), ".")
					ana.play(fmt.Sprintf("%c%d", 'a'+free%3, 1+free/3))
				}
				w.pass(time.Second)
			}
			w.pass(time.Hour)
			equal(w, "phase", ana.view().Phase, rooms.Finished)
			equal(w, "the bot", ana.view().Players[seat.Other()], rooms.Player{ID: "bot:easy", Bot: rules.Easy})
		}
	})
}

func TestABotMovesAfterARestartWithNobodyThere(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.againstBot(0, noughts)
		ana.play("a1")
		w.crash(time.Hour)
		equal(w, "entries", len(w.journal(ana.Code())), 2)
		w.pass(time.Second)
		equal(w, "entries", len(w.journal(ana.Code())), 3)
	})
}

func TestABotDeclinesADrawAndGrantsATakebackAndARematch(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.againstBot(0, noughts)
		ana.play("a1")
		ana.do(rooms.Draw)
		w.pass(900 * time.Millisecond) // the longest pause, and too short for two
		equal(w, "declined", ana.view().Declined, rooms.Offer{Kind: rooms.Draw})
		w.pass(time.Second)
		equal(w, "plies", ana.view().Plies, 2)

		ana.do(rooms.Takeback)
		w.pass(time.Second)
		equal(w, "plies", ana.view().Plies, 0)

		ana.do(rooms.Resign)
		ana.do(rooms.Rematch)
		w.pass(2 * time.Second)
		view := ana.view()
		equal(w, "match, seat and plies", []int{view.Match, int(view.Seat), view.Plies}, []int{2, 1, 1})
	})
}

func TestABotThatAcceptsAWithdrawnOfferPlaysOn(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.againstBot(0, noughts)
		ana.play("a1")
		ana.do(rooms.Takeback)
		w.store.next("Append", slowStart)
		ana.do(rooms.Decline)
		w.pass(time.Second)
		equal(w, "offer and plies", []any{ana.view().Offer, ana.view().Plies}, []any{rooms.Offer{}, 2})
	})
}

func TestARoomGoesOnWhileItsBotThinks(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.againstBot(0, game("duel bot=slow", ""))
		w.pass(time.Second)
		ana.play("5")
		ana.do(rooms.Resign)
		w.pass(time.Minute)
		equal(w, "plies", ana.view().Plies, 1)
	})
}

func TestABotHurriesOnAShortClock(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.againstBot(0, game("duel bot=slow", "5+0"))
		ana.play("5")
		w.pass(2 * time.Second)
		for range 2 {
			ana.play("5")
			w.pass(400 * ms)
		}
		w.ended(ana.view(), 0, "sum")
	})
}

func TestABotThatPanicsCostsItsRoomAlone(t *testing.T) {
	inWorld(t, func(w *world) {
		broken := w.againstBot(0, game("duel bot=broken", ""))
		sound := w.againstBot(1, noughts)
		w.pass(time.Second)
		equal(w, "plies", sound.view().Plies, 1)
		w.ended(broken.view(), rules.Nobody, rooms.ReasonCalledOff)
		equal(w, "a secret is logged", strings.Contains(w.logged("duelBot"), "a secret"), false)
	})
}

func TestAGuestLeftWaitingCanTakeABot(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.connect(w.create(noughts), w.ana)
		invite := ana.command(rooms.AddBot)
		invite.Level = "grandmaster"
		w.refused(ana.try(invite), "unknown-level")
		invite.Level = "easy"
		ana.send(invite)
		ana.send(invite)
		ana.cannot(rooms.AddBot, "already-started")
		ana.play("b2")
		w.restart(0)
		ana = ana.again()
		w.pass(time.Second)
		equal(w, "moves", ana.view().Plies, 2)
	})
}

func TestNoBotLosesOnTimeWhileItQueues(t *testing.T) {
	inWorld(t, func(w *world) {
		var people []*tab
		for range 40 * runtime.GOMAXPROCS(0) {
			settings := game("duel bot=slow", "5+0")
			settings.Bot = rules.Easy
			guest := w.guest("Guest")
			code, err := w.hub.Create(w.Context(), guest, 0, settings)
			w.must(err)
			people = append(people, w.connect(code, guest))
		}
		w.pass(2 * time.Minute) // for the bots' first moves, which have no clock
		for range 3 {
			round(people...)
			w.pass(500 * time.Millisecond)
		}
		for _, person := range people {
			w.ended(person.view(), 0, "sum")
		}
	})
}
