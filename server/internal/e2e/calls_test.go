package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// asHost sends one of the console's forms from a page, with the key.
func (p *person) asHost(server *parlour, path, body string) string {
	p.t.Helper()
	return eval[string](p, `fetch(%s, {method: "POST", body: %s, redirect: "manual", headers: {
		Authorization: "Bearer " + %s, "Content-Type": "application/x-www-form-urlencoded"}}).then((reply) => reply.text())`, path, body, server.hostKey())
}

func TestAnInviterIsFetchedFromAnyPageAndMayLeaveAgain(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	inviter, friend := newPerson(t, server.address, phone, "ru"), newPerson(t, server.address, desktop, "en")
	path := inviter.createRoom("tictactoe", "")
	inviter.open("/r/ZZZZZ")
	friend.join(path)
	inviter.see(`body[data-ui-ready] #state[data-match="1"]`)

	inviter.tap(".brand")
	inviter.see(".own .waited")
	inviter.read("#call", "Вас ждёт партия")
	await[bool](inviter, `/^0:5[0-8]$/.test(document.querySelector("#call .clock").textContent)`)
	inviter.inspect("reminder")
	inviter.tap("#call [data-put-away]")
	inviter.see("#call[hidden]")
	inviter.see(".lobby")
}

func TestACallDoesNotDragAPlayerOutOfAnotherMatch(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	inviter, friend := newPerson(t, server.address, phone, "en"), newPerson(t, server.address, desktop, "en")
	path := inviter.createRoom("dice", "")
	other := inviter.createRoom("tictactoe", "")
	inviter.tap(`[data-level="easy"]`)
	inviter.see(`#state[data-match="1"]`)
	friend.join(path)
	inviter.read("#call", "Your match has begun.")
	inviter.inspect("called-from-a-match")
	inviter.centre("#player-0") // the call does not cover it
	inviter.tap(square("b2"))
	await[bool](inviter, `document.querySelector("#state").dataset.plies > 0 && location.pathname === %s`, other)
	inviter.tap("#call a")
	await[bool](inviter, "location.pathname === %s", path)
}

func TestTwoWhoMissedEachOtherAtPlayAnyoneMeet(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	first, second := newPerson(t, server.address, phone, "en"), newPerson(t, server.address, desktop, "en")
	second.open("/")
	first.open("/")
	first.tap(`[action="./pair"] button`)
	first.see("body[data-ui-ready] #invitation")
	second.see("#open-rooms li")
	first.tap(".brand")
	second.seeNo("#open-rooms li")
	second.tap(`[action="./pair"] button`)
	second.see("body[data-ui-ready] #invitation")
	first.tap(".own a")
	first.see(`[data-phase="playing"]`)
	second.see(`[data-phase="playing"]`)
}

func TestWhatWasSentOfflineOutlastsAReloadAndCountsOnce(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.steady.tapAndReach(square("a1"), 1)
	r.phone.reach(1)
	r.network.hang()
	r.phone.tap(square("b2"))
	r.phone.tap("#open-side-panel")
	for _, line := range []string{"one", "two"} {
		r.phone.fill("#say input", line)
		r.phone.press(kb.Enter + kb.Enter)
	}
	r.phone.tap(`[data-phrase="oops"]`)
	r.phone.tap(`[data-phrase="oops"]`)
	r.phone.read(".unsent", "onetwoOops!")
	r.phone.saveScreen("unsent")
	r.network.cut()
	r.phone.open(eval[string](r.phone, "location.pathname"))
	r.steady.reach(2)
	r.steady.read("#lines", "Oops!")
	r.phone.see(".unsent:empty")
	said := eval[[]string](r.steady, `[...document.querySelectorAll("#lines [id]")].map((line) => line.textContent.split(":")[1].trim())`)
	if got := strings.Join(said, " "); got != "one two Oops!" {
		t.Errorf("the chat has %q", got)
	}
	if sent := r.frames.holding(toServer, moveFrame); len(sent) != 2 || sent[0] != sent[1] {
		t.Errorf("the page sent %q, want the same move twice", sent)
	}
}

func TestAfterAnEraseOpenPagesAreCountedAgain(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	inLobby, elsewhere := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "en")
	inLobby.open("/")
	elsewhere.open("/me")
	inLobby.see("#here li:not([data-ui-self])")
	eval[bool](inLobby, "window.before = true")
	elsewhere.asHost(server, "/host/erase", "confirm=yes")
	await[bool](inLobby, `!window.before && document.querySelectorAll("#here li").length === 2`)
	inLobby.see("#here li[data-ui-self]")
}
