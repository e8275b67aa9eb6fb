package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestATapShowsAtOnceAndARefusalRollsItBack(t *testing.T) {
	t.Parallel()
	p, network := startTimed(t, "600%2B5")
	player := p.seats[1]
	for _, name := range []string{"a1", "b2"} {
		release := network.hold(toServer)
		if !eval[bool](player, `new Promise((resolve) => {
			const square = document.querySelector(%s);
			square.click();
			requestAnimationFrame(() => resolve("uiPending" in square.dataset));
		})`, square(name)) {
			t.Errorf("the tap on %s did not show in the next frame", name)
		}
		release()
		player.seeNo("[data-ui-pending]")
		if name == "a1" {
			player.read("#notice", "занята")
			player.see(square("a1") + `[data-state="x"]`)
		}
	}
	p.reach(2)
}

func TestOffers(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	asker, asked := p.seats[0], p.seats[1]
	answer := func(command string) { asked.tap(`[data-announce] ~ [data-command="` + command + `"]`) }
	p.move(0, square("a1"))
	asker.tap("#takeback")
	answer("takeback")
	p.reach(0)

	for range 3 {
		asker.tap("#draw")
		answer("decline")
		asker.read("#doings", "The answer is no.")
	}
	asker.seeNo("#draw")
	asker.inspect("declined")
	asked.tap("#draw")
	asker.tap(`[data-announce] ~ [data-command="draw"]`)
	p.spectator.read("#sentence", "Нерешено.")
}

func TestACountdownShowsWhenTheOpponentHasGone(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	p.move(0, square("a1"))
	p.seats[1].close()
	left := p.seats[0]
	left.see(".claim [data-ticking]")
	left.inspect("opponent-gone")
	left.tap(".claim")
	left.read("#notice", "has not waited long enough")
}

func TestChat(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	english, russian, spectator := p.seats[0], p.seats[1], p.spectator
	say := func(speaker *person, text string) {
		speaker.fill("#say input", text)
		speaker.press(kb.Enter)
		await[bool](speaker, `document.querySelector("#say input").value === ""`)
	}
	say(spectator, "try b2")
	english.tap(`[data-phrase="good-luck"]`)
	russian.read("#bubble", "Удачи!")
	russian.see("#open-side-panel[data-ui-unread]")
	say(english, `<img src=x onerror="throw 1">`)
	russian.withSidePanel(func() {
		russian.read("#lines", `<img src=x onerror="throw 1">`)
		russian.inspect("chat")
		russian.tap("#mute")
		await[bool](russian, `!document.querySelector("#lines").innerText.includes("img")`)
	})

	tooLong := strings.Repeat("x", 201)
	english.fill("#say input", tooLong)
	english.press(kb.Enter)
	english.read("#notice", "200 characters")
	await[bool](english, `document.querySelector("#say input").value === %s`, tooLong)

	hears := func(who *person, text string) bool {
		return eval[bool](who, `document.documentElement.textContent.includes(%s)`, text)
	}
	p.move(0, square("a1"))
	if hears(english, "try b2") || hears(spectator, "onerror") {
		t.Error("a line crossed to the other channel during the match")
	}
	english.tap("#resign")
	english.tap("#resign")
	english.read("#lines", "try b2")
}

func TestAPlayerIsCalledToTheirTurnUnlessMuted(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	player := p.seats[1]
	eval[bool](player, `(() => {
		window.calls = {notes: 0, buzzes: 0};
		const start = OscillatorNode.prototype.start;
		OscillatorNode.prototype.start = function (at) { calls.notes++; start.call(this, at); };
		navigator.vibrate = () => ++calls.buzzes;
		return true;
	})()`)
	player.tap("#sentence") // a page may make no sound before it is touched
	p.move(0, square("a1"))
	player.see(`link[rel="icon"][href$="icon-turn.svg"]`)
	await[bool](player, `document.title.startsWith("Ваш ход.") && calls.buzzes === 1`)
	p.move(1, square("b2"))
	player.see(`link[rel="icon"][href$="icon.svg"]`)
	await[bool](player, `!document.title.startsWith("Ваш ход.") && calls.notes > 0`)

	player.tap(`[data-open="settings"]`)
	player.tap(`[name="sound"][value="off"]`)
	player.tap("#settings .dialog-head button")
	before := eval[string](player, "JSON.stringify(calls)")
	p.move(0, square("a2"))
	if after := eval[string](player, "JSON.stringify(calls)"); after != before {
		t.Errorf("muted, the calls went from %s to %s", before, after)
	}
}

func TestEachEventIsAnnouncedOnceAndClocksNever(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	network := startProxy(t, server.address)
	p := seatMatch(server, network.address, "mastermind", "clock=300%2B3")
	p.typeMove(0, "set 1234")
	listener := p.seats[0]
	eval[bool](listener, `(() => {
		window.announced = [];
		for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert], [role=log]")) {
			if (region.id !== "offline") new MutationObserver((changes) => {
				for (const {addedNodes, type} of changes) announced.push(...type === "childList" ? [...addedNodes].map((node) => node.textContent) : [type]);
			}).observe(region, {childList: true, characterData: true, subtree: true});
		}
		return true;
	})()`)
	p.typeMove(1, "5555")
	p.typeMove(1, "5555")
	// Neither a reconnection, nor a spectator's leaving, nor a second on the clock is an event.
	network.cut()
	p.spectator.close()
	listener.seeNo("#crowd svg")
	face := eval[string](listener, `document.querySelector("#player-1 .clock").textContent`)
	await[bool](listener, `document.querySelector("#player-1 .clock").textContent !== %s`, face)

	sentence := eval[string](listener, `document.querySelector("#sentence").textContent`)
	if got := eval[[]string](listener, "announced"); !slices.Equal(got, []string{sentence, sentence}) || !strings.Contains(sentence, "5555") {
		t.Errorf("announced %q, want twice %q", got, sentence)
	}
	if !eval[bool](listener, `new Set([...document.querySelectorAll(".token")].map((token) => getComputedStyle(token).borderRadius)).size === 2`) {
		t.Error("the seats differ in colour alone")
	}
}

func TestAClockTakesNoRoomFromANameOnAPhone(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	watcher := newPerson(t, server.address, phone, "en")
	watcher.open("/r/" + server.sit("Thoughtful Otter", "", `{"game":"tictactoe","bot":"easy","clock":"3600+5"}`).code)
	if eval[bool](watcher, `((name) => name.scrollWidth > name.clientWidth)(document.querySelector("#who-0 .name"))`) {
		t.Error("the name is cut off")
	}
}

func TestFromALookBackToTheNextMatch(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	p := newPerson(t, server.address, phone, "en")
	p.open("/")
	p.openRoom(`{"game":"hangman","bot":"easy","seat":1,"clock":"600+5"}`)
	p.reach(1)
	p.tap("#key-q")
	p.reach(2)
	p.tap("#open-side-panel")
	p.tap(`[data-look="1"]`)
	p.seeNo("#side-panel[data-ui-open]")
	p.read("#return", "Your move")
	p.tap("#return")
	p.see("#board[data-acting]")
	p.see("#doings:focus")

	p.tap("#resign")
	p.tap("#resign")
	p.see("#ending[data-ui-shown] .handwriting")
	p.open(eval[string](p, "location.pathname"))
	if eval[bool](p, `document.querySelector("#ending").checkVisibility()`) {
		t.Error("a reload shows the ending again")
	}

	p.tap("#open-side-panel")
	p.tap("#another")
	p.see(`#state[data-match="2"][data-seat="1"]`)
	p.seeNo("#side-panel[data-ui-open]")
}

func (p *person) checkRowFits(lang, button string) {
	p.t.Helper()
	for _, d := range []device{smallPhone, phoneOnItsSide, phone} {
		p.use(d)
		if !eval[bool](p, `((row) => row.scrollWidth <= row.clientWidth && row.querySelector(%s).checkVisibility())(document.querySelector("#doings"))`, button) {
			p.t.Errorf("in %s on a %s screen, %s is hidden or the row overflows", lang, d.name, button)
		}
	}
}

func TestASpectatorsButtonsFitTheirRow(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	p.seats[0].tap("#resign")
	p.seats[0].tap("#resign")
	for _, lang := range []string{"en", "ru", "sr", "de", "fr", "es"} {
		p.spectator.open(p.path + "?lang=" + lang)
		p.spectator.see(`html[lang^="` + lang + `"] #live[data-phase="finished"]`)
		p.spectator.checkRowFits(lang, "#join-queue")
		p.spectator.saveScreen("spectator-row-" + lang)
	}
}

func TestTheButtonsUnderABoardFitTheirRow(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	for _, lang := range []string{"en", "ru", "sr", "de"} {
		p := newPerson(t, server.address, phone, lang)
		p.open("/")
		check := func(button string) { p.checkRowFits(lang, button) }
		p.openRoom(`{"game":"tictactoe","bot":"easy","seat":0}`)
		p.enterMove("a1")
		p.reach(2)
		check("#takeback")
		p.openRoom(`{"game":"region","bot":"easy","seat":1}`)
		p.reach(1)
		p.tap("#resign")
		p.tap("#resign")
		p.see("#another")
		check("[download]")
		friend := newPerson(t, server.address, desktop, "en")
		friend.join("/r/" + p.openRoom(`{"game":"tictactoe"}`))
		p.tap("#resign")
		p.tap("#resign")
		p.see("#another-game")
		check("[download]")
		friend.close()
		p.close()
	}
}

func TestMovesQueuedBehindAnUnansweredOneOutlastAReload(t *testing.T) {
	r := startPhoneMatch(t, "hangman")
	r.steady.enterMove("set quiz")
	r.phone.reach(1)
	r.network.drop(toBrowser)
	for _, letter := range "qui" {
		r.phone.tap("#key-" + string(letter))
	}
	r.steady.reach(2)
	r.network.cut()
	r.phone.open(eval[string](r.phone, "location.pathname"))
	r.steady.reach(4)
}

func TestTheCoverStaysWithItsRoom(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	p := newPerson(t, startParlour(t).address, phone, "en")
	p.open("/")
	const room = `{"game":"mastermind","options":{"mode":"two-way"},"bot":"easy","seat":0}`
	code := p.openRoom(room)
	p.enterMove("set 1234")
	p.reach(2)
	p.open("/r/" + code)
	p.tap("[data-cover]")
	p.open("/r/" + code)
	p.see("#board[data-ui-covered]")
	p.openRoom(room)
	p.see("#board:not([data-ui-covered])")
}

func TestTheSpectatorsWhoScoredLeaveRoomForTheMoves(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	for _, name := range []string{"Mila", "Gleb", "Vera", "Oskar"} {
		p.dial(p.newEntrant(name).Token, strings.TrimPrefix(p.path, "/r/")).do(`{"type":"predict","id":"1","match":1,"seat":1}`)
	}
	p.move(0, square("a1"))
	p.seats[0].tap("#resign")
	p.seats[0].tap("#resign")
	p.spectator.see("#crowd-card p + p")
	p.spectator.use(phone)
	p.spectator.tap("#open-side-panel")
	p.spectator.see("#side-panel[data-ui-open]")
	for _, d := range []device{smallPhone, phone, phoneOnItsSide, desktop} {
		p.spectator.use(d)
		p.spectator.saveScreen("crowd-" + d.name)
		if !eval[bool](p.spectator, `((move) => {
			move.scrollIntoView({block: "nearest"});
			const box = move.getBoundingClientRect(), panel = document.querySelector("#side-panel").getBoundingClientRect();
			return box.bottom <= panel.bottom && [box.top + 2, box.bottom - 2].every((y) => move.contains(document.elementFromPoint(box.x + 20, y)));
		})(document.querySelector(".moves button"))`) {
			t.Errorf("on a %s screen, the move cannot be seen whole", d.name)
		}
	}
}
