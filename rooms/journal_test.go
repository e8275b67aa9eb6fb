package rooms_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func TestNothingIsShownOrAcknowledgedBeforeTheAppendReturns(t *testing.T) {
	for _, slow := range []fault{slowStart, slowReply} {
		inWorld(t, func(w *world) {
			ana, bob := w.start(noughts)
			w.store.next("Append", slow)
			acked := make(chan error, 1)
			go func() { acked <- ana.try(ana.move("a1")) }()
			w.pass(time.Second / 2)
			eve := w.connect(ana.Code(), w.eve)
			bob.notices.Store(0)
			w.pass(time.Second / 4)
			equal(w, "Eve's arrival is announced meanwhile", bob.notices.Load(), 1)
			equal(w, "acks and plies", []int{len(acked), ana.view().Plies, bob.view().Plies, eve.view().Plies}, []int{0, 0, 0, 0})
			w.must(<-acked)
			equal(w, "plies", bob.view().Plies, 1)
		})
	}
}

func TestASlowAppendHoldsUpNoOtherRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		slow, _ := w.start(noughts)
		ana, _ := w.start(noughts)
		w.store.next("Append", slowStart)
		acked := make(chan error, 1)
		go func() { acked <- slow.try(slow.move("a1")) }()
		w.pass(0)
		ana.play("a1")
		equal(w, "acks in the slow room", len(acked), 0)
		w.must(<-acked)
	})
}

func TestHangingUpDoesNotAbandonAnAppend(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		w.store.next("Append", slowStart)
		ctx, cancel := context.WithTimeout(w.Context(), time.Millisecond)
		defer cancel()
		_, err := ana.Do(ctx, ana.move("a1"))
		w.must(err)
		equal(w, "plies", bob.view().Plies, 1)
	})
}

func TestAFailedAppendChangesNothingAndCanBeSentAgain(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		w.store.next("Append", fail)
		c := ana.move("a1")
		w.failed(ana.try(c))
		w.pass(time.Second)
		equal(w, "plies", bob.view().Plies, 0)
		ana.send(c)
		equal(w, "plies", bob.view().Plies, 1)
		w.logged(outageBegins)
	})
}

func TestAnAppendWhoseReplyIsLostShowsUnaskedAndCountsOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		w.store.next("Append", loseReply)
		c := ana.move("a1")
		w.failed(ana.try(c))
		w.pass(0)
		equal(w, "plies", bob.view().Plies, 1)
		ana.send(c)
		equal(w, "entries", len(w.journal(ana.Code())), 3)
		w.logged(outageBegins)
	})
}

func TestARoomCatchesUpOnceTheStoreCanBeReadAgain(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		w.store.next("Append", loseReply)
		w.store.next("Read", fail, fail)
		w.failed(ana.try(ana.move("a1")))
		w.pass(2 * time.Second)
		equal(w, "plies", bob.view().Plies, 1)
		w.logged("cannot follow a room")
	})
}

func TestAHubFollowsAnotherOnTheSameStore(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		bob := w.secondHub().connect(ana.Code(), w.bob)
		c := ana.move("a1")
		ana.send(c)
		w.pass(0)
		bob.play("b2")
		w.pass(0)
		equal(w, "boards", ana.view().Board, bob.view().Board)
		bob.w.connect(ana.Code(), w.ana).send(c)
		equal(w, "plies", []int{ana.view().Plies, bob.view().Plies}, []int{2, 2})
	})
}

// race sends the first command through a slow append, which the second overtakes.
func race(slow *tab, first rooms.Command, quick *tab, second rooms.Command) error {
	slow.w.store.next("Append", slowStart)
	result := make(chan error, 1)
	go func() { result <- slow.try(first) }()
	slow.w.pass(0)
	quick.send(second)
	return <-result
}

func TestRacingMovesOnTwoHubsHaveOneWinner(t *testing.T) {
	inWorld(t, func(w *world) {
		here, _ := w.start(noughts)
		there := w.secondHub().connect(here.Code(), w.ana)
		w.refused(race(here, here.move("a1"), there, there.move("c3")), "stale")
		equal(w, "moves", here.view().Recent, []rooms.Move{{Number: 1, Text: "c3"}})
	})
}

func TestAResendRacingItselfOnTwoHubsCountsOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		here, _ := w.start(noughts)
		c := here.move("a1")
		w.must(race(here, c, w.secondHub().connect(here.Code(), w.ana), c))
		equal(w, "entries", len(w.journal(here.Code())), 3)
	})
}

func TestSimultaneousMovesOnTwoHubsBothCountAndTheDieRollsOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(game("duel", ""))
		bob := w.secondHub().connect(ana.Code(), w.bob)
		w.must(race(ana, ana.move("1"), bob, bob.move("2")))
		w.pass(time.Second)
		equal(w, "plies", ana.view().Plies, 3)
		equal(w, "moves", bob.view().Recent, ana.view().Recent)
	})
}

func TestAJournalThatCannotBeReplayedCostsThatRoomAlone(t *testing.T) {
	inWorld(t, func(w *world) {
		sound, _ := w.start(noughts)
		for entry, refusal := range map[string]string{
			`{"kind":`:           "room-damaged",
			`{"kind":"created"}`: "room-damaged",
			`{"kind":"moved","seat":0,"move":"set 98765"}`:                                         "room-damaged",
			`{"kind":"moved","seat":0,"move":"set 1234","outcome":{"winner":0,"reason":"solved"}}`: "room-damaged",
			`{"kind":"ended"}`: "room-damaged",

			`{"kind":"teleported"}`: "room-newer",
			`{"kind":"moved","seat":0,"move":"set 1234","twice":true}`:                  "room-newer",
			`{"kind":"joined","seat":1,"settings":{"game":"mastermind","revision":99}}`: "room-newer",
			`{"kind":"joined","seat":1,"settings":{"game":"chess"}}`:                    "room-newer",
		} {
			ana, _ := w.start(game("mastermind", "60+0"))
			_, err := w.store.Append(w.Context(), ana.Code(), w.journal(ana.Code())[1].Position, []byte(entry), nil)
			w.must(err)
			ana.cannot(rooms.Resign, refusal)
			equal(w, "dismissed", ana.Dismissed(), true)
			w.restart(0)
			_, err = w.hub.Look(w.Context(), ana.Code())
			w.refused(err, refusal)
			equal(w, "a secret is logged", strings.Contains(w.logged("cannot replay a room"), "set "), false)
		}
		w.pass(time.Hour)
		equal(w, "attempts to wake the damaged rooms", strings.Count(w.log.take(), "\n"), 9)
		sound.again().play("a1")
	})
}

func TestACommandToADeletedRoomIsRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		w.must(w.store.DeleteRoom(w.Context(), ana.Code()))
		ana.cannot(rooms.Resign, "no-room")
	})
}
