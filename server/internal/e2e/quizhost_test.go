package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/web/i18n"
)

// stopClocks has the host pause the evening or go on, so that a phase lasts as long as it is inspected.
func (p *parlour) stopClocks(stopped bool) {
	p.t.Helper()
	p.asHost("/host/house", map[bool]string{true: "paused=yes", false: "paused=no"}[stopped])
}

// asHost posts one of the console's forms.
func (p *parlour) asHost(path, form string) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodPost, "http://"+p.address+path, strings.NewReader(form))
	p.check(err)
	request.Close = true
	request.Header = http.Header{"Authorization": {"Bearer " + p.hostKey()}, "Content-Type": {"application/x-www-form-urlencoded"}}
	response, err := http.DefaultTransport.RoundTrip(request)
	p.check(err)
	if _ = response.Body.Close(); response.StatusCode != http.StatusSeeOther {
		p.t.Fatalf("%s: %s", path, response.Status)
	}
}

// runClocksUntil lets a quiz's countdown run down to some time left, and stops the clocks again.
func (p *parlour) runClocksUntil(code string, left time.Duration) {
	p.t.Helper()
	p.stopClocks(false)
	<-time.After(time.Duration(api[struct{ Left int64 }](p, "", "/quizzes/"+code, "").Left)*time.Millisecond - left)
	p.stopClocks(true)
}

// contestant is a program in a quiz.
type contestant struct {
	client
	token, code string
	sent        int
}

// openQuiz returns its leader, who has not joined.
func (p *parlour) openQuiz(plan string) *contestant {
	p.t.Helper()
	token := api[struct{ Token string }](p, "", "/guests", `{"name":"Mila"}`).Token
	code := api[struct{ Code string }](p, token, "/quizzes", plan).Code
	return &contestant{client: p.dialPath(token, "/quizzes/"+code), token: token, code: code}
}

func (p *parlour) joinQuiz(name, code string) *contestant {
	p.t.Helper()
	token := api[struct{ Token string }](p, "", "/guests", fmt.Sprintf(`{"name":%q}`, name)).Token
	api[any](p, token, "/quizzes/"+code+"/join", "{}")
	return &contestant{client: p.dialPath(token, "/quizzes/"+code), token: token, code: code}
}

// try reports whether a command is taken.
func (c *contestant) try(kind quiz.Kind, move string) bool {
	c.server.t.Helper()
	state := api[struct{ Round, Turn int }](c.server, c.token, "/quizzes/"+c.code, "")
	c.sent++
	c.server.check(c.conn.SetReadDeadline(time.Now().Add(timeout)))
	return c.do(fmt.Sprintf(`{"type":%q,"id":"%d","round":%d,"turn":%d,"move":%q}`, kind, c.sent, state.Round, state.Turn, move)).Type == "ack"
}

func (c *contestant) lead(kinds ...quiz.Kind) {
	c.server.t.Helper()
	for _, kind := range kinds {
		if !c.try(kind, "") {
			c.server.t.Fatalf("%s is refused", kind)
		}
	}
}

func (c *contestant) guess(moves ...string) {
	c.server.t.Helper()
	for _, move := range moves {
		if !c.try(quiz.Play, move) {
			c.server.t.Fatalf("%s is refused", move)
		}
	}
}

// screenFaults lists what leaves the big screen or its scene, and what is too small to read from a sofa.
const screenFaults = `(() => {
	const faults = [], scene = document.querySelector(".screen-scene"), frame = scene.getBoundingClientRect();
	for (const part of scene.querySelectorAll("li, p, h2, b, bdi, table, .round-sheet")) {
		if (!part.checkVisibility() || part.closest(".hidden, .board")) continue;
		const box = part.getBoundingClientRect(), name = part.outerHTML.slice(0, 80);
		if (box.left < 0 || box.right > innerWidth || box.top < frame.top - 2 || box.bottom > frame.bottom + 2) faults.push(name + " leaves the scene");
		const hasText = [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
		if (hasText && Number.parseFloat(getComputedStyle(part).fontSize) < innerHeight / 54) faults.push(name + " is too small");
	}
	if (document.documentElement.outerHTML.includes(%s)) faults.push("a message is missing");
	return faults.slice(0, 3);
})()`

// inspectScene waits for a scene on the big screen, and checks and audits it.
func (p *person) inspectScene(scene, name string) {
	p.t.Helper()
	p.see(`#live[data-scene="` + scene + `"]`)
	p.prefer("dark")
	name = "screen-" + name + "-" + scene
	if faults := eval[[]string](p, screenFaults, i18n.Missing); len(faults) > 0 {
		p.t.Errorf("%s: %s", name, strings.Join(faults, "; "))
	}
	p.saveScreen(name)
	p.audit(name, "dark")
}
