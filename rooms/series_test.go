package rooms_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

const handoverDelay = 12 * time.Second

func (t *tab) offerGame(name string) {
	t.w.Helper()
	c := t.command(rooms.AnotherGame)
	c.Game = name
	t.send(c)
	t.w.pass(0)
}

// follow goes along to the next room.
func (t *tab) follow() *tab {
	t.w.Helper()
	defer t.Close()
	return t.w.connect(t.view().Next, t.guest)
}

func namesOf(players []rooms.Player) (names []string) {
	for _, player := range players {
		names = append(names, player.Name+string(player.Bot))
	}
	return names
}

func TestAnotherGameKeepsTheOpponentTheScoreAndTheQueue(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("tictactoe", "300+2"))
		eve := w.connect(ana.Code(), w.eve)
		eve.do(rooms.Queue)
		ana.cannot(rooms.AnotherGame, "match-running")
		bob.do(rooms.Resign)
		bob.cannot(rooms.AnotherGame, "no-offer")
		ana.offerGame("duel")
		bob.offerGame("mastermind")
		equal(w, "the counter-offer", eve.view().Offer, rooms.Offer{Kind: rooms.AnotherGame, By: 1, Game: "mastermind"})

		accept := ana.command(rooms.AnotherGame)
		ana.send(accept)
		w.pass(0)
		ana.send(accept)
		bob.cannot(rooms.Rematch, "moved-on")
		next := eve.follow().view()
		equal(w, "seats", namesOf(next.Players), []string{"Bob", "Ana"})
		equal(w, "score", next.Score, rooms.Score{Wins: [2]int{0, 1}})
		equal(w, "terms", []any{next.Settings.Game, next.Settings.Options["mode"], next.Settings.Clock.String()}, []any{"mastermind", rules.TwoWay, "300+2"})
		equal(w, "queue", namesOf(next.Queue), []string{"Eve"})
		equal(w, "open rooms", w.hub.OpenCount(), 1)
	})
}

func TestABotAcceptsAnotherGame(t *testing.T) {
	inWorld(t, func(w *world) {
		settings := noughts
		settings.Bot = rules.Easy
		ana := w.connect(w.create(settings), w.ana)
		ana.do(rooms.Resign)
		ana.offerGame("mastermind")
		w.pass(5 * time.Second)
		equal(w, "seats", namesOf(ana.follow().view().Players), []string{"easy", "Ana"})
	})
}

func TestTheWinnerStaysOnAndKeepsAStreak(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		away, eve := w.connect(ana.Code(), w.guest("Away")), w.connect(ana.Code(), w.eve)
		away.do(rooms.Queue)
		eve.do(rooms.Queue)
		eve.cannot(rooms.Queue, "already-queued")
		ana.cannot(rooms.Queue, "seated")
		w.connect(ana.Code(), "").cannot(rooms.Queue, "no-guest")
		away.Close()
		w.pass(time.Second)

		bob.do(rooms.Resign)
		equal(w, "next pair", namesOf(bob.view().NextPair), []string{"Eve", "Ana"})
		w.pass(handoverDelay - time.Second)
		equal(w, "countdown", eve.view().HandoverIn, time.Second)
		w.pass(time.Second)
		ana, bob, eve = ana.follow(), bob.follow(), eve.follow()
		equal(w, "seats", []rules.Seat{eve.view().Seat, ana.view().Seat, bob.view().Seat}, []rules.Seat{0, 1, rules.Spectator})
		equal(w, "whoever was passed over", namesOf(bob.view().Queue), []string{"Away"})

		bob.do(rooms.Queue)
		eve.do(rooms.Resign)
		ana.do(rooms.PlayNext)
		w.pass(0)
		ana, bob = ana.follow(), bob.follow()
		equal(w, "streak", []int{int(ana.view().Holder), ana.view().Streak}, []int{1, 2})
		bob.do(rooms.Draw)
		ana.do(rooms.Draw)
		equal(w, "after a draw", []int{int(ana.view().Holder), ana.view().Streak}, []int{1, 0})
		ana.cannot(rooms.PlayNext, "nobody-waits")
	})
}

func TestPlayersOrTheHostCanHoldBackTheHandover(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		w.connect(ana.Code(), w.eve).do(rooms.Queue)
		bob.do(rooms.Resign)
		bob.do(rooms.Decline)
		w.pass(time.Minute)
		ana.do(rooms.Rematch)
		bob.do(rooms.Rematch)

		w.must(w.hub.ChangeHouse(w.Context(), func(h *rooms.House) { h.Paused = true }))
		ana.do(rooms.Resign)
		w.pass(time.Minute)
		equal(w, "next room during a pause", ana.view().Next, "")
		w.must(w.hub.ChangeHouse(w.Context(), func(h *rooms.House) { h.Paused = false }))
		w.pass(handoverDelay)
		equal(w, "seats", namesOf(ana.follow().view().Players), []string{"Eve", "Bob"})
	})
}

func TestTheQueueIsBounded(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		eve := w.connect(ana.Code(), w.eve)
		for range 3 {
			eve.do(rooms.Queue)
			eve.do(rooms.Unqueue)
		}
		eve.cannot(rooms.Unqueue, "not-queued")
		eve.cannot(rooms.Queue, "queued-too-often")
		for i := range 32 {
			w.connect(ana.Code(), w.guest(strconv.Itoa(i))).do(rooms.Queue)
		}
		w.connect(ana.Code(), w.guest("Late")).cannot(rooms.Queue, "queue-full")
		equal(w, "the last is here", ana.view().Queue[31].Gone, false)

		table := noughts
		table.Event = "1"
		code := rooms.NewCode()
		w.must(w.hub.Arrange(w.Context(), rooms.Arrangement{Code: code, Players: [2]string{w.ana, w.bob}, Settings: table}))
		w.connect(code, w.eve).cannot(rooms.Queue, "no-queue")
	})
}

func TestAFailureOnTheWayToTheNextRoomOpensItOnce(t *testing.T) {
	for step := 1; step <= 2; step++ {
		for _, fault := range []fault{fail, loseReply} {
			inWorld(t, func(w *world) {
				ana, bob := w.start(noughts)
				bob.do(rooms.Resign)
				ana.offerGame("mastermind")
				for range step {
					w.store.next("Append", succeed)
				}
				w.store.next("Append", fault)
				bob.offerGame("")
				w.log.take()
				w.restart(time.Minute)
				ana = ana.again()
				w.pass(5 * time.Second)
				equal(w, "the game", ana.follow().view().Settings.Game, "mastermind")
				equal(w, "open rooms", w.hub.OpenCount(), 1)
			})
		}
	}
}

func TestAnOfferOrAnObjectionHoldsTheTableOnlyWhileAPlayerIsHere(t *testing.T) {
	for _, kind := range []rooms.Kind{rooms.Rematch, rooms.Decline} {
		inWorld(t, func(w *world) {
			ana, bob := w.start(noughts)
			eve := w.connect(ana.Code(), w.eve)
			eve.do(rooms.Queue)
			w.connect(ana.Code(), w.guest("Leo")).do(rooms.Queue)
			bob.do(rooms.Resign)
			bob.do(kind)
			w.pass(time.Minute)
			equal(w, "next room", eve.view().Next, "")
			ana.Close()
			bob.Close()
			w.pass(handoverDelay + 4*time.Second)
			equal(w, "seats", namesOf(eve.follow().view().Players), []string{"Leo", "Eve"})
		})
	}
}
