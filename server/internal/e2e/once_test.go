package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// enterMove plays through the box for typed moves, which a phone keeps in a sheet.
func (p *person) enterMove(move string) {
	p.t.Helper()
	if !eval[bool](p, `document.querySelector("#typed-move").checkVisibility({visibilityProperty: true})`) {
		p.tap("#open-side-panel")
	}
	p.fill("#typed-move input", move)
	p.press(kb.Enter)
}

// A repeat is a way for seat 1 to make the second move of a match, and to ask for it again. Where
// the same player moves next, the repeat would be in turn, and a wrong solution even legal.
type repeat struct {
	game, opening string
	first, again  func(*person)
}

func tapping(game, opening, selector string) repeat {
	tap := func(p *person) { p.tap(selector) }
	return repeat{game, opening, tap, tap}
}

var repeats = map[string]repeat{
	"a square": tapping("tictactoe", "a1", square("b2")),
	"a letter": tapping("hangman", "set quiz", "#key-e"),
	"a wrong solution": {
		"hangman", "set quiz",
		func(p *person) { p.enterMove("solve quit") }, func(p *person) { p.press(kb.Enter) },
	},
}

func eachRepeat(t *testing.T, test func(*testing.T, *phoneMatch, repeat)) {
	t.Helper()
	t.Parallel()
	for name, way := range repeats {
		t.Run(name, func(t *testing.T) {
			r := startPhoneMatch(t, way.game)
			r.steady.enterMove(way.opening)
			r.phone.reach(1)
			test(t, r, way)

			r.frames.await(1, toBrowser, ackFrame)
			r.phone.reach(2)
			if notice := eval[string](r.phone, `document.querySelector("#notice").textContent`); notice != "" {
				t.Errorf("the move came with %q", notice)
			}
			// The server takes a socket's commands in order, so no repeat can still be on its way.
			r.phone.tap("#resign")
			r.phone.tap("#resign")
			r.steady.see(`#state[data-result="won"]`)
			if plies := r.steady.plies(); plies != 2 {
				t.Errorf("the match has %d moves, want 2", plies)
			}
		})
	}
}

func TestADoubleTapUnderLagIsOneMove(t *testing.T) {
	eachRepeat(t, func(t *testing.T, r *phoneMatch, way repeat) {
		r.network.delay(toServer, 200*time.Millisecond)
		release := r.network.hold(toBrowser)
		way.first(r.phone)
		way.again(r.phone)
		r.steady.reach(2)
		way.again(r.phone)
		release()
		r.frames.await(1, toBrowser, ackFrame)
		if sent := r.frames.holding(toServer, moveFrame); len(sent) != 1 {
			t.Errorf("the page sent %q", sent)
		}
	})
}

func TestAMoveWhoseAckIsLostIsMadeOnce(t *testing.T) {
	eachRepeat(t, func(t *testing.T, r *phoneMatch, way repeat) {
		r.network.drop(toBrowser)
		way.first(r.phone)
		r.steady.reach(2)
		way.again(r.phone)
		r.phone.reconnectWithin(5 * time.Second)
		if sent := r.frames.await(2, toServer, moveFrame); len(sent) != 2 || sent[0] != sent[1] {
			t.Errorf("the page sent %q, want the same move twice", sent)
		}
	})
}

func TestARematchWhoseAckIsLostIsNotRefused(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.steady.tap("#resign")
	r.steady.tap("#resign")
	r.steady.tap(`[data-command="rematch"]`)
	r.phone.see("[data-announce]")
	r.network.drop(toBrowser)
	r.phone.tap(`[data-command="rematch"]`)
	r.steady.see(`#state[data-match="2"]`)
	r.phone.reconnectWithin(5 * time.Second)
	r.phone.see(`#state[data-match="2"]`)
	if replies := r.frames.await(1, toBrowser, `"id":`); len(r.frames.holding(toBrowser, ackFrame)) != 1 {
		t.Errorf("the reply is %q", replies)
	}
}
