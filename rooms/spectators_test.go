package rooms_test

import (
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

func (t *tab) prediction(seat int) rooms.Command {
	c := t.command(rooms.Predict)
	c.Seat = &seat
	return c
}

func (t *tab) sealed(text string) rooms.Command {
	c := t.command(rooms.SealedGuess)
	c.Side, c.Text = new(0), text
	return c
}

func (t *tab) reaction(name string) rooms.Command {
	c := t.command(rooms.React)
	c.Reaction = name
	return c
}

func (w *world) spectators(code string) (told []string) {
	w.Helper()
	spectators, err := w.hub.SpectatorsOf(w.Context(), code, 1)
	w.must(err)
	for _, s := range spectators {
		told = append(told, fmt.Sprint(s.Name, " ", s.Points, " ", s.Predicted, " ", s.Knew))
	}
	return told
}

func TestPicksEarnMoreTheEarlierTheyCameAndSurviveARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(game("mastermind", ""))
		eve, leo, late := w.connect(ana.Code(), w.eve), w.connect(ana.Code(), w.guest("Leo")), w.connect(ana.Code(), w.guest("Late"))
		w.refused(eve.try(eve.sealed("1232")), "no-secret")
		eve.send(eve.prediction(1))
		ana.play("set 1232")
		eve.send(eve.sealed("1232"))
		leo.send(leo.sealed("1232"))
		leo.send(leo.sealed("6666"))
		bob.play("1122")
		eve.send(eve.sealed("1232")) // the same again keeps its time
		leo.send(leo.sealed("1232"))
		w.pass(time.Second)
		equal(w, "what spectators see", []any{eve.view().Audience.Split, eve.view().Audience.Sealed}, []any{[2]int{0, 1}, 2})
		equal(w, "what players see", bob.view().Audience, rooms.Audience{})
		equal(w, "points before the end", w.spectators(ana.Code()), nil)

		w.restart(time.Minute)
		bob, eve, late = bob.again(), eve.again(), late.again()
		w.pass(time.Second)
		equal(w, "her own picks", eve.Own(eve.Latest()).Sealed[0], "1232")
		bob.play("1233")
		bob.play("1231")
		bob.play("1234")
		late.send(late.sealed("1232")) // only that code still fits
		late.send(late.prediction(1))
		bob.play("1232")
		w.refused(late.try(late.prediction(1)), "match-over")
		w.pass(0)
		want := []string{"Eve 400 1 2", "Leo 246 0 3", "Late 0 0 0"}
		equal(w, "points", w.spectators(ana.Code()), want)
		equal(w, "who knew it", []any{bob.view().Audience.Best[0].Name, bob.view().Audience.Scorers}, []any{"Eve", 2})
		equal(w, "her own points", eve.Own(eve.Latest()).Points, 400)

		w.must(w.hub.Rule(w.Context(), ana.Code(), 0))
		w.pass(0)
		equal(w, "after a correction", eve.Own(eve.Latest()).Points, 300)
	})
}

func TestPicksAreCheckedAndTakenOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		eve, stranger := w.connect(ana.Code(), w.eve), w.connect(ana.Code(), "")
		w.refused(ana.try(ana.prediction(0)), "seated")
		w.refused(stranger.try(stranger.prediction(0)), "no-guest")
		w.refused(eve.try(eve.prediction(2)), "bad-seat")
		w.refused(eve.try(eve.sealed("b2")), "no-secret")
		eve.cannot(rooms.Predict, "bad-seat")

		first := eve.prediction(0)
		w.store.next("Append", succeed)
		w.store.next("Append", loseReply)
		w.failed(eve.try(first))
		eve.send(first)
		eve.send(eve.prediction(1))
		eve.send(first)
		equal(w, "her pick", eve.Own(eve.Latest()).Winner, rules.Seat(1))
		first.Seat = new(1)
		w.refused(eve.try(first), "id-reused")
		for range 28 {
			eve.send(eve.prediction(1))
		}
		w.refused(eve.try(eve.prediction(1)), "too-many-picks")
	})
}

func TestAMoveDoesNotWaitForAPickToBeStored(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, _ := w.start(noughts)
		eve := w.connect(ana.Code(), w.eve)
		release := make(chan struct{})
		w.store.next("Append", func(write func() error) error { <-release; return write() })
		var picking sync.WaitGroup
		picking.Go(func() { eve.send(eve.prediction(0)) })
		w.pass(0)
		ana.play("b2")
		close(release)
		picking.Wait()
	})
}

func TestACrowdsReactionsAndPicksWakeEachWatchAFewTimes(t *testing.T) {
	inWorld(t, func(w *world) {
		const size, seconds = 1000, 2
		ana, _ := w.start(noughts)
		crowd := make([]*tab, size)
		for i := range crowd {
			crowd[i] = w.connect(ana.Code(), w.guest(strconv.Itoa(i)))
		}
		w.pass(time.Second)
		ana.notices.Store(0)
		for _, spectator := range crowd {
			spectator.send(spectator.reaction("applause"))
			spectator.send(spectator.reaction("wow")) // a guest counts once in a batch
			spectator.send(spectator.prediction(0))
			w.pass(seconds * time.Second / size)
		}
		w.pass(time.Second / 2)
		applause := 0
		for _, burst := range ana.view().Audience.Reactions {
			applause += burst.Counts[0]
			equal(w, "second reactions", burst.Counts[2], 0)
		}
		equal(w, "applause and split", []any{applause, crowd[0].view().Audience.Split}, []any{size, [2]int{size, 0}})
		equal(w, "few wakes", ana.notices.Load() <= 3*seconds, true)
		w.pass(10 * time.Second)
		equal(w, "old reactions", len(ana.view().Audience.Reactions), 0)

		w.refused(crowd[0].try(crowd[0].reaction("boo")), "unknown-reaction")
		w.must(w.hub.ChangeHouse(w.Context(), func(h *rooms.House) { h.Muted = []string{crowd[0].guest} }))
		w.refused(crowd[0].try(crowd[0].reaction("wow")), "muted")
	})
}

func TestPicksGoWithTheirRoomAndFacesWithAnErase(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		eve := w.connect(ana.Code(), w.eve)
		eve.send(eve.prediction(0))
		w.must(w.hub.ChooseFace(w.Context(), w.ana, 7))
		w.refused(w.hub.ChooseFace(w.Context(), w.ana, rooms.Faces+1), "bad-face")
		bob.do(rooms.Resign)
		w.pass(0)
		equal(w, "face", eve.view().Players[0].Face, 7)
		w.restart(time.Hour)
		equal(w, "face after a restart", w.hub.FaceOf(w.ana), 7)

		w.pass(time.Minute)
		_, err := w.hub.Expire(w.Context(), rooms.Retention{Matches: time.Minute}, rooms.Spared{})
		w.must(err)
		picks, err := w.store.Read(w.Context(), "_audience-"+ana.Code(), 0)
		equal(w, "picks", []any{len(picks), err}, []any{0, nil})

		w.must(w.hub.Erase(w.Context()))
		w.refused(w.hub.ChooseFace(w.Context(), w.ana, 8), "no-guest")
	})
}

func TestSpectatorsAndTheQueueCrossNodes(t *testing.T) {
	inCluster(t, func(a, b *world) {
		ana, bob := a.start(noughts)
		eve, leo := b.connect(ana.Code(), b.eve), a.connect(ana.Code(), a.guest("Leo"))
		eve.send(eve.prediction(0))
		leo.send(leo.prediction(1))
		eve.send(eve.reaction("wow"))
		eve.do(rooms.Queue)
		a.must(b.hub.ChooseFace(a.Context(), a.ana, 7))
		a.pass(time.Second)
		equal(a, "splits", [][2]int{eve.view().Audience.Split, leo.view().Audience.Split}, [][2]int{{1, 1}, {1, 1}})
		equal(a, "reaction and face", []int{ana.view().Audience.Reactions[0].Counts[2], ana.view().Players[0].Face}, []int{1, 7})

		bob.do(rooms.Resign)
		a.pass(handoverDelay + time.Second)
		equal(a, "points", a.spectators(ana.Code()), b.spectators(ana.Code()))
		equal(a, "next room and open rooms", []any{eve.view().Next, a.hub.OpenCount()}, []any{ana.view().Next, 1})
		equal(a, "seats", namesOf(eve.follow().view().Players), []string{"Eve", "Ana"})
	})
}

func TestATakebackDoesNotMakeALatePredictionEarly(t *testing.T) {
	inWorld(t, func(w *world) {
		ana, bob := w.start(noughts)
		eve := w.connect(ana.Code(), w.eve)
		alternate(ana, bob, "a1", "b1", "a2", "b2")
		eve.send(eve.prediction(0))
		bob.do(rooms.Takeback)
		ana.do(rooms.Takeback)
		bob.do(rooms.Resign)
		equal(w, "points", w.spectators(ana.Code()), []string{"Eve 0 0 0"})
	})
}
