package rooms_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func (w *world) setPaused(paused bool) {
	w.Helper()
	w.must(w.hub.ChangeHouse(w.Context(), func(house *rooms.House) { house.Paused = paused }))
}

func (w *world) winners() (winners []rules.Seat) {
	w.Helper()
	results, err := w.hub.Results(w.Context())
	w.must(err)
	for _, result := range results {
		winners = append(winners, result.Outcome.Winner)
	}
	return winners
}

func TestAPauseStopsClocksAndClaimsAlsoAcrossACrash(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("tictactoe", "600+0"))
		ana.play("a1")
		bob.play("b2")
		ana.Close()
		w.pass(20 * time.Second)
		w.setPaused(true)
		w.pass(time.Hour)
		equal(w, "Ana", bob.view().Players[0], rooms.Player{ID: w.ana, Face: w.hub.FaceOf(w.ana), Name: "Ana", Gone: true, ClaimIn: time.Minute, Left: 580 * time.Second})
		bob.cannot(rooms.Claim, "opponent-here")

		w.crash(time.Hour)
		w.pass(time.Hour)
		bob = bob.again()
		equal(w, "paused", bob.view().Paused, true)
		w.setPaused(false)
		bob.cannot(rooms.Claim, "opponent-here")
		w.pass(579 * time.Second)
		equal(w, "phase", bob.view().Phase, rooms.Playing)
		w.pass(6 * time.Second)
		w.ended(bob.view(), 1, "timeout")
	})
}

func TestTheHostEndsAMatchAndCorrectsIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		for _, winner := range []rules.Seat{0, rules.Nobody, 1, 1} {
			w.must(w.hub.Rule(w.Context(), ana.Code(), winner))
			equal(w, "results", w.winners(), []rules.Seat{winner})
		}
		w.restart(0)
		w.ended(w.look(ana.Code()), 1, "ruled")
		equal(w, "score", w.look(ana.Code()).Score, rooms.Score{Wins: [2]int{0, 1}})
	})
}

func TestClosingARoomCallsItsMatchOff(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		w.must(w.hub.CloseRoom(w.Context(), ana.Code()))
		ana.cannot(rooms.Rematch, "room-closed")
		equal(w, "score", ana.view().Score, rooms.Score{})
		equal(w, "open rooms", len(w.hub.OpenTables(w.Context())), 0)
	})
}

func TestATransferIsAnnouncedAndSignsTheOldDeviceOut(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		token, err := w.hub.Transfer(w.Context(), w.ana)
		w.must(err)
		equal(w, "announced", bob.view().Players[0].Transferred, true)
		w.refused(ana.try(ana.move("a1")), "signed-out")
		guest, err := w.hub.Identify(w.Context(), token)
		w.must(err)
		w.connect(bob.Code(), guest.ID).play("a1")
	})
}

func TestARemovedGuestLosesTheirMatches(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		waiting := w.create(noughts)
		w.must(w.hub.Remove(w.Context(), w.ana))
		w.ended(bob.view(), 1, "abandoned")
		equal(w, "dismissed", []bool{ana.Dismissed(), bob.Dismissed()}, []bool{true, false})
		equal(w, "her waiting room", w.look(waiting).Phase, rooms.Closed)
	})
}

func TestAnArrangementCanBeRepeatedAfterAnyFailure(t *testing.T) {
	inWorld(t, func(w *world) {
		a := rooms.Arrangement{
			Code: rooms.NewCode(), Players: [2]string{w.ana, w.bob},
			Settings: game("mastermind mode=two-way", ""), Secrets: [2]string{"set 1111", "set 2222"},
		}
		a.Settings.Event = "cup"
		w.store.next("Append", fail)
		w.failed(w.hub.Arrange(w.Context(), a))
		for range 2 {
			w.must(w.hub.Arrange(w.Context(), a))
			w.restart(0)
		}
		ana := w.connect(a.Code, w.ana)
		equal(w, "moves", ana.view().Plies, 2)
		equal(w, "answer", ana.send(ana.move("2222")), "4,0")
		ana.do(rooms.Resign)
		ana.cannot(rooms.Rematch, "no-rematch")

		a.Code = w.create(noughts)
		equal(w, "another room's code conflicts", errors.Is(w.hub.Arrange(w.Context(), a), rooms.ErrConflict), true)
		w.logged(outageBegins)
	})
}

func TestThirtyGuestsOfOneNameCanBeToldApart(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, wanted := range []string{"Ana", strings.Repeat("я", rooms.MaxName)} {
			names := make(chan string, 30)
			var class sync.WaitGroup
			for range cap(names) {
				class.Go(func() {
					guest, _, err := w.hub.Welcome(w.Context(), wanted)
					if err != nil {
						w.Error(err)
					}
					names <- guest.Name
				})
			}
			class.Wait()
			seen := map[string]bool{}
			for range cap(names) {
				seen[<-names] = true
			}
			equal(w, "different names", len(seen), cap(names))
		}
		kept, err := w.hub.Rename(w.Context(), w.ana, "Ana")
		w.must(err)
		equal(w, "the first Ana", kept, "Ana")
	})
}

func TestErasingEndsEverything(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(game("tictactoe", "60+0"))
		w.setPaused(true)
		w.must(w.hub.Erase(w.Context()))
		ana.Close()
		_, err := w.hub.Look(w.Context(), ana.Code())
		w.refused(err, "no-room")
		equal(w, "what is left", []any{ana.Dismissed(), w.hub.House(), len(w.hub.OpenTables(w.Context()))}, []any{true, rooms.House{}, 0})
		w.setPaused(true)
		w.pass(time.Hour)
	})
}
