package e2e

import (
	"strings"
	"testing"
)

func startAnalysis(t *testing.T, language string) (*parlour, *person) {
	t.Helper()
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	p := newPerson(t, server.address, phone, language)
	p.open("/")
	return server, p
}

func (p *person) seeAnalysis(ply int) {
	p.t.Helper()
	p.see(script(`body[data-ui-ready] .analysis:has(#state[data-shown="%s"])`, ply))
}

// awaitEngine waits until the engine has no more to say.
func (p *person) awaitEngine() {
	p.t.Helper()
	p.see(`#live[data-effort="0"] #best-line`)
}

func TestVariationsAreMadeSteppedThroughAndSentToAFriend(t *testing.T) {
	server, p := startAnalysis(t, "en")
	p.open("/games/draughts")
	p.tap("#analyse")
	p.seeAnalysis(0)
	p.draughtsTap("c3", "d4")
	p.seeAnalysis(1)
	p.draughtsDrag("f6", "e5")
	p.seeAnalysis(2)
	p.awaitEngine()
	p.read("#best-line", "d4×f6")
	p.inspect("analysis")

	p.tap(`[data-step="back"]`)
	p.seeAnalysis(1)
	p.draughtsTap("b6", "a5")
	p.seeAnalysis(2)
	p.tap("#flip")
	p.see(`.draughts-squares > :first-child > [data-at="a1"]`)
	p.draughtsSee("a1", "a1")
	p.draughtsTap("d4", "c5")
	p.seeAnalysis(3)
	p.draughtsSee("c5", "c5")
	p.tap("#open-side-panel")
	p.read("#tree .variation", "b6–a5")
	p.inspect("analysis-tree")
	if text := eval[string](p, `fetch(document.querySelector("#download").href).then((reply) => reply.text())`); !strings.Contains(text, "1. c3-d4 f6-e5 (1... b6-a5 2. d4-c5) *") {
		t.Errorf("the download lacks the variation:\n%s", text)
	}

	friend := newPerson(t, server.address, desktop, "ru")
	friend.open(eval[string](p, "location.pathname + location.search"))
	friend.seeAnalysis(3)
	friend.tap("#node-3")
	friend.seeAnalysis(2)
	friend.tap("#cut")
	friend.tap("#cut")
	friend.seeAnalysis(1)
	friend.seeNo("#tree .variation")
	friend.awaitEngine()
	friend.tap("#best-line")
	friend.seeAnalysis(2)
}

func TestAMistakeIsRetriedFromTheLosersSide(t *testing.T) {
	_, p := startAnalysis(t, "ru")
	code := p.openRoom(`{"game":"tictactoe","bot":"hard","seat":1}`)
	p.reach(1)
	// After a cross in the centre an edge loses, and after any other a square far from it does.
	opening := eval[string](p, `document.querySelector("[data-state=x]").dataset.at`)
	losing := map[string]string{"b2": "b1", "a1": "c3", "c3": "a1", "a3": "c1", "c1": "a3", "b1": "a3", "b3": "a1", "a2": "c1", "c2": "a1"}
	p.tap(square(losing[opening]))
	p.reach(3)
	p.resign()
	p.open("/r/" + code + "/matches/1?coach&ply=2")
	p.see("#hint")
	p.inspect("coach-with-retry")
	p.tap("body[data-ui-ready] #retry")
	p.seeAnalysis(1)
	p.seeNo("#hint")
	p.inspect("retry")
	p.tap(square(losing[opening]))
	p.read("#sentence", "ход из партии")
	p.inspect("retry-wrong")
	p.tap("#again")
	p.seeAnalysis(1)
	p.tap("#solution")
	p.read("#sentence", "выбор тренера")
	p.tap("#done")
	p.awaitEngine()
	p.read("#score", "Ничья")
	p.inspect("analysis-tictactoe")
}

func TestAnotherGuessIsTriedFromAnyPoint(t *testing.T) {
	_, p := startAnalysis(t, "en")
	for _, c := range []struct {
		game, guess string
		other       func()
	}{
		{"mastermind", "1122", func() { p.mastermindTap("3456"); p.tap(mastermindSubmit) }},
		{"hangman", "q", func() { p.tap("#key-e") }},
		{"battleship", "a1", func() { p.enterMove("e5") }},
	} {
		code := p.openRoom(`{"game":"` + c.game + `","options":{"mode":"one-way"},"bot":"easy","seat":1}`)
		p.reach(1)
		p.enterMove(c.guess)
		p.reach(2)
		p.resign()
		p.open("/r/" + code + "/matches/1?ply=1")
		p.tap("body[data-ui-ready] #analyse")
		p.seeAnalysis(1)
		p.inspect("analysis-" + c.game)
		c.other()
		p.seeAnalysis(2)
		await[bool](p, `document.querySelectorAll("#tree .variation button").length === 1`)
	}
}

func TestAPositionIsSetUpByHandAndPlayedFrom(t *testing.T) {
	_, p := startAnalysis(t, "ru")
	p.open("/games/draughts")
	p.tap("#set-up")
	p.see(`body[data-ui-ready][data-page="position"]`)
	p.inspect("position")
	p.tap(`[data-squares^="."]`)
	p.tap("#at-b8")
	p.tap(`[name="piece"][value="B"]`)
	p.tap("#at-g5")
	p.tap(`[name="turn"][value="B"]`)
	p.tap(`[value="analyse"]`)
	p.read(".fault", "b8")
	p.see(`body[data-ui-ready] [data-on="g5"][data-king]`)
	p.tap(`[name="piece"][value="W"]`)
	p.tap("#at-b8")
	p.tap(`[value="analyse"]`)
	p.awaitEngine()
	p.read("#score", "Ничья")
	p.see(`.draughts-squares > :first-child > [data-at="a1"]`)
	p.tap("#open-side-panel")
	p.tap("#resume")
	p.see(`[name="seat"][value="black"]:checked + span`)
	if fen := eval[string](p, `document.querySelector("[name=fen]").value`); fen != "B:WKb8:BKg5" {
		t.Errorf("the form has the position %q", fen)
	}
}
