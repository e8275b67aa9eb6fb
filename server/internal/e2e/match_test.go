package e2e

import (
	"net/url"
	"os"
	"testing"
)

// match is a match in three browsers that share nothing: seat 0 clicks on a desktop in English,
// seat 1 touches a phone in Russian, and the spectator reads Serbian.
type match struct {
	*parlour
	path      string // the room's
	seats     [2]*person
	spectator *person
}

// startMatch starts the program and a match. form is a query with which the game's form opens,
// such as "mode=two-way".
func startMatch(t *testing.T, game, form string) *match {
	t.Helper()
	needBrowser(t)
	server := startParlour(t)
	return seatMatch(server, server.address, game, form)
}

// seatMatch is startMatch for a server that runs already, and may be reached through a proxy.
func seatMatch(server *parlour, address, game, form string) *match {
	t := server.t
	t.Helper()
	p := &match{parlour: server, spectator: newPerson(t, address, desktop, "sr")}
	on := [2]device{desktop, phone}
	for _, d := range []device{smallPhone, phone, phoneOnItsSide} {
		if d.name == os.Getenv("PARLOUR_PHONES") {
			on = [2]device{d, d}
		}
	}
	p.seats = [2]*person{newPerson(t, address, on[0], "en"), newPerson(t, address, on[1], "ru")}
	p.path = p.seats[0].createRoom(game, form)
	p.seats[1].join(p.path)
	p.spectator.open(p.path)
	p.seats[0].see(`#state[data-match="1"]`)
	return p
}

// createRoom submits a game's form, takes seat 0, and returns the room's path.
func (p *person) createRoom(game, form string) string {
	p.t.Helper()
	fields, err := url.ParseQuery(form)
	p.must(err)
	p.open("/games/" + game + "?" + fields.Encode())
	// The form offers no seat where the two are alike.
	eval[bool](p, `!!document.querySelector(".setup form").insertBefore(
		Object.assign(document.createElement("input"), {type: "hidden", name: "seat", value: "0"}),
		document.querySelector(".setup form").firstChild)`)
	p.tap(".ways:not([hidden]) .primary")
	p.see("body[data-ui-ready]")
	return eval[string](p, "location.pathname")
}

func (p *person) join(path string) {
	p.t.Helper()
	p.open(path)
	p.pressJoin()
}

func (p *person) pressJoin() {
	p.t.Helper()
	// The old page is seated by a patch before the form's redirect has replaced it.
	eval[bool](p, "delete document.body.dataset.uiReady")
	p.tap("#welcome button")
	p.see(`body[data-ui-ready] #state:not([data-seat="spectator"])`)
}

func (p *match) everyone() []*person { return []*person{p.seats[0], p.seats[1], p.spectator} }

// reach waits until every page shows the match after a number of moves.
func (p *match) reach(plies int) {
	p.t.Helper()
	for _, person := range p.everyone() {
		person.reach(plies)
	}
}

func (p *person) reach(plies int) {
	p.t.Helper()
	p.see(script(`#state:not([data-match="0"])[data-plies="%s"]`, plies))
	p.seeNo("#board [data-ui-pending]")
}

// plies returns how many moves the page shows.
func (p *person) plies() int {
	p.t.Helper()
	return eval[int](p, `Number(document.querySelector("#state").dataset.plies)`)
}

// move has a seat tap something that makes one move, and waits until everyone sees it.
func (p *match) move(seat int, selector string) {
	p.t.Helper()
	before := p.seats[seat].plies()
	p.seats[seat].tap(selector)
	p.reach(before + 1)
}

// inspect checks the screens of both seats and the spectator.
func (p *match) inspect(screen string) {
	p.t.Helper()
	p.seats[0].inspect(screen + "-seat0")
	p.seats[1].inspect(screen + "-seat1")
	p.spectator.inspect(screen + "-spectator")
}

// seeWinner waits until every page shows that a seat has won.
func (p *match) seeWinner(seat int) {
	p.t.Helper()
	p.seats[seat].see(`#state[data-result="won"]`)
	p.seats[1-seat].see(`#state[data-result="lost"]`)
	p.spectator.see(`#state[data-result="ended"]`)
}

// mark taps each square, and again if the first touch only aimed.
func (p *match) mark(seat int, names ...string) {
	p.t.Helper()
	player := p.seats[seat]
	for _, name := range names {
		before := player.plies()
		player.tap(square(name))
		player.see(square(name) + `:is([data-ui-aimed], [data-last])`)
		if eval[bool](player, `!!document.querySelector("[data-ui-aimed]:not([data-last])")`) {
			player.tap(square(name))
		}
		p.reach(before + 1)
	}
}
