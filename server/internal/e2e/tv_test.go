package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"

	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"

	"github.com/parlour/parlour/rules/catalog"

	"github.com/chromedp/cdproto/page"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/multi/qrcode"
)

var television = device{"tv", 1920, 1080, false}

// scan reads the QR code that a screenshot shows of an image.
func (p *person) scan(selector string) string {
	p.t.Helper()
	clip := await[*page.Viewport](p, `((image) => {
		const {x, y, width, height} = image.getBoundingClientRect();
		return image.complete && {x: x + scrollX, y: y + scrollY, width, height, scale: 1};
	})(document.querySelector(%s))`, selector)
	picture, err := png.Decode(bytes.NewReader(call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{Clip: clip}).Data))
	p.must(err)
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	p.must(err)
	// The reader for one code stops at the first three things that look like corner marks, and in
	// about one code of 300 the third is data. The reader for several codes tries every three.
	codes, err := qrcode.NewQRCodeMultiReader().DecodeMultiple(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_TRY_HARDER: true})
	if err != nil || len(codes) != 1 {
		p.t.Fatalf("%s shows %d QR codes (error %v)", selector, len(codes), err)
	}
	return codes[0].GetText()
}

// boardFaults lists what a featured board has that is cut off, leads nowhere, or is too small to read from a sofa.
const boardFaults = `(() => {
	const all = (selector) => [...document.querySelectorAll(selector)], faults = [];
	for (const {id} of all("[id]")) if (all('[id="' + id + '"]').length > 1) faults.push(id + " is there twice");
	for (const use of all("use")) if (!document.getElementById(use.href.baseVal.slice(1))) faults.push(use.href.baseVal + " leads nowhere");
	for (const part of all(".tv, .tv-side")) if (part.scrollHeight > part.clientHeight + 1) faults.push(part.className + " is cut off");
	const board = document.querySelector(".board"), frame = board.getBoundingClientRect();
	for (const part of all(".scene > *")) {
		const box = part.getBoundingClientRect();
		if (box.right > frame.right + 1 || box.bottom > frame.bottom + 1) faults.push(part.className + " leaves its place");
	}
	for (const part of all(".board *")) {
		const hasText = [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
		if (!hasText || !part.checkVisibility({visibilityProperty: true}) || part.closest(".hidden, title")) continue;
		const scale = part.getScreenCTM ? part.getScreenCTM().a : frame.width / board.offsetWidth;
		const size = Number.parseFloat(getComputedStyle(part).fontSize) * scale;
		if (size < innerHeight / 54) faults.push(Math.round(size) + " px: " + part.parentElement.closest("[class]").classList + " " + part.tagName + "." + part.classList);
	}
	return [...new Set(faults)].slice(0, 8);
})()`

func (p *person) inspectMatch(name string) {
	p.t.Helper()
	p.inspectScene("match", name)
	if faults := eval[[]string](p, boardFaults); len(faults) > 0 {
		p.t.Errorf("%s: %s", name, strings.Join(faults, "; "))
	}
}

// seated is a program with a seat.
type seated struct {
	client
	token, code string
	seat        int
}

// sit makes a guest, who joins a room, or with no code opens one.
func (p *parlour) sit(name, code, body string) seated {
	p.t.Helper()
	token := api[struct{ Token string }](p, "", "/guests", fmt.Sprintf(`{"name":%q}`, name)).Token
	path := "/rooms"
	if code != "" {
		path += "/" + code + "/join"
	}
	room := api[struct {
		Code string
		Seat int
	}](p, token, path, body)
	code = cmp.Or(code, room.Code)
	return seated{p.dial(token, code), token, code, room.Seat}
}

// play makes each move once it is this seat's turn.
func (s seated) play(moves ...string) {
	s.server.t.Helper()
	for _, move := range moves {
		for ; ; s.hear("state") {
			state := api[struct {
				Turn  int
				ToAct []int
			}](s.server, s.token, "/rooms/"+s.code, "")
			if slices.Contains(state.ToAct, s.seat) {
				reply := s.do(fmt.Sprintf(`{"type":"move","id":"%[1]d","match":1,"turn":%[1]d,"move":%[2]q}`, state.Turn, move))
				if reply.Type != "ack" {
					s.server.t.Fatalf("%s is refused: %s", move, reply.Code)
				}
				break
			}
		}
	}
}

func TestTheTVFollowsAMatchAndMovesOn(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	tv := newPerson(t, server.address, television, "en")
	tv.open("/tv")
	ana := server.sit("Ana", "", `{"game":"hangman","clock":"300+2"}`)
	tv.read("#tv-strip", ana.code)
	tv.inspectScene("gathering", "idle")
	checkCode := func() {
		if got := tv.scan("#screen-join img"); got != tv.origin {
			t.Errorf("the code holds %q, want %q", got, tv.origin)
		}
	}
	checkCode()

	boris := server.sit("Boris", ana.code, "{}")
	ana.play("set jukebox")
	boris.play("j", "u", "k")
	first := "#tv-" + ana.code
	tv.read(first+" .players", "Boris")
	spelt := `document.querySelector(".tv-match .board").textContent.replace(/\s/g, "").toUpperCase()`
	await[bool](tv, spelt+`.includes("JUK")`)
	if eval[bool](tv, spelt+`.includes("JUKE") || /jukebox/i.test(document.documentElement.outerHTML)`) {
		t.Error("the screen holds the secret")
	}
	vera := server.sit("Vera", "", `{"game":"draughts","bot":"easy"}`)
	tv.see("#tv-other-" + vera.code)
	tv.inspectMatch("two")
	checkCode()

	boris.play("e", "b", "o", "x")
	tv.read(first+"[data-over] .sentence", "Boris")
	await[bool](tv, spelt+`.includes("JUKEBOX")`)
	tv.read("#tv-leaders li", "Boris")
	tv.see("#tv-" + vera.code)
	tv.seeNo("#tv-" + ana.code)
	tv.inspectMatch("next")

	server.kill()
	tv.see(offline)
	server.data = t.TempDir()
	server.start()
	tv.see("#tv-gathering")
	tv.seeNo(offline + ", #tv-leaders")
}

// tvOpenings holds what the second seat plays against a bot: a secret, if it has one, and then moves.
var tvOpenings = map[string][]string{
	"hangman": {"set jukebox", "e", "q"}, "battleship": {"place " + battleshipRows, "e5", "c3"},
	"mastermind": {"set 1234", "1122", "3344"}, "dice": {"bet 8 25"}, "potions": {"drink 1"},
	"region": {"set Circle,2 / Rect,3,3 / Triangle,3,4,5 / Rect,5,4 / Circle,1 / Rect,2,1", "total 1"},
}

func TestEveryGameIsLegibleOnTheTV(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	tv := newPerson(t, server.address, television, "ru")
	tv.open("/tv")
	for _, game := range catalog.Games() {
		name, options := game.Name(), ""
		if len(tvOpenings[name]) > 1 {
			options = `"mode":"two-way"`
		}
		guest := server.sit("Александра", "", fmt.Sprintf(`{"game":%q,"options":{%s},"seat":1,"bot":"easy","clock":"300+2"}`, name, options))
		guest.play(tvOpenings[name]...)
		server.asHost("/host/house", "pinned="+guest.code)
		tv.see("#tv-" + guest.code + " .scene > *")
		tv.inspectMatch(name)
		if eval[bool](tv, `/jukebox/i.test(document.documentElement.outerHTML)`) {
			t.Error("the screen holds a secret")
		}
	}
}

// seeWhole waits for so many names, none of which may be cut short.
func (p *person) seeWhole(selector string, names int) {
	p.t.Helper()
	await[bool](p, "document.querySelectorAll(%s).length === %s", selector, names)
	if cut := eval[string](p, `[...document.querySelectorAll(%s)].find((name) => name.scrollWidth > name.clientWidth)?.textContent ?? ""`, selector); cut != "" {
		p.t.Errorf("%s cuts %q short", selector, cut)
	}
}

func TestTheTVShowsEveryTableAndEveryTiedWinner(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	tv := newPerson(t, server.address, television, "sr")
	tv.open("/tv")
	key := server.hostKey()
	plan := `{"name":"Куп","format":"swiss","rounds":1,"clock":"300+2","games":[{"game":"tictactoe"}]}`
	id := api[struct{ ID string }](server, key, "/tournaments", plan).ID
	path := "/tournaments/" + id
	for n := range 16 {
		api[any](server, server.newEntrant([]string{"Eva", "Александра Петровић"}[n%2]).Token, path+"/enter", "{}")
	}
	tv.seeWhole("#screen-names bdi", 16)
	tv.inspectScene("gathering", "sixteen")

	api[any](server, key, path+"/start", "{}")
	tv.seeWhole(".tv-pairings bdi", 16)
	tv.read("#screen-title", "Коло 1 од 1")
	tv.inspectScene("pairings", "sixteen")
	server.asHost("/host/house", "pinned=standings")
	tv.seeWhole(".tv-standings bdi", 16)
	tv.inspectScene("standings", "sixteen")

	server.asHost("/host/house", "pinned=")
	for table := 1; table <= 8; table++ {
		server.asHost("/host/tournaments/"+id+"/correct", fmt.Sprint("table=", table, "&winner=", table%2))
	}
	tv.seeWhole(`[data-rank="1"] bdi`, 8)
	tv.inspectScene("finale", "sixteen")
}

func TestTheTVsPageRunsTwoHoursWithoutGrowing(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	tv := newPerson(t, server.address, television, "en")
	tv.stopTime()
	tv.open("/tv")
	tv.tap("#screen-sound")
	ana := server.sit("Ana", "", `{"game":"mastermind","clock":"300+2"}`)
	boris, vera := server.sit("Boris", ana.code, "{}"), server.dial(server.newEntrant("Vera").Token, ana.code)
	ana.play("set 1232")
	for n, guess := range []string{"1122", "3344", "1232"} {
		vera.do(`{"type":"react","id":"r","match":1,"reaction":"wow"}`)
		boris.play(guess)
		tv.see(fmt.Sprintf(`.tv-match[data-plies="%d"]`, n+2))
	}
	for _, scene := range []string{"standings", "finale", "gathering"} {
		server.asHost("/host/house", "pinned="+scene)
		tv.see("#tv-" + scene)
	}

	// The page is told all that again and again, a patch every 15 seconds. The first replaces whatever it shows.
	weighAfter := func(minutes int) (nodes, listeners int64, heap float64) {
		for range minutes / 5 {
			eval[bool](tv, `(async (patches) => {
			for (let seconds = 0; seconds < 300; ) for (const data of patches) {
				sockets.latest.onmessage(new MessageEvent("message", {data}));
				sockets.latest.onmessage(new MessageEvent("message", {data: '{"type":"pong"}'}));
				for (let step = 0; step < 10; step++) await 0; // the page takes a patch in a few steps
				passTime(15000);
				seconds += 15;
			}
			return true;
		})(window.told ??= sockets.heard.filter((data) => data.includes('"patch"')))`)
		}
		tv.prefer("dark") // which ends the animations
		call(tv, heapprofiler.CollectGarbage, cdp.Empty{})
		counters := call(tv, memory.GetDOMCounters, cdp.Empty{})
		return counters.Nodes, counters.JsEventListeners, call(tv, runtime.GetHeapUsage, cdp.Empty{}).UsedSize
	}
	nodes, listeners, heap := weighAfter(30)
	lateNodes, lateListeners, lateHeap := weighAfter(90)
	t.Logf("nodes %d to %d, listeners %d to %d, heap %.0f to %.0f", nodes, lateNodes, listeners, lateListeners, heap, lateHeap)
	if lateNodes > nodes+nodes/10 || lateListeners > listeners+5 || lateHeap > 1.25*heap {
		t.Error("it has grown")
	}
	tv.see("#tv-gathering")
}
