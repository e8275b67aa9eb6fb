package main

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/parlour/parlour/server/internal/chromium"
)

// A slow phone, as Chromium's own tools emulate one.
const (
	latencyMillis  = 150
	bytesPerSecond = 1_600_000 / 8
	cpuSlowdown    = 4
)

// whenLive settles, with the milliseconds since the link was opened, once the page's scripts have run
// and the socket's first message has been drawn.
const whenLive = `
	const received = new Promise((resolve) => {
		window.WebSocket = class extends WebSocket {
			constructor(url) { super(url); this.addEventListener("message", resolve); }
		};
	});
	const ready = new Promise((resolve) => new MutationObserver(resolve).observe(document, {subtree: true, attributeFilter: ["data-ui-ready"]}));
	const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
	window.live = Promise.all([received, ready]).then(drawn).then(() => performance.now());`

func loadExperiments() (all []experiment) {
	for _, game := range []string{"tictactoe", "draughts", "battleship"} {
		all = append(all, experiment{
			name: "load/" + game, against: own,
			rows: []row{
				{"From a link to a live board, " + game, "ms", times(0.5, releaseName)},
				{"The same: requests, apart from the socket and the icon", "", atMost(7)},
			},
			measure: func(ctx context.Context, t *trial) ([]float64, error) { return t.timeLoad(ctx, game) },
		})
	}
	return all
}

// timeLoad opens a running match in a browser that has never been there.
func (t *trial) timeLoad(ctx context.Context, game string) ([]float64, error) {
	if _, err := chromium.Find(); err != nil {
		fmt.Fprintln(t.progress, err)
		return []float64{unmeasured, unmeasured}, nil
	}
	s, err := t.start(ctx)
	if err != nil {
		return nil, err
	}
	r, err := openParlourRoom(ctx, s, &script{game: game})
	if err != nil {
		return nil, err
	}
	browser, stop, err := chromium.Start(ctx)
	defer stop()
	if err != nil {
		return nil, err
	}
	link := "http://" + s.address() + "/r/" + path.Base(r.(*parlourRoom).path)
	// The first visit is not timed, since it also pays for the start of the server and of the browser.
	if _, err := visit(browser, link); err != nil {
		return nil, err
	}
	return visit(browser, link)
}

func visit(browser context.Context, link string) ([]float64, error) {
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	defer closeTab()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(tab, timeout)
	defer cancel()
	_, enableErr := chromedp.Call(ctx, network.Enable, network.EnableParams{})
	_, networkErr := chromedp.Call(ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: latencyMillis, DownloadThroughput: bytesPerSecond, UploadThroughput: bytesPerSecond}},
	})
	_, cpuErr := chromedp.Call(ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: cpuSlowdown})
	_, scriptErr := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: "{" + whenLive + "}"})
	if err := errors.Join(enableErr, networkErr, cpuErr, scriptErr, chromedp.Do(ctx, chromedp.Navigate(link))); err != nil {
		return nil, err
	}
	const figures = `live.then((took) => [took, 1 + performance.getEntriesByType("resource").filter(({name}) => !/icon[^/]*$/.test(name)).length])`
	return chromedp.Run(ctx, chromedp.Evaluate[[]float64](figures, chromedp.EvalAwaitPromise))
}
