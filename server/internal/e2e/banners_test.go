package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/parlour/parlour/web/i18n"
)

// inspectBanners checks that the page starts below the banners, and still fits.
func (p *person) inspectBanners(screen string, on ...device) {
	p.t.Helper()
	for _, d := range on {
		p.use(d)
		faults := eval[[]string](p, layoutFaults, d.width, d.height, i18n.Missing)
		faults = append(faults, eval[[]string](p, `[...document.querySelectorAll("#offline, #call")].flatMap((banner) =>
			[...document.querySelectorAll("header, main, .player, #sentence")]
				.filter((part) => part.getClientRects().length && part.getBoundingClientRect().top < banner.getBoundingClientRect().bottom - 1)
				.map((part) => banner.id + " covers " + part.outerHTML.slice(0, 40)))`)...)
		if len(faults) > 0 {
			p.t.Errorf("%s on a %s screen: %s", screen, d.name, strings.Join(faults, "; "))
		}
		p.saveScreen(screen + "-" + d.name)
	}
}

func TestBannersTakeRoomOfTheirOwn(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	network := startProxy(t, server.address)
	player, tv := newPerson(t, network.address, phone, "ru"), newPerson(t, network.address, desktop, "en")
	visitor := newPerson(t, network.address, phone, "sr")
	other := player.createRoom("dice", "")
	server.sit("Ana", strings.TrimPrefix(player.createRoom("tictactoe", "clock=300%2B3"), "/r/"), "{}")
	player.reach(0)
	server.sit("Boris", strings.TrimPrefix(other, "/r/"), "{}")
	player.see("#call a")
	player.inspectBanners("banner-call", smallPhone, phoneOnItsSide)
	visitor.open("/games/draughts")
	tv.open("/tv")

	network.setOutage(true)
	network.cut()
	player.see(offline)
	player.inspectBanners("banner-both", smallPhone, phoneOnItsSide, desktop)
	visitor.see(offline)
	visitor.inspectBanners("banner-form", phone, phoneOnItsSide)
	tv.see(offline)
	tv.inspectBanners("banner-tv", desktop)
}

func TestABannerMovesAScrolledPageAndTakesTheTapsAimedBeforeIt(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	reader := newPerson(t, startParlour(t).address, phone, "en")
	reader.stopTime() // so that no answer to a ping takes the banner down
	reader.open("/")
	await[bool](reader, "sockets.heard.length > 0")
	const link = `.games a[href$="/draughts"]`
	at := reader.centre(link)
	eval[bool](reader, `(async () => {
		window.scrolled = scrollY;
		document.querySelector("#offline").textContent = "Lost";
		await null;
		return !document.querySelector("#banners").getAnimations({subtree: true}).forEach((pause) => pause.pause());
	})()`)
	eval[bool](reader, `!addEventListener("click", ({target}) => (window.tapped = target.id || target.tagName))`)
	reader.do(chromedp.TapXY(at.X, at.Y))
	if got := await[string](reader, "window.tapped"); got != "banners" {
		t.Errorf("the tap landed on %s", got)
	}
	if !eval[bool](reader, "scrolled > 0 && scrollY === scrolled") {
		t.Error("the banner lies over what was at the top of the screen")
	}
	eval[bool](reader, `!document.querySelector("#banners").getAnimations({subtree: true}).forEach((pause) => pause.play())`)
	reader.passTime(time.Second) // or it would be the second tap of two
	reader.tap(link)
	reader.see(".setup")
}

// recordNotes gives pages an iPhone's audio session, and keeps its type at each note that they play.
const recordNotes = `{
	window.notes = [];
	navigator.audioSession = {type: "auto"};
	const start = OscillatorNode.prototype.start;
	OscillatorNode.prototype.start = function (at) { notes.push(navigator.audioSession.type); start.call(this, at); };
}`

// seeAlert waits for one ring that a silent switch would not stop, the frame, and the tab's title and icon.
func (p *person) seeAlert(title string) {
	p.t.Helper()
	await[bool](p, `notes.join() === "playback,playback" && document.title.includes(%s)`, title)
	await[bool](p, `getComputedStyle(document.documentElement, "::after").boxShadow !== "none"`)
	p.see(`link[rel="icon"][href$="icon-turn.svg"]`)
}

func TestACallIsHeardAndSeenOnAPageThatWasNeverTouched(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	inviter := newPerson(t, server.address, phone, "en")
	call(inviter, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: recordNotes})
	friend := server.sit("Ana", strings.TrimPrefix(inviter.createRoom("tictactoe", ""), "/r/"), "{}")
	inviter.seeAlert("Your match has begun.")
	inviter.saveScreen("alert")
	inviter.tap(square("b2"))
	inviter.seeNo("[data-ui-alert]")
	inviter.see(`link[rel="icon"][href$="icon.svg"]`)
	await[bool](inviter, `notes.at(-1) === "ambient" && !document.title.includes("begun")`)
	friend.do(`{"type":"resign","id":"resign","match":1}`)

	// A call that is followed rings where it leads.
	path := inviter.createRoom("tictactoe", "")
	inviter.tap(".brand")
	inviter.see(".lobby")
	server.sit("Boris", strings.TrimPrefix(path, "/r/"), "{}")
	inviter.see(`body[data-ui-ready] #state[data-match="1"]`)
	inviter.seeAlert("Your match has begun.")

	inviter.tap(".brand")
	inviter.see(".lobby")
	await[bool](inviter, `document.title === document.querySelector("[data-call]").firstChild.data.trim() + " · Parlour"`)
	inviter.see(`link[rel="icon"][href$="icon-turn.svg"]`)
	inviter.tap("#call [data-put-away]")
	await[bool](inviter, `document.title === "Parlour"`)
	inviter.see(`link[rel="icon"][href$="icon.svg"]`)
}
