package rooms_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

func TestACorrectionThatARematchOvertakesIsRefused(t *testing.T) {
	for name, correct := range map[string]func(w *world, code string) error{
		"by number":  func(w *world, code string) error { return w.hub.RuleMatch(w.Context(), code, 1, 0) },
		"the latest": func(w *world, code string) error { return w.hub.Rule(w.Context(), code, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				ana, _ := w.start(noughts)
				ana.do(rooms.Resign)
				ana.do(rooms.Rematch)
				bob := w.secondHub().connect(ana.Code(), w.bob)
				w.store.next("Append", slowStart)
				corrected := make(chan error, 1)
				go func() { corrected <- correct(w, ana.Code()) }()
				w.pass(0)
				bob.do(rooms.Rematch)
				w.refused(<-corrected, "another-match")
				equal(w, "the rematch", []any{ana.view().Match, ana.view().Phase}, []any{2, rooms.Playing})
			})
		})
	}
}

func TestAMatchInAClosedRoomCanBeCorrected(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		w.must(w.hub.CloseRoom(w.Context(), ana.Code()))
		w.must(w.hub.RuleMatch(w.Context(), ana.Code(), 1, 1))
		w.restart(0)
		results, err := w.hub.Results(w.Context())
		w.must(err)
		equal(w, "results", []any{len(results), results[0].Outcome}, []any{1, rules.Outcome{Winner: 1, Reason: "ruled"}})
		equal(w, "phase", ana.again().view().Phase, rooms.Closed)
	})
}

func TestAMatchThatIsCalledOffSaysWhoseFirstMoveNeverCame(t *testing.T) {
	inWorld(t, func(w *world) {
		first, _ := w.start(game("tictactoe", "60+0"))
		second, _ := w.start(game("tictactoe", "60+0"))
		both, _ := w.start(game("duel", "60+0"))
		closed, _ := w.start(game("tictactoe", "60+0"))
		second.play("a1")
		w.must(w.hub.CloseRoom(w.Context(), closed.Code()))
		w.pass(time.Hour)
		for player, want := range map[*tab]rules.Seats{first: {true, false}, second: {false, true}, both: {true, true}, closed: {}} {
			result := player.Latest().Result()
			equal(w, "reason and no-show", []any{result.Outcome.Reason, result.NoShow, player.view().NoShow}, []any{rooms.ReasonCalledOff, want, want})
		}
	})
}

func TestABotLeavesARematchAloneOnceTheRoomIsClosed(t *testing.T) {
	inWorld(t, func(w *world) {
		ana := w.againstBot(0, noughts)
		ana.do(rooms.Resign)
		ana.do(rooms.Rematch)
		w.must(w.hub.CloseRoom(w.Context(), ana.Code()))
		ana.Close()
		w.pass(10 * time.Minute)
		equal(w, "rooms in memory", w.hub.Resident(), 0)
	})
}

func TestThereIsNoRematchWithARemovedGuest(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		bob.do(rooms.Resign)
		bob.do(rooms.Rematch)
		accept := ana.command(rooms.Rematch)
		w.must(w.hub.Remove(w.Context(), w.bob))
		w.refused(ana.try(accept), "opponent-removed")
		w.pass(0)
		equal(w, "offers", []any{ana.view().Offer, ana.view().May}, []any{rooms.Offer{}, []rooms.Kind(nil)})
	})
}

func TestARoomThatOpensDuringARemovalEndsToo(t *testing.T) {
	inWorld(t, func(w *world) {
		w.store.next("Append", slowStart)
		created := make(chan string, 1)
		go func() { created <- w.create(noughts) }()
		w.pass(0)
		w.must(w.hub.Remove(w.Context(), w.ana))
		code := <-created
		w.pass(0)
		equal(w, "phase", w.look(code).Phase, rooms.Closed)
	})
}

func TestARemovedGuestIsToldApartFromAStranger(t *testing.T) {
	inCluster(t, func(a, b *world) {
		guest, token, err := a.hub.NewGuest(a.Context(), "Vera")
		a.must(err)
		vera := b.connect(a.create(noughts), guest.ID)
		defer b.bus().Cut()()
		a.must(a.hub.Remove(a.Context(), guest.ID))
		a.pass(0)
		_, err = b.hub.Identify(a.Context(), token)
		equal(a, "removed, not found and dismissed, on a node that missed the news",
			[]bool{errors.Is(err, rooms.ErrRemoved), errors.Is(err, rooms.ErrNotFound), vera.Dismissed()}, []bool{true, true, true})
	})
}

func TestNoRoomOutlastsAnErase(t *testing.T) {
	for _, slow := range []fault{slowStart, slowReply} {
		inWorld(t, func(w *world) {
			w.store.next("Append", slow)
			go func() { _, _ = w.hub.Create(w.Context(), w.ana, 0, noughts) }()
			w.pass(0)
			w.must(w.hub.Erase(w.Context()))
			_, err := w.hub.Create(w.Context(), w.bob, 0, noughts)
			w.refused(err, "no-guest")
			w.pass(time.Second)
			stored, err := w.store.OpenRooms(w.Context())
			w.must(err)
			equal(w, "open rooms, in memory and stored", []int{w.hub.OpenCount(), len(stored)}, []int{0, 0})
		})
	}
}

func TestChosenNamesAreHiddenAndNotLost(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		ana.say("hello")
		owl := w.guest("Calm Owl 2")
		everywhere := func() []string {
			guest, err := w.hub.Guest(w.Context(), w.ana)
			w.must(err)
			view := ana.view()
			return slices.Compact([]string{
				guest.Name, view.Players[0].Name, view.Chat[0].Name, w.transcript(ana.Code()).Players[0].Name,
				w.hub.OpenTables(w.Context())[0].Seated[0].Name,
			})
		}
		change := func(do func(*rooms.House)) { w.must(w.hub.ChangeHouse(w.Context(), do)) }

		change(func(h *rooms.House) {
			h.MadeUpNames, h.NameWords = true, [][2][]string{{{"Brisk"}, {"Fox"}}, {{"Calm"}, {"Owl"}}}
		})
		hidden := everywhere()
		equal(w, "the stand-in", []any{len(hidden), hidden[0][:10]}, []any{1, "Brisk Fox "})
		madeUp, err := w.hub.Guest(w.Context(), owl)
		w.must(err)
		equal(w, "a name that was made up", madeUp.Name, "Calm Owl 2")
		change(func(h *rooms.House) { h.MadeUpNames = false })
		equal(w, "once they are allowed again", everywhere(), []string{"Ana"})

		change(func(h *rooms.House) { h.MadeUpNames, h.Names = true, map[string]string{w.ana: "Anna K"} })
		_, err = w.hub.Rename(w.Context(), w.ana, "Rude")
		w.must(err)
		equal(w, "a name from the host", everywhere(), []string{"Anna K"})
	})
}

func TestASlowResyncBringsNoErasedRoomBack(t *testing.T) {
	inCluster(t, func(a, b *world) {
		onTwoNodes(a, b, noughts)
		a.store.next("OpenRooms", slowReply)
		b.bus().Cut()()
		a.pass(100 * ms)
		a.must(a.hub.Erase(a.Context()))
		a.pass(time.Minute)
		equal(a, "open rooms", []int{a.hub.OpenCount(), b.hub.OpenCount()}, []int{0, 0})
	})
}

func TestAGuestWhoseJoinOnlySeemsToFailHasTimeToArrive(t *testing.T) {
	inWorld(t, func(w *world) {
		w.pass(time.Minute)
		ana := w.connect(w.create(noughts), w.ana)
		w.store.next("Append", loseReply)
		_, err := w.hub.Join(w.Context(), ana.Code(), w.bob)
		w.failed(err)
		w.pass(5 * time.Second)
		equal(w, "phase", ana.view().Phase, rooms.Playing)
		ana.seesGone(false, false)
		w.logged(outageBegins)
	})
}

func TestARenameThatOnlySeemsToFailShowsInTheLists(t *testing.T) {
	inWorld(t, func(w *world) {
		w.create(noughts)
		listed := func() string { return w.hub.OpenTables(w.Context())[0].Seated[0].Name }
		equal(w, "before", listed(), "Ana")
		w.store.next("RenameGuest", loseReply)
		_, err := w.hub.Rename(w.Context(), w.ana, "Nastya")
		w.failed(err)
		equal(w, "after", listed(), "Nastya")
	})
}

func TestOfTwoChallengersOnTwoNodesOneSucceeds(t *testing.T) {
	for _, slow := range []fault{slowStart, slowReply} {
		inCluster(t, func(a, b *world) {
			challenge := noughts
			challenge.Rival = a.eve
			defer b.bus().Cut()()
			a.store.next("Append", slow, slow)
			outcomes := make(chan string, 2)
			for node, guest := range map[*world]string{a: a.ana, b: b.bob} {
				go func() {
					_, err := node.hub.Create(a.Context(), guest, 0, challenge)
					outcomes <- fmt.Sprint(err == nil, rules.CodeOf(err))
				}()
			}
			equal(a, "outcomes", slices.Sorted(slices.Values([]string{<-outcomes, <-outcomes})), []string{"falsenot-free", "true"})
			stored, err := a.store.OpenRooms(a.Context())
			a.must(err)
			equal(a, "open rooms", len(stored), 1)
		})
	}
}

func TestNothingOutlastsAnEraseOnAnotherNode(t *testing.T) {
	for name, open := range map[string]func(*world) error{
		"room": func(w *world) error {
			_, err := w.hub.Create(w.Context(), w.ana, 0, noughts)
			return err
		},
		"quiz": func(w *world) error {
			_, err := w.hub.Quizzes().Create(w.Context(), w.ana, quiz.Plan{Rounds: []quiz.Round{{Game: "mastermind"}}})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			inCluster(t, func(a, b *world) {
				a.store.next("Append", slowStart)
				opened := make(chan error)
				go func() { opened <- open(b) }()
				a.pass(0)
				a.must(a.hub.Erase(a.Context()))
				a.refused(<-opened, "no-guest")
				a.pass(time.Minute)
				stored, err := a.store.OpenRooms(a.Context())
				a.must(err)
				for _, node := range []*world{a, b} {
					equal(a, "rooms stored, rooms and quizzes", []int{len(stored), node.hub.OpenCount(), len(node.hub.Quizzes().Open(""))}, []int{0, 0, 0})
				}
			})
		})
	}
}
