package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

type device struct {
	name          string
	width, height int64
	touch         bool
}

var (
	phone          = device{"phone", 360, 640, true}
	smallPhone     = device{"small", 320, 568, true}
	phoneOnItsSide = device{"sideways", 640, 360, true}
	desktop        = device{"desktop", 1280, 800, false}
)

// person is someone at one tab of a browser. A script error or a breach of the content policy on
// any of their pages fails the test.
type person struct {
	t        *testing.T
	tab      context.Context
	close    context.CancelFunc
	origin   string
	device   device
	language string

	mu         sync.Mutex
	complaints []string
}

// newPerson opens a profile that shares nothing with any other.
func newPerson(t *testing.T, address string, on device, language string) *person {
	t.Helper()
	p := &person{t: t, origin: insecureOrigin(address), device: on, language: language}
	p.tab, p.close = chromedp.NewContext(needBrowser(t), chromedp.WithNewBrowserContext())
	p.setUp()
	return p
}

// newTab returns the same person at a second tab.
func (p *person) newTab() *person {
	p.t.Helper()
	second := &person{t: p.t, origin: p.origin, device: p.device, language: p.language}
	second.tab, second.close = chromedp.NewContext(p.tab)
	second.setUp()
	return second
}

func (p *person) setUp() {
	p.t.Helper()
	p.t.Cleanup(func() {
		p.close()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, complaint := range p.complaints {
			p.t.Errorf("the browser reported: %s", complaint)
		}
	})
	p.must(chromedp.Do(p.tab))
	p.must(chromedp.Listen(p.tab, func(event any) {
		p.mu.Lock()
		defer p.mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			p.complaints = append(p.complaints, event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if strings.Contains(event.Entry.Text, "Content Security Policy") {
				p.complaints = append(p.complaints, event.Entry.Text)
			}
		}
	}))
	call(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: p.language})
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.use(p.device)
}

func (p *person) use(d device) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if d.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.do(chromedp.EmulateViewport(d.width, d.height, options...))
	// A touch that arrives before the new size has been drawn lands in the old layout.
	eval[bool](p, "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))")
}

func (p *person) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *person) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, timeout)
	defer cancel()
	p.must(chromedp.Do(ctx, steps...))
}

// call sends one command of the DevTools protocol.
func call[P, R any](p *person, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, timeout)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	p.must(err)
	return result
}

// script fills in a JavaScript expression. Each %s becomes an argument as a literal.
func script(format string, args ...any) string {
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(format, literals...)
}

// eval returns the value of an expression, or of the promise that it gives.
func eval[T any](p *person, format string, args ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, timeout)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script(format, args...), chromedp.EvalAwaitPromise))
	p.must(err)
	return value
}

// await returns the value of an expression once it is truthy, on this page or one that it leads to.
func await[T any](p *person, format string, args ...any) T {
	p.t.Helper()
	condition := script(format, args...)
	ctx, cancel := context.WithTimeout(p.tab, timeout)
	defer cancel()
	watch := `new Promise((resolve) => {
		const look = () => { let value; try { value = ` + condition + `; } catch {} value ? resolve(value) : requestAnimationFrame(look); };
		look();
	})`
	// A navigation ends the watch with an error, and it starts again on the new page.
	for range 1000 {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[T](watch, chromedp.EvalAwaitPromise))
		if err == nil {
			return value
		}
		if ctx.Err() != nil {
			break
		}
	}
	p.saveScreen("failure")
	p.t.Fatalf("never true: %s\nThe page says: %s", condition, eval[string](p, "document.body.innerText"))
	panic("unreachable")
}

// open loads a page, and waits for its scripts.
func (p *person) open(path string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.origin + path))
	p.see("body[data-ui-ready], body:not([data-page=room], [data-page=quiz])")
}

// see waits until something matches a selector, and seeNo until nothing does.
func (p *person) see(selector string) {
	p.t.Helper()
	await[bool](p, "!!document.querySelector(%s)", selector)
}

func (p *person) seeNo(selector string) {
	p.t.Helper()
	await[bool](p, "!document.querySelector(%s)", selector)
}

// read waits until the first match of a selector holds a text.
func (p *person) read(selector, text string) {
	p.t.Helper()
	await[bool](p, "document.querySelector(%s).textContent.includes(%s)", selector, text)
}

type point struct{ X, Y float64 }

// centre waits until the middle of an element can be reached, with nothing lying over it.
func (p *person) centre(selector string) point {
	p.t.Helper()
	return await[point](p, `(() => {
		// Until its scripts have run, a page has yet to put up the shield that the page before it asks for.
		if (!performance.getEntriesByType("navigation")[0].domContentLoadedEventStart) return false;
		// On a busy machine, a hit test can miss the banners' pause of taps while that is still under way.
		if (document.getAnimations().some(({effect}) => effect.target.id === "banners" && effect.pseudoElement)) return false;
		const element = document.querySelector(%s);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect(), X = box.x + box.width / 2, Y = box.y + box.height / 2;
		// The shield against a second tap lies under a dialog, and still counts there.
		const shield = document.querySelector("html > div")?.getBoundingClientRect();
		const shielded = shield && X >= shield.left && X <= shield.right && Y >= shield.top && Y <= shield.bottom;
		return !shielded && element.contains(document.elementFromPoint(X, Y)) && {X, Y};
	})()`, selector)
}

// tap touches an element on a phone, and clicks it on a desktop.
func (p *person) tap(selector string) {
	p.t.Helper()
	if at := p.centre(selector); p.device.touch {
		p.do(chromedp.TapXY(at.X, at.Y))
	} else {
		p.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

// drag moves a finger or the mouse between two points.
func (p *person) drag(from, to point) {
	p.t.Helper()
	const steps = 6
	if !p.device.touch {
		p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, steps))
		return
	}
	// The finger rests before it lifts. Otherwise the drag is a fling, and the next tap only stops that.
	moving := input.TimeSinceEpoch(float64(time.Now().UnixMilli())/1000 - 0.5)
	for step := range steps + 1 {
		kind, part := input.DispatchTouchEventTypeTouchMove, float64(step)/steps
		if step == 0 {
			kind = input.DispatchTouchEventTypeTouchStart
		}
		at := &input.TouchPoint{X: from.X + (to.X-from.X)*part, Y: from.Y + (to.Y-from.Y)*part}
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{at}, Timestamp: moving + input.TimeSinceEpoch(part/10)})
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
}

// press sends keys to whatever has the focus. Package kb names the keys that are not letters.
func (p *person) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// fill replaces the text of a field.
func (p *person) fill(selector, text string) {
	p.t.Helper()
	p.tap(selector)
	await[bool](p, "document.activeElement.matches(%s) && !document.activeElement.select()", selector)
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}
