package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// outline is a function that writes out an element, without what the page's scripts own.
const outline = `(function outline(node) {
	if (!(node instanceof Element)) return node.nodeValue;
	if (node.matches(".clock, [data-local]")) return "<" + node.tagName + "/>";
	const owned = /^(data-ui-|style$|tabindex$|open$|aria-(pressed|expanded|selected|current)$)/;
	const attributes = [...node.attributes].filter(({name}) => !owned.test(name)).map(({name, value}) => name + "=" + value);
	return "<" + [node.tagName, ...attributes.sort()].join(" ") + ">" + [...node.childNodes].map(outline).join("") + "</>";
})`

// firstDifference shows where two texts part, or is empty if they do not.
func firstDifference(a, b string) string {
	if a == b {
		return ""
	}
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := max(0, at-80)
	return fmt.Sprintf("%.200q against %.200q", a[from:], b[from:])
}

// matchFreshPage waits until the live region is what the server would send on a reload.
func (p *person) matchFreshPage() {
	p.t.Helper()
	var pair [2]string
	for range 100 { // a patch about the crowd may be on its way
		pair = eval[[2]string](p, `fetch(location).then((reply) => reply.text()).then((html) =>
			[document, new DOMParser().parseFromString(html, "text/html")].map((page) => `+outline+`(page.querySelector("#live"))))`)
		if pair[0] == pair[1] {
			return
		}
	}
	p.t.Fatalf("the patched page differs from a fresh one: %s", firstDifference(pair[0], pair[1]))
}

func TestPatchesAddUpToAFreshPage(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "clock=300%2B3")
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[string]bool{}
	// A step is any move or command that a page offers, so the walk meets offers, ends and rematches.
	for range 45 {
		actor := p.seats[random.IntN(2)]
		done := eval[string](actor, `(() => {
			const choices = document.querySelectorAll(%s ? "#board[data-acting] [data-move]" : "#live [data-command]");
			const choice = choices[%s %% choices.length];
			choice?.click();
			if (choice?.matches("[data-twice]")) choice.click();
			return choice ? choice.dataset.command ?? "move" : "";
		})()`, random.IntN(5) < 3, random.IntN(1000))
		seen[done] = true
		actor.seeNo("[data-ui-pending]")
		for _, person := range p.everyone() {
			person.matchFreshPage()
		}
	}
	for _, kind := range []string{"move", "draw", "resign", "rematch"} {
		if !seen[kind] {
			t.Errorf("the walk has no %s", kind)
		}
	}
}

// No board has these shapes yet: named elements that change order, depth and parent.
func TestAPatchGivesAnyShapeAndKeepsTheField(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	p := newPerson(t, startParlour(t).address, desktop, "en")
	p.open("/games/tictactoe")
	random := rand.New(rand.NewPCG(3, 4))
	var shape func(names []int) string
	shape = func(names []int) (html string) {
		for len(names) > 0 {
			name, inside := names[0], 1+random.IntN(len(names))
			tag := []string{"div", "section"}[random.IntN(2)]
			mark := []string{fmt.Sprintf(`id="n%d"`, name), `class="a"`, `class="b" title="c"`}[random.IntN(3)]
			if name == 0 {
				html, inside = html+`<input id="field">`, 1
			} else {
				html += fmt.Sprintf("<%s %s>%d%s</%[1]s>", tag, mark, random.IntN(3), shape(names[1:inside]))
			}
			names = names[inside:]
		}
		return html
	}
	shapes := make([]string, 300)
	for i := range shapes {
		shapes[i] = `<div id="shape"><p>words</p>` + shape(random.Perm(7)) + "</div>"
	}
	failure := eval[string](p, `import(new URL("shared.js", document.querySelector("script").src)).then(({patch}) => {
		const shapes = %s, outline = `+outline+`;
		document.body.innerHTML = shapes[0];
		const field = document.querySelector("#field"), words = document.querySelector("p").firstChild;
		field.value = "typed";
		field.focus();
		field.setSelectionRange(1, 3);
		for (const html of shapes) {
			patch(html);
			const fresh = new DOMParser().parseFromString(html, "text/html");
			if (outline(document.body.firstChild) !== outline(fresh.body.firstChild)) return "the shape is wrong after " + html;
			if (!words.isConnected) return "text that did not change, and may be selected, is replaced by " + html;
			if (document.activeElement !== field) return "the focus is lost after " + html;
			if (field.value.slice(field.selectionStart, field.selectionEnd) !== "yp") return "the text is lost after " + html;
		}
		return "";
	})`, shapes)
	if failure != "" {
		t.Error(failure)
	}
}

func TestTypingSurvivesPatchesAndAReconnection(t *testing.T) {
	r := startPhoneMatch(t, "tictactoe")
	r.phone.tap("#open-side-panel")
	r.phone.fill("#typed-move input", "b")
	r.steady.tapAndReach(square("a1"), 1)
	r.phone.reach(1)
	r.network.hang()
	r.steady.tap("#draw")
	r.phone.reconnectWithin(admitWithin)
	r.phone.see("[data-announce]")
	r.phone.press("2\r")
	r.steady.read("#move-2", "b2")
}

func TestTheLanguageChangesInMidMatch(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	p.move(0, square("b2"))
	switcher := p.seats[0]
	switcher.tap(`[data-open="settings"]`)
	switcher.tap(`#settings label:has([name="lang"][value="ru"])`)
	switcher.tap("#settings .primary")
	switcher.see(`html[lang="ru"] body[data-ui-ready] #state[data-seat="0"]`)

	p.move(1, square("b1"))
	switcher.read("#crowd", "1 зритель")
	switcher.matchFreshPage()
	switcher.tap(square("b1"))
	switcher.read("#notice", "Клетка b1 занята.")
	p.move(0, square("a1"))
}
