package rooms_test

import (
	"slices"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func codes(tables []rooms.Table) (codes []string) {
	for _, table := range tables {
		codes = append(codes, table.Code)
	}
	return codes
}

// lobbyBecame expects a notice from the lobby, and these rooms to be waiting in it.
func (w *world) lobbyBecame(want ...string) {
	w.Helper()
	select {
	case <-w.hub.LobbyChanged():
	default:
		w.Fatal("the lobby gave no notice")
	}
	equal(w, "lobby", codes(w.hub.Lobby(w.Context(), rooms.Waiting, 10)), want)
}

func TestTheLobbyShowsListedRoomsNewestFirst(t *testing.T) {
	inWorld(t, func(w *world) {
		older := w.create(noughts)
		w.pass(time.Second)
		newer := w.create(noughts)
		w.create(rooms.Settings{Game: "tictactoe"})
		w.lobbyBecame(newer, older)
		equal(w, "the first", codes(w.hub.Lobby(w.Context(), rooms.Waiting, 1)), []string{newer})

		w.join(older, w.bob)
		w.lobbyBecame(newer)
		playing := w.hub.Lobby(w.Context(), rooms.Playing, 10)
		equal(w, "playing", codes(playing), []string{older})
		equal(w, "seated", playing[0].Seated, [2]rooms.Player{{ID: w.ana, Face: w.hub.FaceOf(w.ana), Name: "Ana"}, {ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob"}})
	})
}

func TestAMoveLeavesTheLobbyAloneAndTheEndDoesNot(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		w.lobbyBecame()
		ana.play("a1")
		equal(w, "notices", len(w.hub.LobbyChanged()), 0)
		ana.do(rooms.Resign)
		w.lobbyBecame()
		equal(w, "listed", codes(w.hub.Listed(w.Context(), "", 10)), nil)
	})
}

func TestACancelledRoomLeavesTheLobbyUnasked(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.connect(w.create(noughts), w.ana)
		w.lobbyBecame(ana.Code())
		ana.do(rooms.Cancel)
		w.lobbyBecame()
	})
}

func TestARoomLeavesTheLobbyWithItsCreatorAndComesBackWithThem(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.connect(w.create(noughts), w.ana)
		w.lobbyBecame(ana.Code())
		for _, away := range []time.Duration{3 * time.Second, time.Hour} {
			ana.Close()
			w.pass(away)
			w.connect(ana.Code(), w.eve).Close()
			w.lobbyBecame()
			ana = ana.again()
			w.lobbyBecame(ana.Code())
		}
	})
}

func TestAfterARestartTheLobbyKeepsTheRoomsWhoseCreatorsReturn(t *testing.T) {
	inWorld(t, func(w *world) {
		kept := w.create(noughts)
		w.pass(time.Second)
		deserted := w.create(noughts)
		w.crash(time.Hour)
		w.lobbyBecame(deserted, kept)
		w.connect(kept, w.ana)
		w.pass(30 * time.Second)
		w.lobbyBecame(kept)
	})
}

func TestARoomWhoseCreationSeemedToFailDoesNotHauntTheLobby(t *testing.T) {
	inWorld(t, func(w *world) {
		w.pass(time.Hour) // past the sweep that follows a start
		w.store.next("Append", func(call func() error) error {
			w.store.next("Read", slowReply)
			return loseReply(call)
		})
		_, err := w.hub.Create(w.Context(), w.ana, 0, noughts)
		w.failed(err)
		w.pass(time.Minute)
		equal(w, "lobby", codes(w.hub.Lobby(w.Context(), rooms.Waiting, 10)), nil)
		w.logged(outageBegins)
	})
}

func TestListedRoomsArePagedByCode(t *testing.T) {
	inWorld(t, func(w *world) {
		want := []string{w.create(noughts), w.create(noughts), w.create(noughts)}
		slices.Sort(want)
		equal(w, "first page", codes(w.hub.Listed(w.Context(), "", 2)), want[:2])
		equal(w, "second page", codes(w.hub.Listed(w.Context(), want[1], 2)), want[2:])
	})
}

func TestARoomStaysListedForProgramsUntilItsCreatorLeaves(t *testing.T) {
	inWorld(t, func(w *world) {
		listed := func() int { return len(w.hub.Listed(w.Context(), "", 10)) }
		code := w.create(noughts)
		w.pass(time.Hour)
		equal(w, "before any socket", listed(), 1)
		w.connect(code, w.ana).Close()
		w.pass(time.Hour)
		w.look(code)
		equal(w, "after the last", listed(), 0)
	})
}
