package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (p *person) seePosition(plies int) {
	p.t.Helper()
	p.see(script(`#state[data-shown="%s"]`, plies))
}

// typeMove plays a move through the box for typing them.
func (p *match) typeMove(seat int, move string) {
	p.t.Helper()
	player := p.seats[seat]
	before := player.plies()
	player.withSidePanel(func() {
		player.fill("#typed-move input", move)
		player.press(kb.Enter)
		p.reach(before + 1)
	})
}

// withSidePanel has the moves and the chat in sight for a while. A phone must open them.
func (p *person) withSidePanel(use func()) {
	p.t.Helper()
	if p.device.touch {
		p.tap("#open-side-panel")
		defer p.tap("#open-side-panel")
	}
	use()
}

func TestSteppingThroughAMatchAsItGoesOn(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	p.move(0, square("a1"))
	p.move(1, square("b2"))
	p.move(0, square("a2"))

	looker := p.seats[1]
	looker.tap(`[data-step="back"]`)
	looker.seePosition(2)
	looker.seeNo(square("a2") + "[data-state]")
	looker.inspect("looking-back")
	looker.tap(square("c3")) // the past takes no move
	looker.tap(`[data-step="last"]`)
	looker.seePosition(3)

	p.spectator.press(kb.ArrowLeft + kb.ArrowLeft)
	p.spectator.seePosition(1)
	p.move(1, square("c1"))
	p.spectator.seePosition(1)
	p.spectator.tap(`[data-look="4"]`)
	p.spectator.see("#sheet-c1[data-state]")
	p.spectator.see("#sheet-c3:not([data-state])")
	p.move(0, square("a3"))
	p.spectator.seePosition(5)
}

// lookBack steps to the position before, where nothing may be offered to edit, and returns.
func (p *person) lookBack(editor string) {
	p.t.Helper()
	plies := p.plies()
	p.tap(`[data-step="back"]`)
	p.seePosition(plies - 1)
	p.seeNo(editor)
	p.tap(`[data-step="forward"]`)
	p.seePosition(plies)
}

func TestADraftOutlastsALookBack(t *testing.T) {
	t.Parallel()
	// Seat 0 has set a secret, so seat 1 has a move to step back over while drafting theirs.
	games := map[string]func(p *match, drafter *person){
		"hangman": func(p *match, drafter *person) {
			hangmanSet(p, 0, "cat", "")
			drafter.fill("#phrase", "otter")
			drafter.lookBack("#editor")
			p.move(1, "#set-phrase")
			hangmanSee(p.seats[0], "#puzzle-1", "_____")
		},
		"battleship": func(p *match, drafter *person) {
			p.move(0, battleshipTool("confirm"))
			battleshipPaste(drafter)
			drafter.lookBack("#shipyard")
			if got := battleshipDraft(drafter); !slices.Equal(got, battleshipSquares) {
				p.t.Fatalf("the ships are on %v, want %v", got, battleshipSquares)
			}
			p.move(1, battleshipTool("confirm"))
		},
		"mastermind": func(p *match, drafter *person) {
			p.mastermindPlay(0, "1234")
			drafter.mastermindTap("65")
			drafter.lookBack("#keypad")
			drafter.mastermindShows(".draft", "65")
			p.mastermindPlay(1, "43")
		},
		"region": func(p *match, drafter *person) {
			p.move(0, regionTool("confirm"))
			drafter.regionLoad(regionFile)
			drafter.lookBack("#region-editor")
			drafter.regionHolds(6)
			p.move(1, regionTool("confirm"))
			p.regionTotal(0, "1")
			drafter.fill("#region-total input", "42")
			drafter.regionPick("A")
			drafter.lookBack("#region-total")
			drafter.see(`.pick[data-at="A"][aria-pressed="true"]`)
			p.move(1, "#region-total button")
			drafter.read("#sentence", "42")
		},
	}
	for game, play := range games {
		t.Run(game, func(t *testing.T) {
			p := startMatch(t, game, "mode=two-way")
			play(p, p.seats[1])
		})
	}
}

func TestAFinishedMatchHasALastingReplay(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "mastermind", "")
	p.typeMove(0, "set 6543")
	p.typeMove(1, "1111")
	guesser, setter := p.seats[1], p.seats[0]
	guesser.open("/")
	guesser.see(".own .waited")
	guesser.inspect("lobby-own")
	guesser.tap(".own .waited")
	guesser.see("body[data-ui-ready]")
	p.typeMove(1, "6543")
	setter.tap(`[data-command="rematch"]`)
	guesser.tap(`[data-announce] ~ [data-command="rematch"]`)
	setter.see(`#state[data-match="2"]`)

	p.kill()
	p.start()
	setter.open(p.path) // or the new process would call them to the rematch, which it has not seen them at
	setter.open("/me")
	setter.inspect("own-matches")
	setter.tap(`a[data-result="lost"]`)
	setter.see("body[data-ui-ready] .replay")
	setter.seePosition(3)
	setter.tap(`[data-step="first"]`)
	setter.seePosition(0)
	setter.press(kb.ArrowRight)
	setter.seePosition(1)
	setter.inspect("replay")
	if got, want := eval[string](setter, "location.pathname + location.search"), p.path+"/matches/1?ply=1"; got != want {
		t.Errorf("the address is %s, want %s", got, want)
	}
	record := eval[struct{ Moves []struct{ Move string } }](setter, `fetch(document.querySelector("[download]").href).then((r) => r.json())`)
	if len(record.Moves) != 3 || record.Moves[0].Move != "set 6543" {
		t.Errorf("the download has the moves %v", record.Moves)
	}
}
