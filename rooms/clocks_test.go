package rooms_test

import (
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

const ms = time.Millisecond

// running starts tic-tac-toe and plays the two moves that start the clocks. Ana is to move.
func (w *world) running(clock string) (ana, bob *tab) {
	ana, bob = w.start(game("tictactoe", clock))
	alternate(ana, bob, "a1", "b1")
	return ana, bob
}

func (t *tab) clocksShow(first, second time.Duration) {
	t.w.Helper()
	players := t.view().Players
	equal(t.w, "clocks", []time.Duration{players[0].Left, players[1].Left}, []time.Duration{first, second})
}

func (t *tab) lagging(move string, lag time.Duration) rooms.Command {
	c := t.move(move)
	c.Lag = lag
	return c
}

func TestTimeControlsAreReadAndWritten(t *testing.T) {
	for text, want := range map[string]string{"": "", "300+2": "300+2", "5\n": "5+0", "30/Move": "30/move", "1209600+0": "1209600+0"} {
		control, err := rooms.ParseTimeControl(text)
		equal(t, text, []any{control.String(), err}, []any{want, nil})
	}
	for _, text := range []string{"4+0", "1209601", "60+", "+2", "60+-1", "60+2/move", "1.5", "soon", "99999999999999999999"} {
		if _, err := rooms.ParseTimeControl(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestClocksRunOnceEachSeatHasMoved(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("tictactoe", "60+2"))
		w.pass(10 * time.Second)
		ana.play("a1")
		w.pass(10 * time.Second)
		equal(w, "Bob", ana.view().Players[1], rooms.Player{ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob", Left: time.Minute})
		bob.play("b1")
		w.pass(10 * time.Second)
		equal(w, "players", bob.view().Players, []rooms.Player{
			{ID: w.ana, Face: w.hub.FaceOf(w.ana), Name: "Ana", Left: 50 * time.Second, Ticking: true}, {ID: w.bob, Face: w.hub.FaceOf(w.bob), Name: "Bob", Left: time.Minute},
		})
	})
}

func TestAMoveEarnsTheIncrementAndTheEndStopsTheClocks(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("60+2")
		w.pass(10 * time.Second)
		ana.play("a2")
		w.pass(5 * time.Second)
		ana.clocksShow(52*time.Second, 55*time.Second)
		bob.do(rooms.Resign)
		w.pass(time.Hour)
		ana.clocksShow(52*time.Second, 55*time.Second)
		ana.do(rooms.Rematch)
		bob.do(rooms.Rematch)
		ana.clocksShow(time.Minute, time.Minute)
	})
}

func TestAPerMoveClockIsFullAtEveryTurn(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("30/move")
		w.pass(29 * time.Second)
		ana.play("a2")
		w.pass(20 * time.Second)
		ana.clocksShow(30*time.Second, 10*time.Second)
		ana.do(rooms.Takeback)
		bob.do(rooms.Takeback)
		ana.play("c3")
		ana.clocksShow(30*time.Second, 30*time.Second)
	})
}

func TestATakebackHandsTheClockBack(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("60+0")
		ana.play("a2")
		ana.do(rooms.Takeback)
		w.pass(10 * time.Second)
		bob.do(rooms.Takeback)
		w.pass(5 * time.Second)
		ana.clocksShow(55*time.Second, 50*time.Second)
	})
}

func TestTheFlagFallsUnaskedOnceNoMoveCanBeOnItsWay(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.running("60+0")
		w.pass(61*time.Second - ms)
		equal(w, "phase", ana.view().Phase, rooms.Playing)
		w.pass(ms)
		w.ended(ana.view(), 1, "timeout")
		ana.clocksShow(0, time.Minute)
	})
}

func TestAMoveWithASecondLeftCountsUnderLagAndIsNotChargedForIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.running("60+0")
		w.pass(59*time.Second + 400*ms)
		ana.send(ana.lagging("a2", 400*ms))
		ana.clocksShow(time.Second, time.Minute)
	})
}

func TestAMoveThatArrivesAfterZeroCountsOnlyIfLagExplainsIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.running("60+0")
		late, _ := w.running("60+0")
		w.pass(time.Minute + 300*ms)
		ana.send(ana.lagging("a2", 400*ms))
		ana.clocksShow(100*ms, time.Minute)
		w.refused(late.try(late.lagging("a2", 200*ms)), "match-over")
		w.ended(late.view(), 1, "timeout")
	})
}

func TestTheAllowanceForLagIsCappedAndNeverAddsTime(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("60+0")
		w.pass(10 * time.Second)
		ana.send(ana.lagging("a2", time.Hour))
		bob.send(bob.lagging("b2", time.Hour))
		ana.clocksShow(51*time.Second, time.Minute)
	})
}

func TestADrawCannotBeAcceptedOutOfTime(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("60+0")
		bob.do(rooms.Draw)
		w.pass(time.Minute + 500*ms)
		ana.cannot(rooms.Draw, "match-over")
		w.ended(ana.view(), 1, "timeout")
	})
}

func TestInASimultaneousTurnEachClockStopsAtItsOwnMove(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("duel", "60+0"))
		round(ana, bob)
		w.pass(10 * time.Second)
		ana.play("1")
		w.pass(10 * time.Second)
		ana.clocksShow(50*time.Second, 40*time.Second)
		round(bob)
		w.pass(time.Hour)
		w.ended(ana.view(), 0, "timeout")
	})
}

func TestTwoWhoRunOutTogetherDraw(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("duel", "30/move"))
		round(ana, bob)
		w.pass(31 * time.Second)
		w.ended(ana.view(), rules.Nobody, "timeout")
	})
}

func TestASilentTimedMatchIsCalledOffAndNotScored(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(game("tictactoe", "60+0"))
		untimed, _ := w.start(noughts)
		ana.play("a1")
		w.pass(time.Minute)
		equal(w, "call-off", ana.view().CallOffIn, 2*time.Minute)
		w.pass(2*time.Minute + time.Second)
		w.ended(ana.view(), rules.Nobody, "called-off")
		equal(w, "score", ana.view().Score, rooms.Score{})
		equal(w, "without a clock", untimed.view().Phase, rooms.Playing)
	})
}

func TestATimeoutIsTriedAgainUntilItIsStored(t *testing.T) {
	inWorld(t, func(w *world) {
		w.pass(500 * ms) // between two pulses
		ana, _ := w.running("60+0")
		w.store.next("Append", fail, fail)
		// Each failure stops the clocks for up to a second, and gives three back.
		w.pass(67 * time.Second)
		equal(w, "phase", ana.view().Phase, rooms.Playing)
		w.pass(3 * time.Second)
		w.ended(ana.view(), 1, "timeout")
		w.logged("cannot do what is due")
	})
}

func TestASleepingRoomStillEnds(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.running("600+0")
		ana.Close()
		bob.Close()
		w.pass(10 * time.Minute)
		equal(w, "asleep", []any{w.hub.Resident(), w.stored()}, []any{0, rooms.Playing})
		w.pass(time.Second)
		equal(w, "phase", w.stored(), rooms.Finished)
	})
}

func TestASleepingRoomEndsDespiteAFailedVisitAndAFailedWaking(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.running("600+0")
		w.restart(0)
		w.store.next("Read", fail, fail)
		_, err := w.hub.Look(w.Context(), ana.Code())
		w.failed(err)
		w.pass(11 * time.Minute)
		equal(w, "phase", w.stored(), rooms.Finished)
		w.logged("cannot wake a room")
	})
}

func TestARoomThatNobodyReturnsToEndsOnTimeAfterARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		w.running("10+0") // its deadline is sooner than the call-off that was stored first
		w.restart(time.Hour)
		w.pass(10 * time.Second)
		equal(w, "phase", w.stored(), rooms.Playing)
		w.pass(time.Second)
		equal(w, "phase", w.stored(), rooms.Finished)
	})
}

func TestARestartChargesNobody(t *testing.T) {
	for _, stop := range []func(*world, time.Duration){(*world).restart, (*world).crash} {
		inWorld(t, func(w *world) {
			w.pass(time.Hour)
			ana, _ := w.running("60+0")
			w.pass(20*time.Second + 500*ms)
			before := ana.view().Players[0].Left
			stop(w, 24*time.Hour)
			ana = ana.again()
			left := ana.view().Players[0].Left
			if gift := left - before; gift < 0 || gift > 4*time.Second {
				w.Fatalf("the clock went from %v to %v", before, left)
			}
			ana.play("a2")
			w.pass(time.Second)
			ana.clocksShow(left, 59*time.Second)
		})
	}
}
