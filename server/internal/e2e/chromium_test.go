package e2e

import (
	"context"
	"sync"
	"testing"

	"github.com/parlour/parlour/server/internal/chromium"
	"github.com/parlour/parlour/server/internal/testswitch"
)

var closeChromium = func() {}

// sharedBrowser starts the one browser that all tests share. Each person gets a profile of their own in it.
var sharedBrowser = sync.OnceValues(func() (browser context.Context, err error) {
	browser, closeChromium, err = chromium.Start(context.Background())
	return browser, err
})

// need skips a test unless the slow tests are on, and then fails it if a tool is missing.
func need(t *testing.T, missing error) {
	t.Helper()
	testswitch.Slow(t)
	if missing != nil {
		t.Fatal(missing)
	}
}

func needBrowser(t *testing.T) context.Context {
	t.Helper()
	_, err := chromium.Find()
	need(t, err)
	browser, err := sharedBrowser()
	if err != nil {
		t.Fatal(err)
	}
	return browser
}
