package e2e

import (
	"strings"
	"testing"
)

func TestFromTheLobbyToARematch(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	host, friend := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "ru")
	watcher := newPerson(t, server.address, desktop, "sr-Latn")
	friend.open("/")
	watcher.open("/")
	friend.inspect("lobby-empty")

	host.open("/")
	host.tap(`[data-open="settings"]`)
	host.fill(`#settings [name="name"]`, strings.Repeat("x", 25))
	host.tap("#settings .primary")
	host.read("#settings .fault", "24 characters")
	host.fill(`#settings [name="name"]`, "<b>Ana</b>")
	host.inspect("settings")
	host.tap("#settings .primary")
	host.read(".masthead .who", "<b>Ana</b>")

	host.tap(`.games a[href="./games/tictactoe"]`)
	host.tap(`[name="seat"][value="0"]`)
	host.inspect("setup")
	host.tap(".more-options summary")
	host.tap(`[name="listed"][value="yes"]`)
	host.tap(".ways .primary")
	host.see("body[data-ui-ready] #invitation img")
	host.inspect("waiting")
	code := eval[string](host, `document.querySelector(".big-code").textContent`)

	friend.read("#open-"+code, "<b>Ana</b>")
	watcher.see("#open-" + code)
	watcher.inspect("lobby")
	friend.fill(`.code-form input`, "ZZZZZ")
	friend.tap(".code-form button")
	friend.read(".problem h1", "Комнаты с таким кодом нет.")
	friend.inspect("wrong-code")
	friend.fill(`.code-form input`, " "+strings.ToLower(code))
	friend.tap(".code-form button")
	friend.see("body[data-ui-ready] #welcome")
	friend.inspect("invited")
	friend.pressJoin()
	friend.see(`body[data-ui-ready] #state[data-seat="1"]`)

	watcher.tap("#watch-" + code + " a")
	watcher.see("body[data-ui-ready]")
	host.read("#crowd", "1 watching")
	friend.read("#crowd", "1 зритель")

	p := &match{parlour: server, seats: [2]*person{host, friend}, spectator: watcher}
	p.move(0, square("a1"))
	friend.tap("#resign")
	friend.see(`#resign[data-ui-armed]`)
	friend.inspect("resigning")
	friend.seeNo("#resign[data-ui-armed]") // looking at it may take as long as it stays armed
	friend.resign()
	p.seeWinner(0)

	host.tap(`[data-command="rematch"]`)
	friend.read("#doings", "<b>Ana</b> предлагает реванш.")
	friend.inspect("rematch-offer")
	friend.tap(`[data-command="rematch"]`)
	friend.see(`#state[data-match="2"][data-seat="0"]`)
	watcher.read("#player-1", "<b>Ana</b>")
	watcher.read("#player-1 .score", "1 pobeda")
	p.seats = [2]*person{friend, host}
	p.move(0, square("c3"))
}
