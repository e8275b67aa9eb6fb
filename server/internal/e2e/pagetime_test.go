package e2e

import (
	"time"

	"github.com/chromedp/cdproto/page"
)

// stoppedTime replaces a page's timers and date with ones that move only when told to, and makes
// every random delay its longest. A limit is then measured exactly, however busy the machine is.
// It also counts the page's sockets, and keeps the messages that they have handled.
const stoppedTime = `{
	const timers = new Map();
	let now = 0, date = Date.now(), count = 0;
	const start = (action, delay, period) => (timers.set(++count, {action, due: now + delay, period}), count);
	window.setTimeout = (action, delay = 0) => start(action, delay);
	window.setInterval = (action, period) => start(action, period, period);
	window.clearTimeout = window.clearInterval = (id) => timers.delete(id);
	Date.now = () => date + now;
	Math.random = () => 0.999;
	window.sockets = {opened: 0, heard: []};
	window.WebSocket = class extends WebSocket {
		constructor(url) {
			super(url);
			sockets.opened++;
			sockets.latest = this;
			this.addEventListener("message", ({data}) => sockets.heard.push(data));
		}
	};
	window.skipDate = (by) => (date += by, true);
	window.passTime = (by, enough = () => false) => {
		const end = now + by;
		for (let step = 0; step < 100000; step++) {
			const [id, timer] = [...timers].sort((a, b) => a[1].due - b[1].due)[0] ?? [];
			if (!timer || timer.due > end) break;
			now = timer.due;
			if (timer.period) timer.due += timer.period; else timers.delete(id);
			timer.action();
			if (enough()) return true;
		}
		now = end;
		return false;
	};
}`

// stopTime takes effect on the pages that are opened after it.
func (p *person) stopTime() {
	p.t.Helper()
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: stoppedTime})
}

// passTime runs the timers that fall due. Nothing arrives from the network meanwhile.
func (p *person) passTime(d time.Duration) {
	p.t.Helper()
	eval[bool](p, "passTime(%s)", d.Milliseconds())
}

// reconnectWithin passes time until the page opens a new socket, and no further.
func (p *person) reconnectWithin(limit time.Duration) {
	p.t.Helper()
	if !eval[bool](p, "((before) => passTime(%s, () => sockets.opened > before))(sockets.opened)", limit.Milliseconds()) {
		p.t.Fatalf("the page opened no new socket within %s", limit)
	}
}

// skipDate moves the date alone, as a sleep does.
func (p *person) skipDate(d time.Duration) {
	p.t.Helper()
	eval[bool](p, "skipDate(%s)", d.Milliseconds())
}
