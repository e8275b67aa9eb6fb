package rooms_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// retention is short, as virtual time costs a pulse a second while a match is timed.
const retention = 10 * time.Minute

func (w *world) expires(keep rooms.Retention, spared rooms.Spared, want rooms.Expired) {
	w.Helper()
	got, err := w.hub.Expire(w.Context(), keep, spared)
	w.must(err)
	equal(w, "expired", got, want)
}

func (w *world) wantDeleted(code string) {
	w.Helper()
	_, err := w.hub.Look(w.Context(), code)
	w.refused(err, "no-room")
}

// playAndLeave has Ana and Bob make some moves in a new room.
func (w *world) playAndLeave(settings rooms.Settings, moves ...string) string {
	ana, bob := w.start(settings)
	alternate(ana, bob, moves...)
	ana.Close()
	bob.Close()
	return ana.Code()
}

var anaWinsNoughts = []string{"a1", "b1", "a2", "b2", "a3"}

func TestAbandonedRoomsExpire(t *testing.T) {
	inWorld(t, func(w *world) {
		waiting, running := w.create(noughts), w.playAndLeave(noughts, "a1")
		finished := w.playAndLeave(noughts, anaWinsNoughts...)
		timed := w.playAndLeave(game("tictactoe", "3600+0"), "a1", "b1")
		slow, attended, watched := w.playAndLeave(noughts), w.create(noughts), w.playAndLeave(noughts)
		w.connect(attended, w.ana)
		w.connect(watched, "")
		keep := rooms.Retention{Rooms: retention}

		w.pass(retention - time.Minute)
		w.expires(keep, rooms.Spared{}, rooms.Expired{})
		late := w.connect(slow, w.ana)
		late.play("a1") // which leaves the listing as it was
		late.Close()

		w.pass(2 * time.Minute)
		w.expires(rooms.Retention{}, rooms.Spared{}, rooms.Expired{})
		w.expires(keep, rooms.Spared{}, rooms.Expired{ClosedRooms: 2})
		w.ended(w.look(running), rules.Nobody, rooms.ReasonCalledOff)
		for code, phase := range map[string]rooms.Phase{
			waiting: rooms.Closed, attended: rooms.Waiting, timed: rooms.Playing, slow: rooms.Playing, watched: rooms.Playing,
		} {
			equal(w, "phase", w.look(code).Phase, phase)
		}

		w.pass(retention + time.Second)
		w.expires(keep, rooms.Spared{}, rooms.Expired{ClosedRooms: 1, DeletedRooms: 1})
		w.wantDeleted(waiting)
		w.ended(w.look(finished), 0, "line")
	})
}

func TestMatchesExpireWithTheirResults(t *testing.T) {
	inWorld(t, func(w *world) {
		old, visited := w.playAndLeave(noughts, anaWinsNoughts...), w.playAndLeave(noughts, anaWinsNoughts...)
		table := noughts
		table.Event = "cup"
		inCup := w.playAndLeave(table, anaWinsNoughts...)
		w.pass(retention + time.Second)
		w.playAndLeave(noughts, anaWinsNoughts...)
		w.connect(visited, w.bob)
		before, err := w.hub.ResultsSince(w.Context(), 0)
		w.must(err)

		keep := rooms.Retention{Matches: retention}
		w.expires(keep, rooms.Spared{Event: func(id string) bool { return id == "cup" }}, rooms.Expired{DeletedRooms: 1})
		w.wantDeleted(old)
		news, err := w.hub.ResultsSince(w.Context(), before.Mark)
		w.must(err)
		equal(w, "readers begin again", news.All, true)
		equal(w, "results", len(news.Results), 3)
		history, err := w.hub.RoomsOf(w.Context(), w.ana, 10)
		w.must(err)
		equal(w, "history", len(history), 3)

		w.expires(keep, rooms.Spared{}, rooms.Expired{DeletedRooms: 1})
		w.wantDeleted(inCup)
	})
}

func TestChatExpiresAlsoFromARoomInMemory(t *testing.T) {
	inWorld(t, func(w *world) {
		quiet, _ := w.start(noughts)
		lively, _ := w.start(noughts)
		quiet.say("old")
		lively.say("old")
		w.pass(retention + time.Second)
		lively.say("new")
		w.expires(rooms.Retention{Chat: retention}, rooms.Spared{}, rooms.Expired{})
		equal(w, "quiet lines", len(quiet.view().Chat), 0)
		equal(w, "lively lines", len(lively.view().Chat), 2)

		quiet.say("again")
		w.restart(0)
		equal(w, "stored lines", len(quiet.again().view().Chat), 1)
	})
}

func TestADeletedRoomTakesItsSpectatorsChatAlong(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.playAndLeave(noughts, anaWinsNoughts...)
		eve := w.connect(code, w.eve)
		eve.say("well played")
		eve.Close()
		stored := func() int {
			lines, err := w.store.ReadChat(w.Context(), "_spectators-"+code)
			w.must(err)
			return len(lines)
		}
		equal(w, "lines before", stored(), 1)
		w.pass(retention + time.Second)
		w.expires(rooms.Retention{Matches: retention}, rooms.Spared{}, rooms.Expired{DeletedRooms: 1})
		equal(w, "lines after", stored(), 0)
	})
}

func TestGuestsWhoNeverPlayedExpire(t *testing.T) {
	inWorld(t, func(w *world) {
		watcher, entrant := w.guest("Wat"), w.guest("Ent")
		w.connect(w.playAndLeave(noughts, anaWinsNoughts...), watcher)
		w.pass(retention + time.Second)
		newcomer := w.guest("New")
		spared := rooms.Spared{Guest: func(id string) bool { return id == entrant }}
		w.expires(rooms.Retention{Guests: retention}, spared, rooms.Expired{Guests: 1})
		for _, id := range []string{w.ana, w.bob, w.eve, watcher, entrant, newcomer} {
			_, err := w.hub.Guest(w.Context(), id)
			equal(w, "forgotten", errors.Is(err, rooms.ErrNotFound), id == w.eve)
		}
	})
}

func TestTwoHubsExpireAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		running, finished := w.playAndLeave(noughts, "a1"), w.playAndLeave(noughts, anaWinsNoughts...)
		entries := len(w.journal(running))
		other := w.secondHub()
		w.pass(retention + time.Second)
		w.store.next("Append", slowStart, slowStart)
		var failures [2]error
		var both sync.WaitGroup
		for i, hub := range []*rooms.Hub{w.hub, other.hub} {
			both.Go(func() {
				_, failures[i] = hub.Expire(w.Context(), rooms.Retention{Rooms: retention, Matches: retention}, rooms.Spared{})
			})
		}
		both.Wait()
		w.must(errors.Join(failures[:]...))
		equal(w, "entries", len(w.journal(running)), entries+1)
		equal(w, "entries of the deleted room", len(w.journal(finished)), 0)
	})
}

func TestAFailedStepOfExpiryLeavesTheOthersTheirTurn(t *testing.T) {
	inWorld(t, func(w *world) {
		w.playAndLeave(noughts, "a1")
		w.pass(retention + time.Second)
		keep := rooms.Retention{Rooms: retention, Guests: retention}
		w.store.next("Append", fail)
		expired, err := w.hub.Expire(w.Context(), keep, rooms.Spared{})
		w.failed(err)
		equal(w, "expired", expired, rooms.Expired{Guests: 1})
		w.log.take()
		w.expires(keep, rooms.Spared{}, rooms.Expired{ClosedRooms: 1})
	})
}

func TestExpiryAsksTheOtherNodesWhoIsInARoom(t *testing.T) {
	inCluster(t, func(a, b *world) {
		empty, watched := b.playAndLeave(noughts, "a1"), b.playAndLeave(noughts, "a1")
		finished, visited := b.playAndLeave(noughts, anaWinsNoughts...), b.playAndLeave(noughts, anaWinsNoughts...)
		b.connect(watched, b.eve)
		b.connect(visited, b.ana)
		a.pass(retention + time.Second)
		a.expires(rooms.Retention{Rooms: retention, Matches: retention}, rooms.Spared{}, rooms.Expired{ClosedRooms: 1, DeletedRooms: 1})
		b.pass(0)
		b.ended(b.look(empty), rules.Nobody, rooms.ReasonCalledOff)
		b.wantDeleted(finished)
	})
}

func TestAGuestWhoHasComeBackDoesNotExpire(t *testing.T) {
	inWorld(t, func(w *world) {
		once, firstToken, err := w.hub.NewGuest(w.Context(), "Once")
		w.must(err)
		twice, token, err := w.hub.NewGuest(w.Context(), "Twice")
		w.must(err)
		w.pass(time.Hour)
		_, err = w.hub.Identify(w.Context(), firstToken)
		w.must(err)
		w.restart(24 * time.Hour)
		_, err = w.hub.Identify(w.Context(), token)
		w.must(err)
		w.restart(365 * 24 * time.Hour)
		_, err = w.hub.Expire(w.Context(), rooms.Retention{Guests: retention}, rooms.Spared{})
		w.must(err)
		for id, forgotten := range map[string]bool{once.ID: true, twice.ID: false} {
			_, err := w.hub.Guest(w.Context(), id)
			equal(w, "forgotten", errors.Is(err, rooms.ErrNotFound), forgotten)
		}
	})
}
