package e2e

import "testing"

func TestAChallengeReachesAFreeGuestOnAnyPage(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	challenger, rival := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "ru")
	challenger.takeName("Maria Konstantinopolska") // a second line of name leaves the card less room
	const others = "#here li:not([data-ui-self])"
	challenge := func() {
		challenger.open("/")
		challenger.tap(others + " a")
		challenger.tap(`.games a[href^="./games/tictactoe?to="]`)
		challenger.tap(`.ways [name="to"]`)
		challenger.see("body[data-ui-ready] #challenge")
		rival.read("#call", "Крестики-нолики")
	}
	rival.open("/me")
	name := eval[string](rival, `document.querySelector(".masthead bdi").textContent`)
	eval[bool](rival, "window.stayed = true")
	challenge()
	challenger.read("#sentence", "Waiting for "+name)
	challenger.inspect("challenging")
	rival.tap("#call button")
	challenger.read("#sentence", name+" declined the challenge.")
	rival.see("#call:empty")
	await[bool](rival, "window.stayed")

	challenge()
	challenger.open("/")
	challenger.read("#own h3", name)
	rival.tap("#call button")
	challenger.read("#call", name+" declined the challenge.")
	challenger.inspect("declined")
	challenger.open("/me")
	await[bool](challenger, `document.querySelector("#call[hidden] [data-call]") !== null`)

	challenge()
	rival.tap("#call a")
	rival.see("body[data-ui-ready] #challenge .primary")
	rival.inspect("challenge")
	rival.tap(`#challenge [action$="/decline"] button`)
	challenger.see(`[data-phase="closed"]`)
	rival.see(`[data-phase="closed"]`)

	rival.open("/")
	challenge()
	rival.see(others)
	rival.inspect("challenged")
	rival.tap("#call a")
	rival.see("body[data-ui-ready] #challenge")
	rival.tap("#challenge .primary")
	rival.see(`body[data-ui-ready] #state:not([data-seat="spectator"])`)
	challenger.reach(0)

	third := newPerson(t, server.address, phone, "en")
	third.open("/")
	await[bool](third, `document.querySelectorAll(%s).length === 2 && !document.querySelector(%s)`, others, others+" a")
}
