package rooms_test

import (
	"sync"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func (w *world) pair(guest, game string) string {
	w.Helper()
	code, err := w.hub.Pair(w.Context(), guest, rooms.Settings{Game: game})
	w.must(err)
	return code
}

func TestGuestsWhoWantTheSameGameMeet(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.pair(w.ana, "tictactoe")
		equal(w, "another game shares the room", w.pair(w.eve, "mastermind") == code, false)
		equal(w, "room", w.pair(w.bob, "TicTacToe"), code)
		equal(w, "phase", w.look(code).Phase, rooms.Playing)
	})
}

func TestNobodyIsPairedIntoOtherOptionsOrAnotherClock(t *testing.T) {
	inWorld(t, func(w *world) {
		w.create(game("tictactoe size=15", ""))
		w.create(game("tictactoe", "60+0"))
		equal(w, "phase", w.look(w.pair(w.bob, "tictactoe")).Phase, rooms.Waiting)
	})
}

func TestAnyGameMeansTheRoomThatHasWaitedLongest(t *testing.T) {
	inWorld(t, func(w *world) {
		oldest := w.create(game("mastermind", ""))
		w.pass(time.Second)
		w.pair(w.eve, "tictactoe")
		equal(w, "room", w.pair(w.bob, ""), oldest)
	})
}

func TestARoomForAnyGameBecomesTheGameThatTheSecondGuestWants(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, game := range w.hub.Games() {
			code := w.pair(w.ana, "")
			equal(w, "room", w.pair(w.bob, game.Name()), code)
			w.restart(0)
			equal(w, "game", w.look(code).Settings.Game, game.Name())
		}
	})
}

func TestAGuestNeverMeetsThemselves(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, game := range []string{"tictactoe", ""} {
			code := w.pair(w.ana, game)
			equal(w, "from a second tab", w.pair(w.ana, game), code)
			w.restart(0)
			equal(w, "after a restart", w.pair(w.ana, game), code)
			equal(w, "phase", w.look(code).Phase, rooms.Waiting)
		}
	})
}

func TestPairingPassesOverPrivateAndDesertedRooms(t *testing.T) {
	inWorld(t, func(w *world) {
		w.create(noughts)
		w.pass(time.Minute)
		w.create(rooms.Settings{Game: "tictactoe"})
		equal(w, "phase", w.look(w.pair(w.bob, "tictactoe")).Phase, rooms.Waiting)
	})
}

func TestPairingPassesOverARoomThatAnotherHubHasFilled(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		w.restart(0)
		w.secondHub().join(code, w.eve)
		equal(w, "phase", w.look(w.pair(w.bob, "tictactoe")).Phase, rooms.Waiting)
	})
}

func TestASoloGameCannotBePaired(t *testing.T) {
	inWorld(t, func(w *world) {
		_, err := w.hub.Pair(w.Context(), w.ana, game("duel players=1", ""))
		w.refused(err, "solo-room")
	})
}

func TestACrowdThatAsksAtOnceIsPairedOff(t *testing.T) {
	inWorld(t, func(w *world) {
		var crowd sync.WaitGroup
		for i := range 40 {
			guest := w.guest("Pupil")
			crowd.Go(func() {
				if _, err := w.hub.Pair(w.Context(), guest, rooms.Settings{Game: []string{"duel", "tictactoe"}[i%2]}); err != nil {
					w.Error(err)
				}
			})
		}
		crowd.Wait()
		w.lobbyBecame()
		seated := map[string]bool{}
		for _, table := range w.hub.Lobby(w.Context(), rooms.Playing, 100) {
			seated[table.Players[0]], seated[table.Players[1]] = true, true
		}
		equal(w, "guests and rooms", []int{len(seated), w.hub.Resident()}, []int{40, 20})
	})
}
