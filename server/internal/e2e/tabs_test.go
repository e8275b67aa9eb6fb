package e2e

import "testing"

func TestASecondTabSharesTheSeat(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	first, second := p.seats[0], p.seats[0].newTab()
	second.open(p.path)
	second.see(`#state[data-seat="0"]`)

	p.move(0, square("a1"))
	p.move(1, square("b1"))
	second.reach(2)
	second.tap(square("a2"))
	p.reach(3)
	first.read("#crowd", "1 watching")

	p.spectator.stayPresent(0, second.close, p.seats[1])
	first.open("/")
	p.spectator.see("#who-0[data-gone]")
}

// playAnyone asks for an opponent at a game, or at any game if that is empty, and returns the room's code.
func (p *person) playAnyone(game string) string {
	p.t.Helper()
	if game == "" {
		p.open("/")
		p.tap(`[action="./pair"] button`)
	} else {
		p.open("/games/" + game)
		p.tap(`button[name="pair"]`)
	}
	return await[string](p, `document.querySelector("body[data-ui-ready] [data-room]").dataset.room`)
}

func TestPairingNeverSeatsSomeoneOppositeThemselves(t *testing.T) {
	t.Parallel()
	for name, wanted := range map[string]struct{ first, secondTab, other string }{
		"any game":                 {"", "", ""},
		"any, then one game":       {"", "", "tictactoe"},
		"one game, then any":       {"tictactoe", "tictactoe", ""},
		"another game in each tab": {"", "tictactoe", "tictactoe"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needBrowser(t)
			server := startParlour(t)
			first, other := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "en")
			code := first.playAnyone(wanted.first)
			second := first.newTab()
			if same := second.playAnyone(wanted.secondTab) == code; same != (wanted.first == wanted.secondTab) {
				t.Errorf("the tabs share a room: %t", same)
			}
			first.see(`#live[data-phase="waiting"]`)
			second.see(`#live[data-phase="waiting"]`)

			if got := other.playAnyone(wanted.other); got != code {
				t.Fatalf("the second person is in %s, want %s", got, code)
			}
			match := await[string](other, `(({game, seat}) => '[data-game="' + game + '"][data-seat="' + (1 - seat) + '"]')(
				document.querySelector('#state[data-match="1"]').dataset)`)
			first.see(`body[data-ui-ready] #state[data-match="1"]` + match)
			if wanted.first == wanted.secondTab {
				second.see(`body[data-ui-ready] #state[data-match="1"]` + match)
			}
			if wanted.first+wanted.other != "" {
				first.see(`#state[data-game="tictactoe"]`)
			}
		})
	}
}
