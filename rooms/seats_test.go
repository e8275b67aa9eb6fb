package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func TestAMatchStartsWhenItsSeatsAreTaken(t *testing.T) {
	inWorld(t, func(w *world) {
		code, err := w.hub.Create(w.Context(), w.ana, 1, game("TicTacToe size=4", ""))
		w.must(err)
		ana := w.connect(code, w.ana)
		view := ana.view()
		equal(w, "waiting", []any{view.Phase, view.Match, view.Status, view.Board}, []any{rooms.Waiting, 0, rules.Status{}, nil})
		equal(w, "resolved options", view.Settings.Options, rules.Options{"size": "4", "line": "3"})
		w.refused(ana.try(ana.move("a1")), "not-started")

		equal(w, "Bob's seat", w.join(code, w.bob), 0)
		view = ana.view()
		equal(w, "playing", []any{view.Phase, view.Match, view.Status}, []any{rooms.Playing, 1, rules.Turn(0)})
		equal(w, "players", view.Players, []rooms.Player{{ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob"}, {ID: w.ana, Face: w.hub.FaceOf(w.ana), Name: "Ana"}})
	})
}

func TestLookingAndWatchingTakeNoSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		w.look(code)
		eve := w.connect(code, w.eve)
		equal(w, "phase", eve.view().Phase, rooms.Waiting)
		w.join(code, w.bob)
		w.refused(eve.try(eve.move("a1")), "not-seated")
		w.connect(code, "").cannot(rooms.Resign, "not-seated")
	})
}

func TestJoiningAgainGivesTheSameSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		equal(w, "Ana's seat", w.join(code, w.ana), 0)
		equal(w, "phase", w.look(code).Phase, rooms.Waiting)
		equal(w, "Bob's seats", []rules.Seat{w.join(code, w.bob), w.join(code, w.bob)}, []rules.Seat{1, 1})
		equal(w, "entries", len(w.journal(code)), 2)
	})
}

func TestOfManyWhoJoinAtOnceOneIsSeated(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		results := make(chan error)
		for range 10 {
			guest := w.guest("Pupil")
			go func() {
				_, err := w.hub.Join(w.Context(), code, guest)
				results <- err
			}()
		}
		seated := 0
		for range 10 {
			if err := <-results; err == nil {
				seated++
			} else {
				w.refused(err, "room-full")
			}
		}
		equal(w, "seated", seated, 1)
	})
}

func TestOnlyAWaitingRoomIsCancelledAndOnlyByItsCreator(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		w.connect(code, w.eve).cannot(rooms.Cancel, "not-seated")
		w.connect(code, w.ana).do(rooms.Cancel)
		equal(w, "phase", w.look(code).Phase, rooms.Closed)
		_, err := w.hub.Join(w.Context(), code, w.bob)
		w.refused(err, "room-closed")

		ana, _ := w.start(noughts)
		ana.cannot(rooms.Cancel, "already-started")
	})
}

func TestBadSettingsOpenNoRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		for code, settings := range map[string]rooms.Settings{
			"unknown-game":  game("chess", ""),
			"option-range":  game("tictactoe size=99", ""),
			"unknown-level": {Game: "tictactoe", Bot: "divine"},
			"solo-room":     {Game: "duel", Options: rules.Options{"players": "1"}, Bot: rules.Easy},
			"bad-clock":     {Game: "tictactoe", Clock: rooms.TimeControl{Bank: time.Second}},
		} {
			_, err := w.hub.Create(w.Context(), w.ana, 0, settings)
			w.refused(err, code)
		}
		for _, seat := range []rules.Seat{rules.Spectator, 1, rules.Chance} {
			_, err := w.hub.Create(w.Context(), w.ana, seat, game("duel players=1", ""))
			w.refused(err, "bad-seat")
		}
		equal(w, "rooms in memory", w.hub.Resident(), 0)
	})
}

func TestNobodyInParticularGetsNoSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		_, err := w.hub.Create(w.Context(), "", 0, noughts)
		w.refused(err, "no-guest")
		_, err = w.hub.Join(w.Context(), w.create(noughts), "")
		w.refused(err, "no-guest")
	})
}

func TestATakenCodeIsDrawnAgain(t *testing.T) {
	inWorld(t, func(w *world) {
		w.store.next("Append", func(func() error) error { return rooms.ErrConflict })
		equal(w, "phase", w.look(w.create(noughts)).Phase, rooms.Waiting)
		equal(w, "rooms in memory", w.hub.Resident(), 1)
	})
}

func TestAWrongCodeIsRefusedAndTakesNoMemory(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, code := range []string{"", "BCDFG", "BCDF", "BCDFGH", "BCAFG", "../..", "\xff\xff\xff\xff\xff"} {
			_, err := w.hub.Join(w.Context(), code, w.bob)
			w.refused(err, "no-room")
		}
		equal(w, "rooms in memory", w.hub.Resident(), 0)
	})
}

func TestASloppilyTypedCodeFindsItsRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		creation := w.journal(w.create(noughts))[0]
		_, err := w.store.Append(w.Context(), "BCK7X", 0, creation.Data, nil)
		w.must(err)
		for _, typed := range []string{"bck7x", " BCK7X\n", "BC-K7 X", "вск7х"} {
			equal(w, typed, w.connect(typed, w.eve).Code(), "BCK7X")
		}
	})
}
