package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
)

const (
	offline = "#offline:not(:empty)"
	// admitWithin and currentWithin are in the page's own time. Of the two seconds promised after
	// a sleep, the page may spend three quarters and must leave the rest to the network.
	admitWithin   = 10 * time.Second
	currentWithin = 1500 * time.Millisecond
)

// phoneMatch is a match whose seat 1 is a phone behind a proxy, with its time stopped.
type phoneMatch struct {
	steady, phone *person
	network       *proxy
	frames        *frames
}

func startPhoneMatch(t *testing.T, game string) *phoneMatch {
	t.Helper()
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	r := &phoneMatch{network: startProxy(t, server.address), steady: newPerson(t, server.address, desktop, "en")}
	r.phone = newPerson(t, r.network.address, phone, "en")
	path := r.steady.createRoom(game, "")
	r.phone.stopTime()
	r.phone.open(path)
	// The invitation's own socket may show the match before the page that follows it has loaded.
	eval[bool](r.phone, "window.invited = true")
	r.phone.tap("#welcome button")
	await[bool](r.phone, "!window.invited && sockets.heard.length > 0")
	r.frames = r.phone.recordFrames()
	r.steady.reach(0)
	return r
}

// tapAndReach makes a move, and waits only for the mover's own page.
func (p *person) tapAndReach(selector string, plies int) {
	p.t.Helper()
	p.tap(selector)
	p.reach(plies)
}

// stayPresent fails if the page shows a seat as absent at any time from the end of a connection
// until that seat's grace would have run out. The opponent, who leaves later, serves as the clock.
func (p *person) stayPresent(seat int, end func(), opponent *person) {
	p.t.Helper()
	gone := script("#who-%s[data-gone]", seat)
	eval[bool](p, `(() => {
		const look = () => (window.wasGone ||= !!document.querySelector(%s));
		new MutationObserver(look).observe(document.body, {subtree: true, childList: true, attributes: true});
		return look();
	})()`, gone)
	end()
	opponent.open("/")
	p.see(script("#who-%s[data-gone]", 1-seat))
	if eval[bool](p, "wasGone") {
		p.t.Errorf("seat %d was shown as absent", seat)
	}
}

func TestAPhoneChangesNetwork(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.network.hang()
	r.steady.tapAndReach(square("a1"), 1)
	eval[bool](r.phone, `dispatchEvent(new Event("online"))`)
	r.phone.reconnectWithin(currentWithin)
	r.phone.reach(1)
	r.phone.tapAndReach(square("b2"), 2)
	r.steady.reach(2)
	r.phone.stayPresent(1, r.network.cutHung, r.steady)
}

func TestADeadLinkIsAdmittedAndMended(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.network.setOutage(true)
	r.network.hang()
	r.steady.tapAndReach(square("a1"), 1)
	r.phone.seeNo(offline)
	r.phone.passTime(admitWithin)
	r.phone.read(offline, "Reconnecting")
	r.phone.inspect("reconnecting")

	// A try that began during the outage hangs for good, and must be given up.
	r.network.setOutage(false)
	r.phone.reconnectWithin(admitWithin)
	r.phone.reach(1)
	r.phone.seeNo(offline)
}

func TestAQuietLinkIsLeftAlone(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	for round := 1; round <= 4; round++ {
		r.phone.passTime(4 * time.Second)
		await[bool](r.phone, "sockets.heard.filter((message) => message.includes(%s)).length === %s", pongFrame, round)
	}
	r.steady.tapAndReach(square("a1"), 1)
	r.phone.reach(1)
	if sockets := eval[int](r.phone, "sockets.opened"); sockets != 1 {
		t.Errorf("the page connected %d times", sockets)
	}
}

func TestAMoveGetsThroughALinkThatOnlyListens(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.steady.tapAndReach(square("a1"), 1)
	r.phone.reach(1)
	r.network.drop(toServer)
	r.phone.tap(square("b2"))
	r.phone.see("#board [data-ui-pending]")
	r.phone.passTime(3 * time.Second)
	r.steady.tap("#draw")
	r.phone.see("[data-announce]") // news still comes, and proves nothing about the way back
	r.phone.reconnectWithin(2 * time.Second)
	r.phone.reach(2)
	r.steady.reach(2)
}

func TestAFrozenPageCatchesUpOnWaking(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.network.hang()
	eval[bool](r.phone, `!document.addEventListener("resume", () => (window.resumed = true))`)
	r.phone.sleep(func() { r.steady.tapAndReach(square("a1"), 1) })
	await[bool](r.phone, "window.resumed && !document.hidden")
	r.phone.passTime(currentWithin)
	r.phone.reach(1)
}

// sleep freezes the page, as a phone does, for as long as meanwhile takes.
func (p *person) sleep(meanwhile func()) {
	p.t.Helper()
	// A page that is made to seem focused is never hidden, and so never frozen.
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: false})
	call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateFrozen})
	meanwhile()
	call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateActive})
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
}

// A laptop's lid gives the page no event, and what reached the device before it slept is read after.
func TestOldNewsDoesNotPassForALiveLink(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	release := r.network.hold(toBrowser)
	r.steady.tapAndReach(square("a1"), 1)
	r.network.awaitHeld(t, `data-plies='1'`)
	r.network.hang()
	r.steady.tap("#resign")
	r.steady.tap("#resign")
	r.steady.see(`#state[data-result="lost"]`)

	const noticeWithin = 500 * time.Millisecond
	r.phone.skipDate(time.Hour)
	r.phone.passTime(noticeWithin)
	r.frames.await(1, toServer, pingFrame)
	release()
	r.phone.reach(1)
	r.phone.reconnectWithin(currentWithin - noticeWithin)
	r.phone.see(`#state[data-result="won"]`)
}
