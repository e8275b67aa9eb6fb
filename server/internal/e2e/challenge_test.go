package e2e

import "testing"

func TestAChallengeReachesAFreeGuestOnAnyPage(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	challenger, rival := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "ru")
	const others = "#here li:not([data-ui-self])"
	challenge := func() {
		challenger.open("/")
		challenger.tap(others + " a")
		challenger.tap(`.shelf a[href^="./games/tictactoe?to="]`)
		challenger.tap(`.ways [name="to"]`)
		challenger.see("body[data-ui-ready] #invitation")
		rival.read("#call", "Крестики-нолики")
	}
	rival.open("/games/dice")
	challenge()
	rival.tap("#call button")
	challenger.see(`[data-phase="closed"]`)

	rival.see(".lobby")
	challenge()
	rival.see(others)
	rival.inspect("challenged")
	rival.tap("#call a")
	rival.see("body[data-ui-ready] #welcome")
	rival.pressJoin()
	challenger.reach(0)

	third := newPerson(t, server.address, phone, "en")
	third.open("/")
	await[bool](third, `document.querySelectorAll(%s).length === 2 && !document.querySelector(%s)`, others, others+" a")
}
