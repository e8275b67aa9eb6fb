// Package chromium starts a headless browser for the tests and the benchmark. It can reach only loopback.
package chromium

import (
	"context"
	"errors"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
)

// Find returns the program that PARLOUR_CHROMIUM names, or else one on the path.
func Find() (string, error) {
	if named := os.Getenv("PARLOUR_CHROMIUM"); named != "" {
		return exec.LookPath(named)
	}
	// The headless shell is the same engine without the windows, which cost more than the pages do.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("there is no Chromium on the path; install it, or name it in PARLOUR_CHROMIUM")
}

// Start returns a browser, in which parlour.test is 127.0.0.1. Call stop even after an error.
func Start(ctx context.Context) (browser context.Context, stop func(), err error) {
	path, err := Find()
	if err != nil {
		return nil, func() {}, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("host-resolver-rules", "MAP parlour.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(ctx, options...)
	browser, _ = chromedp.NewContext(allocator)
	return browser, func() {
		_ = chromedp.Cancel(browser) // releasing kills it anyway
		release()
	}, chromedp.Do(browser)
}
