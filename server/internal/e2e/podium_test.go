package e2e

import (
	"strings"
	"testing"
)

func TestFromEnteringToThePodium(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	c := newTournament(t)
	host, guest := newPerson(t, c.address, desktop, "en"), newPerson(t, c.address, phone, "ru")
	host.open("/host/tournaments/new?key=" + c.key)
	host.fill("#plan-name", "<b>Cup</b>")
	host.tap(`[name="format"][value="knockout"]`)
	for _, game := range []string{"hangman", "mastermind", "tictactoe", "dice"} {
		host.tap(`[name="play-` + game + `"]:checked`)
	}
	host.tap(".ways .primary")
	host.read(".plan .fault", "game")
	host.tap(`[name="play-tictactoe"]`)
	host.tap(`[name="tictactoe.preset"][value="three"]`)
	host.tap(".more-options summary")
	host.tap(`[name="countdown"][value="300"]`)
	host.inspect("tournament-plan")
	host.tap(".ways .primary")
	host.read(".tournament h1", "<b>Cup</b>")
	c.id = strings.TrimPrefix(eval[string](host, "location.pathname"), "/t/")

	guest.open("/tournaments")
	guest.tap("#tournament-" + c.id + " a")
	guest.see("#enter")
	await[bool](guest, `document.readyState === "complete"`)
	guest.tap("#enter button")
	guest.tap("#withdraw button")
	guest.tap("#enter button")
	guest.see("#entrants [data-ui-own]")
	guest.seeNo("#directions")
	for _, name := range []string{"Ana", "Boris", "Vera"} {
		c.enter(name)
	}
	host.read("#entrants", "Vera")
	host.seeNo("#programme li + li")
	host.inspect("tournament-entering")
	host.tap("#start button")

	// The second ready check finds the guest in the first round's room.
	for round := 1; round <= 2; round++ {
		guest.see("#ready [data-ticking]")
		await[bool](guest, `document.title.startsWith("Ваш стол ждёт!")`)
		if round == 1 {
			guest.inspect("tournament-ready")
		}
		guest.tap("#ready button")
		guest.see(`#duty[data-duty="await-opponent"]`)
		c.answer()
		guest.see(`body[data-ui-ready] #state[data-match="1"]`)
		code := strings.TrimPrefix(eval[string](guest, "location.pathname"), "/r/")
		for _, table := range c.view().tablesIn("playing") {
			if table.Code == code {
				c.resignAgainstTheBrowser(table)
				continue
			}
			host.see(`#round a[href="./r/` + table.Code + `"]`)
			host.inspect("tournament-running")
			row := `#round li:has(a[href="./r/` + table.Code + `"]) `
			host.tap(row + "summary")
			host.tap(row + `[name="winner"][value="1"]`)
			host.inspect("tournament-result")
			host.tap(row + ".sure button")
		}
	}

	c.until(func(v tournamentView) bool { return v.Phase == "finished" })
	guest.see(`#call [data-call^="over"]`) // which pushes the page down, and so holds back taps
	guest.tap(`#doings .primary[href="./t/` + c.id + `"]`)
	guest.read(`.podium [data-rank="1"]`, await[string](guest, `document.querySelector(".masthead .who bdi").textContent`))
	host.see(".podium")
	guest.inspect("tournament-podium")
	guest.tap(`.more [href="./leaderboard"]`)
	guest.read("#ladder-tictactoe tbody tr[data-ui-own]:first-child", "2–0–0")
	guest.inspect("leaderboard")
}

func (c *tournament) resignAgainstTheBrowser(table tournamentTable) {
	c.t.Helper()
	for _, player := range table.Players {
		if e, isProgram := c.entrants[player.ID]; isProgram {
			if reply := c.dial(e.Token, table.Code).do(`{"type":"resign","id":"r","match":1}`); reply.Type != "ack" {
				c.t.Fatalf("resigning: %+v", reply)
			}
		}
	}
}
