package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func TestResigningEndsTheMatchOnEitherTurn(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		bob.do(rooms.Resign)
		w.ended(ana.view(), 0, "resigned")
		w.refused(ana.try(ana.move("a1")), "match-over")
		ana.cannot(rooms.Resign, "match-over")
	})
}

func TestARematchSwapsTheSeatsAndTheScore(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.cannot(rooms.Rematch, "match-running")
		old := bob.move("c3")
		alternate(ana, bob, "a1", "b1", "a2", "b2", "a3")
		w.ended(bob.view(), 0, "line")
		equal(w, "possible offers", bob.view().May, []rooms.Kind{rooms.Rematch, rooms.AnotherGame})
		bob.do(rooms.Rematch)
		equal(w, "offer", ana.view().Offer, rooms.Offer{Kind: rooms.Rematch, By: 1})
		ana.do(rooms.Rematch)

		view := ana.view()
		equal(w, "match, seat and plies", []int{view.Match, int(view.Seat), view.Plies}, []int{2, 1, 0})
		equal(w, "players", view.Players, []rooms.Player{{ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob"}, {ID: w.ana, Face: w.hub.FaceOf(w.ana), Name: "Ana"}})
		equal(w, "score", view.Score, rooms.Score{Wins: [2]int{0, 1}})
		w.refused(bob.try(old), "stale")
	})
}

func TestADrawTakesBothPlayers(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.do(rooms.Draw)
		ana.cannot(rooms.Draw, "already-offered")
		bob.do(rooms.Draw)
		w.ended(ana.view(), rules.Nobody, "agreed")
		equal(w, "score", ana.view().Score, rooms.Score{Draws: 1})
	})
}

func TestAMoveEndsAnOffer(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.do(rooms.Draw)
		accept := bob.command(rooms.Draw)
		ana.play("a1")
		equal(w, "offer", bob.view().Offer, rooms.Offer{})
		w.refused(bob.try(accept), "stale")
	})
}

func TestAnOfferIsDeclinedOrWithdrawn(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		bob.cannot(rooms.Decline, "no-offer")
		ana.do(rooms.Draw)
		bob.do(rooms.Decline)
		equal(w, "open and declined", []rooms.Offer{ana.view().Offer, ana.view().Declined}, []rooms.Offer{{}, {Kind: rooms.Draw}})
		ana.do(rooms.Draw)
		ana.do(rooms.Decline)
		equal(w, "open and declined", []rooms.Offer{ana.view().Offer, ana.view().Declined}, []rooms.Offer{{}, {}})
	})
}

func TestPesteringIsLimitedButAcceptingIsNot(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		for range 3 {
			ana.do(rooms.Draw)
			bob.do(rooms.Decline)
		}
		w.restart(0)
		ana, bob = ana.again(), bob.again()
		ana.cannot(rooms.Draw, "too-many-offers")
		equal(w, "possible offers", ana.view().May, nil)
		bob.do(rooms.Draw)
		ana.do(rooms.Draw)
		w.ended(ana.view(), rules.Nobody, "agreed")
	})
}

func TestATakebackUndoesTheAskersMoveAndTheReply(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.cannot(rooms.Takeback, "no-takeback")
		alternate(ana, bob, "a1", "b1")
		want := ana.view()
		for range 4 { // granted offers are not pestering
			alternate(ana, bob, "a2", "b2")
			ana.do(rooms.Takeback)
			bob.do(rooms.Takeback)
			got := ana.view()
			equal(w, "board", []any{got.Board, got.Status, got.Recent}, []any{want.Board, want.Status, want.Recent})
		}
	})
}

func TestASnapshotOutlastsATakeback(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.play("a1")
		snapshot := ana.Latest()
		ana.do(rooms.Takeback)
		bob.do(rooms.Takeback)
		ana.play("c3")
		equal(w, "moves", snapshot.View(0).Recent, []rooms.Move{{Number: 1, Text: "a1"}})
	})
}

func TestAMoveThatRevealedSomethingCannotBeTakenBack(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind", ""))
		alternate(ana, bob, "set 1234", "1111")
		ana.cannot(rooms.Takeback, "no-takeback")
		bob.cannot(rooms.Takeback, "no-takeback")
		equal(w, "possible offers", bob.view().May, []rooms.Kind{rooms.Draw})
	})
}

func TestTheWinIsClaimedAfterACountdown(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.play("b2")
		w.pass(time.Hour)
		ana.cannot(rooms.Claim, "opponent-here")
		bob.Close()
		w.pass(13 * time.Second)
		equal(w, "Bob", ana.view().Players[1], rooms.Player{ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob", Gone: true, Claimable: true, ClaimIn: 50 * time.Second})
		w.pass(49 * time.Second)
		ana.cannot(rooms.Claim, "opponent-here")
		w.pass(time.Second)
		ana.do(rooms.Claim)
		w.ended(ana.view(), 0, "abandoned")
	})
}

func TestNoWinIsClaimedFromAPlayerWhoHasNothingToDo(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		bob.Close()
		w.pass(time.Hour)
		ana.cannot(rooms.Claim, "opponent-here")
	})
}

func TestComingBackEndsTheCountdown(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.play("b2")
		bob.Close()
		w.pass(time.Hour)
		bob.again()
		ana.cannot(rooms.Claim, "opponent-here")
	})
}

func TestALongClockLetsPlayersComeAndGo(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("tictactoe", "86400/move"))
		ana.play("b2")
		bob.Close()
		w.pass(time.Hour)
		equal(w, "claimable", ana.view().Players[1].Claimable, false)
		ana.cannot(rooms.Claim, "opponent-here")
	})
}
