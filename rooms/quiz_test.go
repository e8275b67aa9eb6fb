package rooms_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/rules/dice"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/rules/mastermind"
)

func TestAQuizRunsByItselfToTheEnd(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader := w.openQuiz(quiz.Mix(catalog.Games()).Rounds...)
		ana := w.admit(leader, w.ana)
		leader.must(quiz.Start)
		leader.Close()
		var seen []string
		for ana.View().Phase != quiz.Finished && len(seen) < 100 {
			view := ana.View()
			seen = slices.Compact(append(seen, fmt.Sprint(view.Round, view.Current.Game[:2], view.Phase[:1])))
			w.pass(time.Second)
		}
		equal(w, "phases", strings.Join(seen, " "),
			"1has 1hag 1har 2bas 2bag 2bar 3mas 3mag 3mar 4dis 4dig 4dir 5res 5reg 5rer 6has 6hag 6har")
		equal(w, "open quizzes", w.hub.Quizzes().Open(""), nil)
	})
}

func TestSolversAreRankedByScoreAndThenByTimeAndOthersByHowFarTheyCame(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader := w.openQuiz(codeRound("1234"))
		var phones []*phone
		for _, name := range []string{"Slow", "Lucky", "Quick", "Far", "Near", "Idle", "Middling"} {
			phones = append(phones, w.admit(leader, w.guest(name)))
		}
		leader.must(quiz.Start)
		leader.await(quiz.Guessing)
		phones[2].play("1111", "1234")
		equal(w, "answer", phones[0].play("1324"), "2,2")
		phones[0].play("1234")
		phones[1].play("1234")
		phones[3].play("5555")
		phones[4].play("1235")
		phones[6].play("1255")
		equal(w, "points before the reveal", phones[1].View().Standing.Points, 0)
		about(w, "the round", leader.await(quiz.Revealing), 59*time.Second)
		equal(w, "standings", leader.standings(),
			[]string{"1 Lucky 1000", "2 Quick 750", "3 Slow 500", "4 Near 300", "5 Middling 200", "6 Far 100", "7 Idle 0"})
		equal(w, "a mark", *phones[2].View().Mark, quiz.Mark{Place: 2, Person: quiz.Person{Guest: phones[2].guest, Name: "Quick", Face: w.hub.FaceOf(phones[2].guest)}, Solved: true, Guesses: 2, Points: 750})
		about(w, "the reveal", leader.await(quiz.Finished), 12*time.Second)
	})
}

func TestGuessingEndsWhenAllWhoAreHereHaveFinished(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, bob, eve := w.startQuiz(codeRound("1234"), codeRound("4321"))
		ana.play("1234")
		bob.play("1234")
		w.pass(20 * time.Second)
		eve.Close()
		about(w, "the wait for a reload", leader.await(quiz.Revealing), 3*time.Second)

		leader.await(quiz.Guessing)
		ana.Close()
		bob.Close()
		about(w, "a round that everybody has left", leader.await(quiz.Revealing), time.Minute)
	})
}

func TestARoundWaitsAWhileForSomeoneWhoLeftInTheMiddleOfTheirAttempt(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, bob, eve := w.startQuiz(codeRound("1234"))
		ana.play("1234")
		bob.play("1234")
		eve.play("1111")
		eve.Close()
		w.pass(12 * time.Second)
		eve = eve.again()
		eve.play("2222")
		eve.Close()
		about(w, "the wait", leader.await(quiz.Revealing), 18*time.Second)
	})
}

func TestGuestsSetInTurnAndTheHouseStandsIn(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		round := quiz.Round{Game: "mastermind", Setter: quiz.ByGuest, Seconds: 20}
		leader := w.openQuiz(round, round, round)
		ana, bob, eve := w.admit(leader, w.ana), w.admit(leader, w.bob), w.admit(leader, w.eve)
		leader.must(quiz.Start)
		equal(w, "roles", []any{ana.View().Role, ana.View().ToAct, bob.View().Role, bob.View().ToAct}, []any{quiz.SetterRole, true, quiz.GuesserRole, false})
		w.refused(bob.send(bob.command(quiz.Play, "set 1111")), "not-your-turn")
		ana.play("set 1234")
		leader.await(quiz.Guessing)
		w.refused(ana.send(ana.command(quiz.Play, "1234")), "not-your-turn")
		bob.play("1234")
		leader.await(quiz.Revealing)
		equal(w, "with half solving", leader.standings(), []string{"1 Ana 1000", "1 Bob 1000", "3 Eve 0"})

		leader.await(quiz.Setting)
		equal(w, "the second setter", leader.View().Setter.Name, "Bob")
		about(w, "the wait for a secret", leader.await(quiz.Guessing), 48*time.Second)
		equal(w, "Bob", []any{bob.View().Role, bob.View().ToAct, bob.View().Replaced}, []any{quiz.GuesserRole, true, true})

		eve.Close()
		leader.await(quiz.Setting)
		equal(w, "the setter after one who is away", leader.View().Setter.Name, "Ana")
	})
}

func TestAGuestAloneGuessesAtTheHousesSecret(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader := w.openQuiz(quiz.Round{Game: "hangman", Setter: quiz.ByGuest})
		self := w.admit(leader, leader.guest)
		self.must(quiz.Start)
		about(w, "the first card", self.await(quiz.Guessing), 6*time.Second)
		equal(w, "may guess", self.View().ToAct, true)
	})
}

func TestTheHouseGoesThroughTheHostsListWithoutRepeats(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		round := quiz.Round{Game: "hangman", List: true, Seconds: 5}
		_, err := w.hub.Quizzes().Create(w.Context(), w.ana, quiz.Plan{Rounds: []quiz.Round{round}})
		w.refused(err, "quiz-no-list")
		words := []string{"set heron", "set otter", "set stoat"}
		w.must(w.hub.ChangeHouse(w.Context(), func(h *rooms.House) { h.Secrets = map[string][]string{"hangman": append(words, "set ёж")} }))
		leader, _, _, _ := w.startQuiz(round, round, round, round)
		leader.await(quiz.Finished)
		results, err := w.hub.Quizzes().Results(w.Context(), leader.Code())
		w.must(err)
		var secrets []string
		for _, r := range results.Rounds {
			secrets = append(secrets, r.Secret)
		}
		equal(w, "secrets", slices.Sorted(slices.Values(secrets[:3])), words)
		if slices.Contains(words, secrets[3]) {
			w.Errorf("%q came twice", secrets[3])
		}
	})
}

func TestOneRollSettlesEverybodysBets(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, bob, eve := w.startQuiz(quiz.Round{Game: "dice"})
		for roll := range 5 {
			equal(w, "rolls", len(leader.View().Rolls), roll)
			late := eve.command(quiz.Play, "bet 7 1")
			ana.play("bet 5 10")
			bob.play("bet 9 10")
			w.refused(ana.send(ana.command(quiz.Play, "bet 5 10")), "not-your-turn")
			if roll == 0 {
				eve.play("bet 7 1")
				w.pass(250 * ms)
			} else {
				w.pass(15 * time.Second)
			}
			if roll < 4 {
				w.refused(eve.send(late), "stale")
			}
		}
		view := leader.View()
		equal(w, "phase", view.Phase, quiz.Revealing)
		for _, p := range []*phone{ana, bob} {
			own := p.View().Own.(dice.View)
			for i, round := range own.Rounds {
				equal(w, "roll", fmt.Sprint("roll ", round.Dice[0], " ", round.Dice[1]), view.Rolls[i])
			}
			equal(w, "rounds and success", []any{len(own.Rounds), p.View().Mark.Solved}, []any{5, own.Players[0].Balance > 100})
		}
		equal(w, "the rolls that Eve bet on", len(eve.View().Own.(dice.View).Rounds), 1)
	})
}

func TestRevealedGuessesHaveTheSeatAndTheRollThatTheirPlayerSaw(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, _, _ := w.startQuiz(codeRound("1234"), quiz.Round{Game: "dice"})
		ana.play("1111")
		seen := map[int][]quiz.Move{1: ana.View().Moves}
		leader.await(quiz.Revealing)
		leader.await(quiz.Guessing)
		for range 2 {
			ana.play("bet 5 10")
			w.pass(16 * time.Second)
		}
		leader.await(quiz.Revealing)
		seen[2] = slices.DeleteFunc(slices.Clone(ana.View().Moves), func(m quiz.Move) bool { return m.By == rules.Chance })
		equal(w, "bets", len(seen[2]), 2)

		guesses, err := w.hub.Quizzes().Guesses(w.Context(), leader.Code())
		w.must(err)
		equal(w, "guesses", guesses[ana.guest], seen)
	})
}

func TestAGuesserWhoHasFailedSeesNoSecretUntilTheReveal(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, _, _ := w.startQuiz(codeRound("4123"), codeRound("6354"))
		ana.play("1111", "2222", "3333", "4444", "5555", "6666")
		for _, p := range []*phone{ana, leader} {
			view := p.View()
			view.Overview = new(*view.Overview) // ids and codes are random, and might hold the digits
			view.Leader, view.Standings, view.Race, view.Standing, view.Setter = quiz.Person{}, nil, nil, quiz.Standing{}, quiz.Person{}
			if shown, _ := json.Marshal(view); strings.Contains(string(shown), "4123") || strings.Contains(string(shown), "6354") {
				t.Fatalf("a secret shows in %s", shown)
			}
		}
	})
	inQuizWorld(t, func(w *world) {
		leader, ana, _, _ := w.startQuiz(codeRound("1234"))
		leader.must(quiz.Next)
		equal(w, "at the reveal", ana.View().Own.(mastermind.View).Sides[0].Puzzle.Code, "1234")
	})
}

func TestWhoeverJoinsDuringARoundPlaysFromTheNext(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, _, _, _ := w.startQuiz(codeRound("1234"), codeRound("4321"))
		late := w.admit(leader, w.guest("Late"))
		equal(w, "role", []any{late.View().Role, late.View().Joined}, []any{quiz.WatcherRole, true})
		w.refused(late.send(late.command(quiz.Play, "1234")), "not-your-turn")
		leader.must(quiz.Next)
		leader.await(quiz.Guessing)
		equal(w, "answer", late.play("4321"), "4,0")
	})
}

func TestTheLeadersCommands(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		w.refused(w.openQuiz(codeRound("1234")).try(quiz.Start), "quiz-empty")
		leader, ana, bob, _ := w.startQuiz(quiz.Round{Game: "hangman", Secret: "set rude // ruder", Seconds: 60}, codeRound("1234"))
		for _, kind := range []quiz.Kind{quiz.Start, quiz.Next, quiz.Pause, quiz.Resume, quiz.Lock, quiz.Remove, quiz.Replace, quiz.Cancel} {
			w.refused(ana.try(kind), "quiz-not-leader")
		}

		w.pass(10 * time.Second)
		leader.must(quiz.Pause)
		w.pass(time.Hour)
		w.refused(ana.send(ana.command(quiz.Play, "e")), "quiz-paused")
		leader.must(quiz.Resume)
		about(w, "time left after a pause", ana.View().Left, 50*time.Second)

		leader.must(quiz.Lock)
		w.refused(w.hub.Quizzes().Join(w.Context(), leader.Code(), w.guest("Late")), "quiz-locked")
		w.must(w.hub.Quizzes().Join(w.Context(), leader.Code(), w.ana))

		removal := leader.command(quiz.Remove, "")
		removal.Guest = w.bob
		w.must(leader.send(removal))
		equal(w, "standings", leader.standings(), []string{"1 Ana 0", "1 Eve 0"})
		w.refused(bob.send(bob.command(quiz.Play, "e")), "quiz-not-joined")
		w.refused(w.hub.Quizzes().Join(w.Context(), leader.Code(), w.bob), "quiz-removed")

		ana.play("e")
		old := ana.command(quiz.Play, "r")
		leader.must(quiz.Replace)
		leader.await(quiz.Guessing)
		board := ana.View().Own.(hangman.View).Sides[0].Puzzle
		equal(w, "after a replacement", []any{board.Last == nil, board.Hint == "ruder", ana.View().Round}, []any{true, false, 1})
		w.refused(ana.send(old), "stale")

		next := leader.command(quiz.Next, "")
		next.Phase = quiz.Guessing
		w.must(leader.send(next))
		w.must(leader.send(next))
		next.ID = "a second tap"
		w.refused(leader.send(next), "stale")
		equal(w, "phase", leader.View().Phase, quiz.Revealing)

		leader.must(quiz.Cancel)
		equal(w, "the end", []any{ana.View().Phase, ana.View().Cancelled}, []any{quiz.Finished, true})
	})
}

func TestAPlayerMayStartOnceTheLeaderIsGone(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader := w.openQuiz(codeRound("1234"))
		ana := w.admit(leader, w.ana)
		w.pass(time.Hour)
		leader.Close()
		w.pass(50 * time.Second)
		w.refused(ana.try(quiz.Start), "quiz-not-leader")
		w.pass(15 * time.Second)
		equal(w, "the leader is gone", ana.View().LeaderGone, true)
		ana.must(quiz.Start)
	})
}

func TestPlayingAgainKeepsTheCompany(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, bob, eve := w.startQuiz(codeRound("1234"))
		w.refused(ana.try(quiz.Again), "quiz-running")
		eve.Close()
		leader.await(quiz.Finished)
		var codes [2]string
		for i, p := range []*phone{bob, ana} {
			var err error
			codes[i], err = p.Do(w.Context(), p.command(quiz.Again, ""))
			w.must(err)
		}
		equal(w, "one quiz for both", []string{codes[1], leader.View().Next}, []string{codes[0], codes[0]})
		next := w.watchQuiz(codes[0], w.bob)
		equal(w, "company", next.standings(), []string{"1 Ana 0", "1 Bob 0"})
		equal(w, "leader and setter", []any{next.View().Leads, next.View().Programme[0].Setter}, []any{true, quiz.ByHouse})
	})
}

func TestAQuickStartWaitsForTheCompanyThatIsOnItsWay(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, _, bob, _ := w.startQuiz(quiz.Round{Game: "mastermind", Setter: quiz.ByGuest})
		leader.must(quiz.Cancel)
		code, err := bob.Do(w.Context(), bob.command(quiz.Again, ""))
		w.must(err)
		next := w.watchQuiz(code, w.bob)
		next.must(quiz.Start)
		equal(w, "the first setter", next.View().Setter.Name, "Ana")
	})
}

func TestPlayingAgainKeepsOutWhoeverWasRemoved(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, _, eve := w.startQuiz(codeRound("1234"))
		removal := leader.command(quiz.Remove, "")
		removal.Guest = eve.guest
		w.must(leader.send(removal))
		leader.must(quiz.Cancel)
		code, err := ana.Do(w.Context(), ana.command(quiz.Again, ""))
		w.must(err)
		w.refused(w.hub.Quizzes().Join(w.Context(), code, eve.guest), "quiz-removed")
		equal(w, "company", w.watchQuiz(code, w.ana).standings(), []string{"1 Ana 0", "1 Bob 0"})
	})
}

func TestABadRoundIsRefusedWithItsNumberAndCause(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		create := func(rounds ...quiz.Round) error {
			_, err := w.hub.Quizzes().Create(w.Context(), w.ana, quiz.Plan{Rounds: rounds})
			return err
		}
		w.refused(create(), "quiz-rounds")
		w.refused(create(slices.Repeat([]quiz.Round{{Game: "dice"}}, 51)...), "quiz-rounds")
		for code, round := range map[string]quiz.Round{
			"unknown-game":         {Game: "chess"},
			"quiz-game":            {Game: "draughts"},
			"quiz-seconds":         {Game: "dice", Seconds: 4},
			"quiz-option":          {Game: "hangman", Options: rules.Options{"mode": "two-way"}},
			"option-range":         {Game: "hangman", Options: rules.Options{"lives": "99"}},
			"quiz-setter":          {Game: "hangman", Setter: "host"},
			"quiz-no-secret":       {Game: "dice", Setter: quiz.ByGuest},
			"quiz-secret-missing":  {Game: "hangman", Setter: quiz.ByLeader},
			"quiz-secret-unwanted": {Game: "hangman", Setter: quiz.ByHouse, Secret: "set word"},
			"set-first":            {Game: "mastermind", Secret: "1234"},
		} {
			err := create(codeRound("1234"), round)
			w.refused(err, code)
			refused, _ := errors.AsType[*quiz.RoundError](err)
			equal(w, "the round's number", refused.Round, 2)
		}
		for range 10 {
			w.must(create(codeRound("1234")))
		}
		w.refused(create(codeRound("1234")), "too-many-quizzes")
	})
}

func TestAQuizsCodeIsNoRoomsAndARoomsIsNoQuizs(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		code := w.openQuiz(codeRound("1234")).Code()
		_, err := w.hub.Look(w.Context(), code)
		w.refused(err, rooms.RefusalNoRoom)
		err = w.hub.Arrange(w.Context(), rooms.Arrangement{Code: code, Players: [2]string{w.ana, w.bob}, Settings: noughts})
		equal(w, "a room under the code", err, rooms.ErrConflict)
		_, err = w.hub.Quizzes().Look(w.Context(), w.create(noughts), "")
		w.refused(err, quiz.RefusalNoQuiz)
		_, err = w.hub.Quizzes().Look(w.Context(), strings.ToLower(code), "")
		w.must(err)
	})
}

func TestAGuessWakesOnlyItsGuesserAndProgressComesInBatches(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		leader, ana, bob, _ := w.startQuiz(quiz.Round{Game: "battleship"})
		w.pass(time.Second)
		bob.notices.Store(0)
		leader.notices.Store(0)
		for _, square := range strings.Fields("a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 b2 b3 b4 b5 b6 b7 b8 b9 c1 c2") {
			w.must(ana.send(ana.command(quiz.Play, square)))
		}
		w.pass(time.Second)
		equal(w, "notices to a guesser and a watcher", []int32{bob.notices.Load(), leader.notices.Load()}, []int32{0, 1})
		equal(w, "Ana's lane", leader.View().Race.Lanes[0].Guesses, 20)
	})
}

func TestASlowGuessHoldsUpNoOther(t *testing.T) {
	inQuizWorld(t, func(w *world) {
		_, ana, bob, _ := w.startQuiz(codeRound("1234"))
		release, done := make(chan struct{}), make(chan error)
		w.store.next("Append", func(call func() error) error { <-release; return call() })
		go func() { done <- ana.send(ana.command(quiz.Play, "1111")) }()
		bob.play("2222")
		close(release)
		w.must(<-done)
	})
}
