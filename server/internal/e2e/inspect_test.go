package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web/i18n"
)

// layoutFaults lists how a page fails to fit its window. A room must not scroll at all, and
// nothing on its board may stick out; other pages may scroll down.
const layoutFaults = `(async () => {
	await new Promise(requestAnimationFrame);
	for (const animation of document.getAnimations()) try { animation.finish(); } catch {}
	const faults = [], root = document.documentElement, board = document.querySelector("#board");
	if (root.scrollWidth > %s) faults.push("it scrolls sideways");
	if (board && root.scrollHeight > %s) faults.push("it scrolls down");
	const frame = board?.getBoundingClientRect();
	for (const part of board?.querySelectorAll(".scene > *, button, input, [data-move], [role=grid]") ?? []) {
		const box = part.getBoundingClientRect();
		const out = box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
		if (out && part.checkVisibility() && !part.closest("dialog, [data-scrolls] *")) faults.push(part.outerHTML.slice(0, 90) + " leaves the board");
	}
	if (root.outerHTML.includes(%s)) faults.push("a message is missing");
	return faults.slice(0, 3);
})()`

const gameSheet = `document.querySelector("link[rel=stylesheet][href*='/games/']:not([href$='/parlour.css'])")`

// missingStyles lists the rules that would apply to a room, but are not in its game's sheet.
func (p *person) missingStyles() []string {
	p.t.Helper()
	if eval[bool](p, "!window.absentRules && !!"+gameSheet) {
		whole := httptest.NewRecorder() // the page cannot fetch it, since its network may be down
		static.Serve(whole, httptest.NewRequest(http.MethodGet, static.Path("parlour.css"), nil))
		found := eval[int](p, `((text) => {
			const rulesOf = (group) => [...group.cssRules ?? []].flatMap((rule) => rule.selectorText ? [rule] : rulesOf(rule));
			const whole = new CSSStyleSheet(), present = new Set(rulesOf(`+gameSheet+`.sheet).map((rule) => rule.cssText));
			whole.replaceSync(text);
			window.absentRules = rulesOf(whole).filter((rule) => !present.has(rule.cssText)).map((rule) => rule.selectorText);
			return absentRules.length;
		})(%s)`, whole.Body.String())
		if found == 0 {
			p.t.Error("a game's sheet has every rule")
		}
	}
	return eval[[]string](p, `(window.absentRules ?? []).filter((selector) =>
		[...document.querySelectorAll(selector.replace(/::[\w-]+|:(hover|active|focus-visible)/g, ":is(*)"))].some((element) => !element.closest("#games")))`)
}

// inspect checks that the present screen fits a small phone, a phone and a desktop, and audits it
// in one theme on the phone and in the other on the desktop.
func (p *person) inspect(screen string) {
	p.t.Helper()
	if missing := p.missingStyles(); len(missing) > 0 {
		p.t.Errorf("%s lacks the styles of %q", screen, missing)
	}
	devices := []device{smallPhone, phone, desktop}
	if p.device == phoneOnItsSide {
		devices = []device{phoneOnItsSide}
	}
	for _, d := range devices {
		p.use(d)
		if faults := eval[[]string](p, layoutFaults, d.width, d.height, i18n.Missing); len(faults) > 0 {
			p.t.Errorf("%s on a %s screen: %s", screen, d.name, strings.Join(faults, "; "))
		}
		if d != smallPhone {
			p.saveScreen(screen + "-" + d.name)
			p.audit(screen+" on a "+d.name, map[bool]string{true: "dark", false: "light"}[d.touch])
		}
	}
	p.use(p.device)
}

func (p *person) saveScreen(name string) {
	p.t.Helper()
	dir := os.Getenv("PARLOUR_SCREENSHOTS")
	if dir == "" {
		return
	}
	p.must(os.MkdirAll(dir, 0o750))
	for _, theme := range []string{"dark", "light"} {
		p.prefer(theme)
		shot := call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{})
		p.must(os.WriteFile(filepath.Join(dir, name+"-"+theme+".png"), shot.Data, 0o600))
	}
}

// prefer sets the device's theme, and waits until the page has taken it on.
func (p *person) prefer(theme string) {
	p.t.Helper()
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}},
	})
	eval[bool](p, `new Promise(requestAnimationFrame).then(() => {
		for (const animation of document.getAnimations()) try { animation.finish(); } catch {}
		return true;
	})`)
}
