package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func (t *tab) seesGone(first, second bool) {
	t.w.Helper()
	players := t.view().Players
	equal(t.w, "gone", []bool{players[0].Gone, players[1].Gone}, []bool{first, second})
}

func TestTwoTabsShareASeatAndOneKeepsThePlayerPresent(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		second := ana.again()
		ana.play("a1")
		bob.play("b1")
		second.play("a2")
		equal(w, "views", ana.view(), second.view())
		ana.Close()
		ana.Close()
		w.pass(time.Hour)
		bob.seesGone(false, false)
		second.Close()
		w.pass(3 * time.Second)
		bob.seesGone(true, false)
	})
}

func TestAHalfOpenConnectionThatEndsLateMarksNobodyAbsent(t *testing.T) {
	inWorld(t, func(w *world) {
		old, bob := w.start(noughts)
		w.pass(time.Minute)
		old.again().play("a1")
		w.pass(time.Minute)
		old.Close()
		w.pass(time.Hour)
		bob.seesGone(false, false)
		bob.cannot(rooms.Claim, "opponent-here")
	})
}

func TestAReloadIsNotAnAbsenceAndAReturnShowsAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		ana.Close()
		w.pass(2 * time.Second)
		bob.seesGone(false, false)
		w.pass(time.Second)
		bob.seesGone(true, false)
		ana.again().seesGone(false, false)
	})
}

func TestAPlayerWhoHasJustJoinedHasTimeToConnect(t *testing.T) {
	inWorld(t, func(w *world) {
		w.pass(time.Hour)
		ana := w.connect(w.create(noughts), w.ana)
		w.join(ana.Code(), w.bob)
		w.pass(29 * time.Second)
		ana.seesGone(false, false)
		w.pass(time.Second)
		ana.seesGone(false, true)
	})
}

func TestAfterARestartUnknownIsNotAbsent(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		ana.play("b2")
		w.crash(time.Hour)
		ana = ana.again()
		w.pass(29 * time.Second)
		ana.seesGone(false, false)
		w.pass(time.Minute)
		ana.seesGone(false, true)
		ana.cannot(rooms.Claim, "opponent-here")
		w.pass(time.Second)
		ana.do(rooms.Claim)
	})
}

func TestSpectatorsAreCountedByGuest(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		ana.again()
		eve := w.connect(ana.Code(), w.eve)
		eve.again()
		stranger := w.connect(ana.Code(), "")
		stranger.again()
		w.pass(time.Second)
		equal(w, "spectators", ana.view().Spectators, 3)
		eve.Close()
		stranger.Close()
		w.pass(time.Second)
		equal(w, "spectators", ana.view().Spectators, 2)
	})
}

func TestACrowdCostsOneBroadcast(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		w.pass(time.Second)
		ana.notices.Store(0)
		version := ana.Latest().Version()
		for range 100 {
			w.connect(ana.Code(), "")
			w.pass(ms)
		}
		w.pass(time.Hour)
		equal(w, "notices and spectators", []int{int(ana.notices.Load()), ana.view().Spectators}, []int{1, 100})
		equal(w, "version", ana.Latest().Version(), version)
	})
}

func TestAClosedWatchHearsNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		bob.Close()
		ana.play("a1")
		w.pass(time.Minute)
		equal(w, "notices", bob.notices.Load(), 0)
	})
}
