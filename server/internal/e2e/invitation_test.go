package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
)

func TestCopyWorksOverPlainHTTP(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	host := newPerson(t, startParlour(t).address, phone, "en")
	path := host.createRoom("tictactoe", "")
	if eval[bool](host, "isSecureContext || !!navigator.clipboard") {
		t.Fatal("the page is in a secure context, unlike one on a LAN")
	}
	link := eval[string](host, `document.querySelector("#invitation input").value`)
	if link != host.origin+path {
		t.Errorf("the link is %s, want %s", link, host.origin+path)
	}

	// A browser that refuses to copy leaves the link selected, and claims nothing.
	eval[bool](host, `!!(document.execCommand = () => false)`)
	host.tap("#invitation [data-copy]")
	await[bool](host, `(({value, selectionStart, selectionEnd}) => value.slice(selectionStart, selectionEnd))(document.activeElement) === %s`, link)
	host.read("#invitation [data-copy]", "Copy")

	eval[bool](host, `delete document.execCommand`)
	host.tap("#invitation [data-copy]")
	host.read("#invitation [data-copy]", "Copied")
	host.open("/")
	host.tap(".code-form input")
	await[bool](host, `document.activeElement.name === "code"`)
	call(host, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Commands: []string{"paste"}})
	await[bool](host, "document.activeElement.value === %s", link)
}

func TestARoomThatNobodyKeepsLeavesTheLobby(t *testing.T) {
	t.Parallel()
	for screen, c := range map[string]struct {
		leave       func(*person)
		explanation string
	}{
		"cancelled": {func(p *person) { p.tap(`[data-command="cancel"]`) }, "This room has been closed."},
		"deserted":  {func(p *person) { p.close() }, "has left this room"},
	} {
		t.Run(screen, func(t *testing.T) {
			t.Parallel()
			needBrowser(t)
			server := startParlour(t)
			host, browsing := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "en")
			browsing.open("/")
			path := host.createRoom("tictactoe", "listed=yes")
			row := "#open-" + path[len("/r/"):]
			browsing.see(row)
			invited := browsing.newTab()
			invited.open(path)

			c.leave(host)
			browsing.seeNo(row)
			invited.read("#sentence", c.explanation)
			browsing.open(path)
			browsing.read("#sentence", c.explanation)
			browsing.inspect(screen)
			browsing.tap(`#board a[href="./games/tictactoe"]`)
			browsing.see(".setup form")
		})
	}
}

func TestANameThatIsTypedBeforeJoiningIsKept(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	inviter, friend := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, phone, "en")
	inviter.open("/")
	friend.open("/r/" + inviter.openRoom(`{"game":"tictactoe"}`))
	friend.fill("#new-name", "Ben")
	friend.tap("#welcome .primary")
	friend.read("#live", "Ben")
	inviter.read("#live", "Ben")
}
