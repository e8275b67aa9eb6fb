package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func square(name string) string { return `#board [data-move="` + name + `"]` }

func TestTicTacToe(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	p.move(0, square("b2"))

	p.seats[1].tap(square("b2"))
	p.seats[1].read("#notice", "Клетка b2 занята.")
	p.seats[1].see(square("b2") + "[data-ui-blamed]")

	p.move(1, square("b1"))
	p.move(0, square("a1"))
	p.inspect("tictactoe")
	p.move(1, square("a2"))
	p.move(0, square("c3"))
	p.seeWinner(0)
	for _, person := range p.everyone() {
		person.see(".strike")
	}
	p.inspect("tictactoe-end")
}

func TestFiveInARow(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "preset=five&clock=300%2B3")
	p.mark(0, "h8")

	// On a phone these squares are too small to trust a touch, so it only aims.
	finger := p.seats[1]
	finger.tap(square("h10"))
	finger.read("#aim button", "h10")
	finger.tap(square("h9"))
	finger.see(square("h9") + "[data-ui-aimed]")
	finger.inspect("aiming")
	p.reach(1)
	p.move(1, square("h9"))
	for _, pair := range [][2]string{{"g7", "g9"}, {"f6", "f9"}, {"e5", "i9"}, {"o15", "j9"}} {
		p.mark(0, pair[0])
		finger.tap(square(pair[1]))
		p.move(1, "#aim button")
	}
	p.seeWinner(1)
	p.inspect("five-in-a-row")
}

func TestTicTacToeByKeyboardAlone(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	for _, player := range p.seats {
		for tabs := 0; !eval[bool](player, `document.activeElement.matches("[role=gridcell]")`); tabs++ {
			if tabs == 10 {
				t.Fatal("Tab does not reach the board")
			}
			player.press(kb.Tab)
		}
	}
	// Each move starts where the last one left the focus, so that must survive the patches.
	for i, keys := range []string{"", kb.End, kb.ArrowDown, kb.ArrowLeft, kb.PageDown} {
		p.seats[i%2].press(keys + kb.Enter)
		p.reach(i + 1)
	}
	p.seeWinner(0)
	p.seats[0].see(`[aria-label="a3, cross"]:focus`)
}
