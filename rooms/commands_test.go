package rooms_test

import (
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func TestAMoveIsAnsweredAndShownToAll(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind", ""))
		ana.play("set 1232")
		equal(w, "answer", bob.send(bob.move("1324")), "1,2")
		equal(w, "notices", ana.notices.Load(), 2)
		equal(w, "moves", ana.view().Recent, []rooms.Move{
			{Number: 1, By: 0, Text: "set"}, {Number: 2, By: 1, Text: "1324", Answer: "1,2"},
		})
	})
}

func TestARefusedCommandLeavesNoTrace(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		before := ana.Latest()
		w.refused(bob.try(bob.move("a1")), "not-your-turn")
		ana.cannot("dance", "unknown-command")
		c := ana.move("a1")
		for _, c.ID = range []string{"", strings.Repeat("я", 65)} {
			w.refused(ana.try(c), "bad-id")
		}
		c.ID, c.Match = strings.Repeat("я", 64), 2
		w.refused(ana.try(c), "stale")
		equal(w, "same snapshot", ana.Latest() == before, true)
		equal(w, "entries", len(w.journal(ana.Code())), 2)

		c.Match = 1
		ana.send(c)
	})
}

func TestTurnOnlyRises(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		for i, step := range []func(){
			func() { ana.play("a1") },
			func() { bob.play("b1") },
			func() { bob.do(rooms.Takeback); ana.do(rooms.Takeback) },
			func() { ana.do(rooms.Resign) },
			func() { bob.do(rooms.Rematch); ana.do(rooms.Rematch) },
		} {
			anaBefore, bobBefore := ana.view().Turn, bob.view().Turn
			step()
			if ana.view().Turn <= anaBefore || bob.view().Turn <= bobBefore {
				w.Errorf("step %d did not raise both turns", i)
			}
		}
	})
}

func TestAMoveFromBeforeATakebackIsStale(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		early := ana.move("c3")
		ana.play("a1")
		ana.do(rooms.Takeback)
		bob.do(rooms.Takeback)
		w.refused(ana.try(early), "stale")
	})
}

func TestTheOtherSeatsSimultaneousMoveMakesNothingStale(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind mode=two-way", ""))
		set := bob.move("set 1111")
		ana.play("set 2222")
		bob.send(set)

		guess := bob.move("3333")
		ana.play("4444")
		ana.play("5555")
		bob.send(guess)
	})
}

func TestADoubleTapIsOneMoveWhereTheSamePlayerMovesAgain(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind", ""))
		ana.play("set 1234")
		first, second := bob.move("1111"), bob.move("1111")
		equal(w, "answers", []string{bob.send(first), bob.send(first)}, []string{"1,0", "1,0"})
		w.refused(bob.try(second), "stale")
		equal(w, "plies", bob.view().Plies, 2)
	})
}

func TestAResendGetsItsAnswerAfterARestartAndARematch(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind", ""))
		ana.play("set 1122")
		guess := bob.move("1211")
		bob.send(guess)
		w.crash(time.Minute)
		ana, bob = ana.again(), bob.again()
		equal(w, "after a restart", bob.send(guess), "1,2")

		bob.do(rooms.Resign)
		ana.do(rooms.Rematch)
		accept := bob.command(rooms.Rematch)
		bob.send(accept)
		entries := len(w.journal(bob.Code()))
		for range 2 {
			equal(w, "after a rematch", bob.send(guess), "1,2")
			bob.send(accept)
			w.restart(0)
			bob = bob.again()
		}
		equal(w, "entries", len(w.journal(bob.Code())), entries)
	})
}

func TestTheSameIDWithAnotherBodyIsRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		sent := ana.move("a1")
		ana.send(sent)
		for range 2 {
			for _, c := range []rooms.Command{ana.move("b2"), ana.move("a1"), ana.command(rooms.Resign), ana.line("hello")} {
				c.ID = sent.ID
				w.refused(ana.try(c), "id-reused")
			}
			w.restart(0)
			ana = ana.again()
		}
	})
}

func TestAnIDBelongsToOneGuestInOneMatch(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		playAsC1 := func(t *tab, move string) {
			c := t.move(move)
			c.ID = "c1"
			t.send(c)
		}
		for range 2 {
			playAsC1(ana, "a1")
			playAsC1(bob, "b1")
			equal(w, "plies", ana.view().Plies, 2)
			ana.do(rooms.Resign)
			ana.do(rooms.Rematch)
			bob.do(rooms.Rematch)
			ana, bob = bob, ana
		}
	})
}
