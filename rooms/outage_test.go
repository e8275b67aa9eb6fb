package rooms_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

const outageBegins = "the store takes no writes"

func TestNobodyLosesOnTimeWhileTheDiskIsFull(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("60+0")
		w.pass(59500 * ms)
		w.store.setOutage(rooms.ErrDiskFull)
		c := ana.move("a2")
		for range 3 {
			equal(w, "the refusal names the cause", errors.Is(ana.try(c), rooms.ErrDiskFull), true)
			w.pass(time.Hour)
		}
		equal(w, "readiness", errors.Is(w.hub.Ready(), rooms.ErrDiskFull), true)
		equal(w, "ticking", bob.view().Players[0].Ticking, false)
		bob.clocksShow(3500*ms, time.Minute)

		notices := bob.notices.Load()
		w.store.setOutage(nil)
		w.pass(time.Second)
		w.must(w.hub.Ready())
		equal(w, "watchers are told that the clock runs", bob.notices.Load() > notices && bob.view().Players[0].Ticking, true)
		ana.send(c)
		equal(w, "lines logged", strings.Count(w.logged(outageBegins), "\n"), 2)
		w.pass(62 * time.Second)
		w.ended(ana.view(), 0, "timeout")
	})
}

func TestAnOutageIsNoticedWithoutAMove(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.running("60+0")
		w.pass(10 * time.Second)
		w.store.setOutage(rooms.ErrReadOnly)
		w.pass(time.Hour)
		ana.clocksShow(52*time.Second, time.Minute)
		w.logged(outageBegins)
	})
}

func TestAStoreThatKeepsFailingGivesTimeBackOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.running("60+0")
		w.pass(30500 * ms)
		for range 20 {
			w.store.next("Append", fail)
			w.failed(ana.try(ana.move("a2")))
			w.pass(time.Second)
		}
		ana.clocksShow(32*time.Second, time.Minute)
		w.logged(outageBegins)
	})
}

func TestAnOutageBringsNoClaimNearer(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.Close()
		w.store.setOutage(rooms.ErrDiskFull)
		w.pass(time.Hour)
		w.store.setOutage(nil)
		w.pass(2 * time.Second)
		equal(w, "the wait starts anew", bob.view().Players[0].ClaimIn > 55*time.Second, true)
		w.logged(outageBegins)
	})
}
