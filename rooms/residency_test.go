package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func TestAnIdleRoomLeavesMemoryAndComesBackTheSame(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		alternate(ana, bob, "a1", "b1")
		ana.say("back soon")
		offer := ana.command(rooms.Draw)
		ana.send(offer)
		before := ana.view()
		ana.Close()
		w.pass(time.Hour)
		equal(w, "rooms in memory while Bob stays", w.hub.Resident(), 1)
		bob.Close()
		w.pass(2 * time.Minute)
		equal(w, "rooms in memory", w.hub.Resident(), 0)

		ana = ana.again()
		ana.seesGone(false, true)
		bob = bob.again()
		ana.send(offer)
		equal(w, "view", ana.view(), before)
		bob.do(rooms.Draw)
		w.ended(ana.view(), rules.Nobody, "agreed")
	})
}

func TestAVisitKeepsARoomInMemoryLonger(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		w.pass(time.Minute)
		w.look(code)
		w.pass(2*time.Minute - ms)
		equal(w, "rooms in memory", w.hub.Resident(), 1)
		w.pass(ms)
		equal(w, "rooms in memory", w.hub.Resident(), 0)
	})
}

func TestAStartLoadsNoRoomWithNothingDue(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start(noughts)
		w.restart(0)
		w.pass(time.Second)
		equal(w, "rooms in memory", w.hub.Resident(), 0)
	})
}
