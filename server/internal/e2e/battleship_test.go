package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const battleshipRows = "1111011100\n0000000000\n1110110110\n0000000000\n1101010101\n" +
	"0000000000\n0000000000\n0000000000\n0000000000\n0000000000"

var battleshipSquares = strings.Fields("a1 b1 c1 d1 f1 g1 h1 a3 b3 c3 e3 f3 h3 i3 a5 b5 d5 f5 h5 j5")

func battleshipTool(name string) string { return `#shipyard [data-tool="` + name + `"]` }

// battleshipDraft returns the squares under the editor's ships, in reading order.
func battleshipDraft(p *person) []string {
	p.t.Helper()
	return eval[[]string](p, `[...document.querySelectorAll("[data-ui-ship]")].map((square) => square.id.slice(5))`)
}

func battleshipPaste(p *person) {
	p.t.Helper()
	p.tap(battleshipTool("paste"))
	p.fill("#fleet-text", battleshipRows)
	p.tap("#fleet-rows button")
	p.seeNo("dialog[open]")
}

func battleshipPlace(p *match, seat int) {
	p.t.Helper()
	battleshipPaste(p.seats[seat])
	p.move(seat, battleshipTool("confirm"))
}

func TestBattleshipDuel(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "battleship", "again=yes")
	battleshipPlace(p, 0)
	p.seats[0].inspect("battleship-waiting")
	battleshipPlace(p, 1)
	p.spectator.seeNo(".ship")
	p.seats[0].seeNo("#sea-1 .ship")

	p.mark(0, "a1", "b1", "c1", "d1", "f1", "e8")
	p.mark(1, "j5", "b3", "c7")
	for _, person := range p.everyone() {
		person.see(`#ship-1a1[data-state="sunk"]`)
		person.see(`#sea-1-e2[data-state="clear"]`)
		person.see(`#roster-1 > :first-child[data-lost] + :not([data-lost])`)
	}
	p.seats[0].read("#sentence", "e8: miss. Their reply: c7 · miss")
	p.inspect("battleship")

	p.seats[0].tap(square("e2"))
	p.seats[0].read("#notice", "e2 is empty")
	p.seats[0].withSidePanel(func() { p.seats[0].enterMove("A2") })
	p.seats[0].read("#notice", "a2 is empty")

	p.seats[1].tap("[data-cover]")
	await[bool](p.seats[1], `getComputedStyle(document.querySelector("#ship-1a3")).visibility === "hidden"`)

	p.mark(0, battleshipSquares[5:]...)
	p.seeWinner(0)
	p.seats[0].read("#shots-1", "21 shots")
	for _, person := range p.everyone() {
		person.see(`#ship-0a1[data-state="escaped"]`)
	}
	p.seats[0].inspect("battleship-end")
}

func TestBattleshipOneWayHidesSinkingsAndGivesAScore(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "battleship", "mode=one-way&answers=hit")
	battleshipPlace(p, 0)
	p.mark(1, "e8")
	p.mark(1, battleshipSquares[:19]...)
	for _, person := range p.everyone() {
		person.seeNo(`[data-state="sunk"], [data-state="clear"], .roster, .sinking`)
	}
	p.seats[0].seeNo(`#board [aria-label*="sunk"]`)
	p.seats[0].read("#sentence", "h5: hit")
	p.seats[0].inspect("battleship-setter")
	p.mark(1, "j5")
	p.seeWinner(1)
	p.seats[0].read("#shots-0", "Score: 21 shots")
	p.seats[1].inspect("battleship-score")
}

func TestBattleshipByKeyboard(t *testing.T) {
	t.Parallel()
	// Without sinkings no water is shaded, so no shot of the sweep below is held back.
	p := startMatch(t, "battleship", "mode=one-way&shots=50&answers=hit")
	setter, gunner := p.seats[0], p.seats[1]
	tabTo := func(who *person, selector string) {
		t.Helper()
		for range 30 {
			if eval[bool](who, "document.activeElement.matches(%s)", selector) {
				return
			}
			who.press(kb.Tab)
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	tabTo(setter, battleshipTool("paste"))
	setter.press(kb.Enter + strings.ReplaceAll(battleshipRows, "\n", "/") + kb.Tab + kb.Enter)
	setter.seeNo("dialog[open]") // it holds the focus until the server has read the rows
	tabTo(setter, "#dock-a1")
	setter.press(kb.Enter + strings.Repeat(kb.ArrowDown, 6) + kb.Enter + "r")
	want := slices.Concat(battleshipSquares[4:], []string{"a7", "a8", "a9", "a10"})
	if got := battleshipDraft(setter); !slices.Equal(got, want) {
		t.Fatalf("the ships are on %v, want %v", got, want)
	}
	tabTo(setter, battleshipTool("confirm"))
	setter.press(kb.Enter)
	p.reach(1)
	setter.see("#sea-0-a1:focus")

	// The spectator leaves, as fifty shots are slow to draw three times over.
	p.spectator.close()
	tabTo(gunner, square("a1"))
	for shot := range 50 {
		next := kb.ArrowRight
		if shot%10 == 9 {
			next = kb.Home + kb.ArrowDown
		}
		gunner.press(kb.Enter + next)
		gunner.reach(shot + 2)
	}
	setter.see(`#state[data-result="won"]`)
	gunner.read("#shots-0", "в запасе 0")
	gunner.see(`#ship-0a7[data-state="escaped"]`)
	gunner.inspect("battleship-out-of-shots")
}

func TestBattleshipConfirmsAShotForThoseWhoAsk(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "battleship", "mode=one-way")
	p.move(0, battleshipTool("confirm"))
	gunner := p.seats[1]
	p.move(1, square("a1"))

	gunner.tap(`[data-open="settings"]`)
	gunner.tap(`label:has([name="confirm"][value="on"])`)
	gunner.open(p.path)
	gunner.tap(square("j1"))
	gunner.see(square("j1") + "[data-ui-aimed]")
	gunner.tap(square("j10"))
	gunner.read("#aim[data-ui-open] button", "j10")
	gunner.inspect("battleship-aiming")
	p.move(1, "#aim button")
	gunner.see(square("j10") + "[data-last]")
	gunner.seeNo("#aim[data-ui-open], " + square("j1") + `:is([data-state="hit"], [data-state="miss"], [data-state="sunk"])`)
}
