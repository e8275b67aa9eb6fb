package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
)

// quizParty is four phones and the big screen. Ana leads, and plays too.
type quizParty struct {
	server                 *parlour
	code                   string
	tv                     *person
	ana, boris, vera, gleb *person
}

func (q *quizParty) phones() []*person { return []*person{q.ana, q.boris, q.vera, q.gleb} }

func (p *person) seePhase(phase quiz.Phase) {
	p.t.Helper()
	p.see(`body[data-ui-ready] #own[data-phase="` + string(phase) + `"]`)
}

// quizMove does something that makes a move, and waits for its answer.
func (p *person) quizMove(do func()) {
	p.t.Helper()
	const place = `(({match, turn}) => match + " " + turn)(document.querySelector("#state").dataset)`
	before := eval[string](p, place)
	do()
	await[bool](p, place+" !== %s", before)
}

func (p *person) quizTap(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.quizMove(func() { p.tap(selector) })
	}
}

// skip has the leader end the phase, and waits until every phone shows the next.
func (q *quizParty) skip(to quiz.Phase) {
	q.ana.t.Helper()
	if to == quiz.Setting || to == quiz.Finished {
		q.ana.tap("#do-next")
	} else {
		q.ana.tap("#open-lead")
		q.ana.tap(`#lead [data-command="next"]`)
	}
	for _, p := range q.phones() {
		p.seePhase(to)
	}
}

// round inspects the card, the guessing and the reveal of one game. The clocks stand still but for the guessing.
func (q *quizParty) round(game string, guess func()) {
	q.ana.t.Helper()
	q.boris.see(`#state[data-game="` + game + `"]`)
	q.boris.see("#round-card .quiz-lesson")
	q.tv.inspectScene("card", game)
	q.skip(quiz.Guessing)
	q.server.stopClocks(false)
	guess()
	q.boris.inspect("quiz-" + game + "-guessing")
	q.tv.inspectScene("race", game)
	q.server.stopClocks(true)
	q.skip(quiz.Revealing)
	q.tv.inspectScene("reveal", game)
	q.boris.inspect("quiz-" + game + "-reveal")
}

func TestFourPhonesAndTheBigScreenPlayAQuizToThePodium(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	q := gatherParty(t)
	q.server.stopClocks(true)
	q.ana.tap("#do-start")

	q.vera.seePhase(quiz.Setting)
	q.vera.inspect("quiz-card")
	q.ana.inspect("quiz-setting")
	q.ana.fill("#phrase", "sea otter")
	q.ana.fill("#clue", "it swims")
	q.ana.tap("#set-phrase")
	q.ana.read("#sentence", "your secret")
	q.round("hangman", q.guessHangman)
	q.vera.read("#sentence", "+1000")
	q.ana.read("#sentence", "1 of 3 solved your secret")
	q.server.runClocksUntil(q.code, 5*time.Second)
	q.tv.inspectScene("standings", "four")

	for _, next := range []struct {
		game  string
		guess func()
	}{{"mastermind", q.guessMastermind}, {"battleship", q.guessBattleship}, {"region", q.guessRegion}, {"dice", q.bet}} {
		q.skip(quiz.Setting)
		q.round(next.game, next.guess)
	}

	q.skip(quiz.Finished)
	q.vera.see("#podium")
	q.vera.inspect("quiz-podium")
	q.tv.inspectScene("podium", "four")
	// The dice and the house's secrets have a say in who wins.
	results := api[struct{ Standings []struct{ Name string } }](q.server, "", "/quizzes/"+q.code+"/results", "")
	q.tv.read(`.screen-steps [data-rank="1"]`, results.Standings[0].Name)

	q.boris.tap("#do-again")
	for _, p := range q.phones() {
		p.seePhase(quiz.Gathering)
		p.read("#company-heading", "4")
	}
	q.boris.see("#do-start")
}

// gatherParty has Ana plan the quiz. Boris comes by the invitation, Vera by the QR code and Gleb by the code box.
func gatherParty(t *testing.T) *quizParty {
	q := &quizParty{server: startParlour(t)}
	named := func(name, language string) *person {
		p := newPerson(t, q.server.address, phone, language)
		p.takeName(name)
		return p
	}
	q.ana, q.boris, q.vera, q.gleb = named("Ana", "en"), named("Борис", "ru"), named("Vera", "en"), named("Gleb", "sr-Latn")
	q.tv = newPerson(t, q.server.address, television, "en")
	q.tv.open("/tv")

	q.ana.tap("#everyone-plays a")
	q.ana.tap("#round-1 summary")
	q.ana.inspect("quiz-plan")
	eval[bool](q.ana, `(() => {
		const form = Object.assign(document.createElement("form"), {method: "post", action: "./quizzes/new"});
		for (const [name, value] of new URLSearchParams(%s)) form.append(Object.assign(document.createElement("input"), {name, value}));
		return !document.body.appendChild(form).submit();
	})()`, "game=hangman&r1.setter=guest&r1.lives=4&r1.seconds=600&game=mastermind&r2.seconds=600&game=battleship&r3.seconds=600"+
		"&game=region&r4.seconds=600&game=dice&r5.seconds=600")
	q.ana.seePhase(quiz.Gathering)
	q.code = eval[string](q.ana, `document.querySelector("#state").dataset.room`)

	q.boris.read("#call", "Ana")
	q.boris.inspect("quiz-invited")
	q.boris.tap("#call form button")
	q.boris.see("#own[data-joined]")
	q.tv.see(`#live[data-players="2"]`)
	q.vera.open(strings.TrimPrefix(q.tv.scan("#screen-join img"), q.vera.origin))
	q.vera.inspect("quiz-joining")
	q.vera.tap("#join button")
	q.vera.see("#own[data-joined]")
	q.gleb.tap("#call [data-put-away]")
	q.gleb.fill(".code-form input", strings.ToLower(q.code))
	q.gleb.tap(".code-form button")
	q.gleb.tap("#join button")
	q.ana.read("#company-heading", "4 players")
	q.ana.inspect("quiz-gathering")
	q.tv.inspectScene("arrivals", "four")
	return q
}

func (q *quizParty) guessHangman() {
	q.vera.quizTap("#key-s", "#key-e", "#key-a", "#key-o", "#key-t", "#key-r")
	q.gleb.quizTap("#key-z", "#key-x", "#key-q", "#key-j")
	q.boris.quizTap("#key-z", "#key-e")
	for _, p := range []*person{q.ana, q.vera, q.gleb} {
		p.see(`#race li:nth-child(3) .done`)
	}
	q.tv.read("#screen-done", "2 of 3 done")
	for _, p := range []*person{q.gleb, q.boris, q.tv} {
		if eval[bool](p, `/o\W*t\W*t\W*e\W*r/i.test(document.querySelector("main").textContent)`) {
			p.t.Error("the secret shows before the reveal")
		}
	}
	q.gleb.inspect("quiz-failed")
	q.ana.inspect("quiz-setter")
}

func (q *quizParty) guessMastermind() {
	for i, p := range []*person{q.vera, q.boris} {
		p.mastermindTap([]string{"1122", "3456"}[i])
		p.quizTap(mastermindSubmit)
	}
	// A reload keeps both the attempt and the row that is being made.
	q.boris.mastermindTap("12")
	q.boris.open("/q/" + q.code)
	q.boris.mastermindShows(".draft", "12")
	q.boris.read(".tries", "3 4 5 6")
}

func (q *quizParty) guessBattleship() {
	for _, p := range []*person{q.vera, q.boris} {
		p.quizMove(func() {
			p.tap(square("e5"))
			p.see(square("e5") + ":is([data-ui-aimed], [data-last])")
			if eval[bool](p, `!!document.querySelector("[data-ui-aimed]:not([data-last])")`) {
				p.tap(square("e5"))
			}
		})
	}
}

func (q *quizParty) guessRegion() {
	for _, p := range []*person{q.vera, q.boris} {
		p.fill("#region-total input", "150")
		p.quizTap("#region-total button")
	}
}

func (q *quizParty) bet() {
	q.vera.diceCall(7)
	q.vera.quizTap(diceSubmit)
	for _, p := range []*person{q.ana, q.boris, q.gleb} {
		p.diceCall(2)
		p.quizTap(diceSubmit)
	}
	q.boris.read("#sentence", "2 из 5")
	q.tv.read("#screen-question", "2 of 5")
	q.vera.read("#dice-levels .goal", "above 100")
	q.vera.read("#help-text", "five rolls")
}

func TestOneGuestOpensAQuizWithOneTapAndPlaysItAlone(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	p := newPerson(t, startParlour(t).address, smallPhone, "en")
	p.open("/")
	p.tap("#everyone-plays button")
	p.seePhase(quiz.Gathering)
	p.read("#programme-heading", "6 rounds")
	p.tap("#do-start")
	p.seePhase(quiz.Guessing)
	p.quizTap("#key-e")
	p.tap("#open-lead")
	p.inspect("quiz-manage")
	p.tap(`#lead [data-command="pause"]`)
	p.tap("#do-resume")
	p.quizTap("#key-a")
}
