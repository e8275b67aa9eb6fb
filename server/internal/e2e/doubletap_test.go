package e2e

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/server/internal/identity"
)

//go:embed testdata/double-tap-probe.js
var doubleTapProbe string

// A tapScreen is a place to look for controls. open leads there afresh, and ready is a selector that
// matches whenever the screen waits for a tap.
type tapScreen struct {
	name, ready string
	open        func(*person)
}

func TestASecondTapNeverDoesSomethingElse(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	// The form for a quiz leaves an invitation, which would move the screens after it.
	server, quizServer, tapped := startParlour(t), startParlour(t), map[string]bool{}
	doubleTapScreens(t, server, tapped, slices.Concat(roomScreens(server), gameScreens(), pageScreens(server)))
	doubleTapScreens(t, quizServer, tapped, quizScreens(quizServer))
}

// doubleTapScreens passes over the kinds of control that have been tapped, and adds to them.
func doubleTapScreens(t *testing.T, server *parlour, tapped map[string]bool, screens []tapScreen) {
	for _, screen := range screens {
		t.Run(screen.name, func(t *testing.T) {
			p := newPerson(t, server.address, phone, "en")
			if p.open("/"); screen.name != "waiting" { // which also has the introduction
				// Not by a tap, which the page drops if an earlier screen's quiz is just inviting it.
				eval[bool](p, `!document.querySelector("#introduction").requestSubmit()`)
				p.seeNo("#introduction")
			}
			call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: doubleTapProbe})
			// No animation holds a result back, so the next action is there soonest.
			call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
			})
			// What surrounds a board is tapped once, and the board itself on every screen.
			maps.DeleteFunc(tapped, func(kind string, _ bool) bool { return strings.HasPrefix(kind, "board ") })
			before := len(tapped)
			p.doubleTapEverything(screen, tapped)
			if len(tapped) == before {
				t.Error("found nothing to tap")
			}
		})
	}
}

// doubleTapEverything taps each kind of control twice. One that a tap revealed, and that another hid
// before its turn, is reached again by the same way.
func (p *person) doubleTapEverything(screen tapScreen, tapped map[string]bool) {
	p.t.Helper()
	revealedBy := map[string]string{}
	for again := []string{}; ; {
		screen.open(p)
		path, last, before := eval[string](p, "location.pathname"), "", len(tapped)
		for eval[string](p, "location.pathname") == path {
			await[bool](p, "probe.idle() && !!document.querySelector(%s) && probe.pass(6000).then(() => true)", screen.ready)
			done := slices.DeleteFunc(append([]string{""}, slices.Collect(maps.Keys(tapped))...), func(kind string) bool { return slices.Contains(again, kind) })
			found := eval[struct {
				Shown []string
				Kind  string
				At    point
			}](p, "probe.next(%s)", done)
			for _, kind := range found.Shown {
				if _, known := revealedBy[kind]; !known {
					revealedBy[kind] = last
				}
			}
			if found.Kind == "" {
				break
			}
			p.doubleTap(found.At)
			last, tapped[found.Kind] = found.Kind, true
			again = slices.DeleteFunc(again, func(kind string) bool { return kind == last })
		}
		again = nil
		for kind, opener := range revealedBy {
			if !tapped[kind] {
				again = append(again, opener)
			}
		}
		if len(again) == 0 || len(tapped) == before {
			return
		}
	}
}

// doubleTap lets a tap take its full effect, and taps again when the page's clock is 400 ms on. That
// second tap may only repeat a first one that sent nothing.
func (p *person) doubleTap(at point) {
	p.t.Helper()
	tap := func() []string {
		p.do(chromedp.TapXY(at.X, at.Y))
		await[bool](p, "new Promise(requestAnimationFrame).then(() => true)")
		await[bool](p, "probe.idle()")
		return await[[]string](p, "probe.pass(400)")
	}
	first, second := tap(), tap()
	p.t.Logf("%q", first)
	sent := slices.ContainsFunc(first, func(effect string) bool { return strings.HasPrefix(effect, "send") })
	if len(first) > 0 && len(second) > 0 && (sent || second[0] != first[0]) {
		p.t.Errorf("the first tap did %q, and the second %q", first, second)
	}
}

// openRoom makes a room through the API, from a page that follows no call, and goes to it.
func (p *person) openRoom(body string) (code string) {
	p.t.Helper()
	p.open("/healthz")
	code = eval[string](p, `fetch("/api/v1/rooms", {method: "POST", headers: {"Content-Type": "application/json"}, body: %s})
		.then((reply) => reply.json()).then((room) => room.code)`, body)
	p.open("/r/" + code)
	return code
}

// roomScreens has what all games share.
func roomScreens(server *parlour) []tapScreen {
	const room = `{"game":"tictactoe","seat":1}`
	// afterCommands opens a match whose other player has sent some commands.
	afterCommands := func(types ...string) func(*person) {
		return func(p *person) {
			other := server.sit("Ana", p.openRoom(room), "{}")
			other.play("a1")
			for _, kind := range types {
				turn := api[struct{ Turn int }](server, other.token, "/rooms/"+other.code, "").Turn
				other.do(fmt.Sprintf(`{"type":%[1]q,"id":%[1]q,"match":1,"turn":%[2]d}`, kind, turn))
			}
			p.see(`#state[data-plies="1"]`)
			if len(types) > 0 {
				p.see("[data-announce]")
			}
		}
	}
	return []tapScreen{
		{"waiting", "body", func(p *person) { p.openRoom(room) }},
		{"playing", "body", afterCommands()},
		{"watching", "#audience", func(p *person) {
			setter := server.sit("Ana", "", `{"game":"mastermind"}`)
			server.sit("Boris", setter.code, "{}")
			setter.play("set 1232")
			p.open("/r/" + setter.code)
		}},
		{"offer", "body", afterCommands("draw")},
		{"rematch", "body", afterCommands("resign", "rematch")},
		{"replay", "body", func(p *person) {
			afterCommands("resign", "rematch")(p)
			p.open(eval[string](p, "location.pathname") + "/matches/1")
		}},
	}
}

// gameScreens has every game in every mode. The second seat guesses, and in a two-way match also sets.
func gameScreens() (screens []tapScreen) {
	for _, game := range catalog.Games() {
		modes := []rules.Options{{}}
		for _, option := range game.Options() {
			if option.Name == "mode" {
				modes = nil
				for _, mode := range option.Choices {
					modes = append(modes, rules.Options{"mode": mode})
				}
			}
		}
		for _, options := range modes {
			body := script(`{"game":%s,"options":%s,"bot":"easy","seat":1}`, game.Name(), options)
			if game.Players(options) == 1 {
				body = script(`{"game":%s,"options":%s}`, game.Name(), options)
			}
			screens = append(screens, tapScreen{
				game.Name() + " " + options["mode"], `#state[data-due], [data-phase="finished"]`, func(p *person) { p.openRoom(body) },
			})
		}
	}
	return screens
}

// quizScreens has what a quiz adds to the boards, for its leader.
func quizScreens(server *parlour) []tapScreen {
	after := func(kinds ...quiz.Kind) func(*person) {
		return func(p *person) {
			leader := server.openQuiz(`{"listed":false,"rounds":[{"game":"hangman","seconds":600},{"game":"hangman","seconds":600}]}`)
			api[any](server, leader.token, "/quizzes/"+leader.code+"/join", "{}")
			server.joinQuiz("Ana", leader.code)
			leader.lead(kinds...)
			call(p, network.SetCookie, network.SetCookieParams{Name: identity.TokenCookie, Value: leader.token, URL: p.origin})
			p.open("/q/" + leader.code)
		}
	}
	const ready = "body[data-ui-ready]"
	return []tapScreen{
		{"quiz gathering", ready, after()},
		{"quiz guessing", ready, after(quiz.Start, quiz.Next)},
		{"quiz reveal", ready, after(quiz.Start, quiz.Next, quiz.Next)},
		{"quiz finished", ready, after(quiz.Cancel)},
		{"quiz plan", "body", func(p *person) { p.open("/quizzes/new") }},
	}
}

func pageScreens(server *parlour) []tapScreen {
	asGuest := func(path string) func(*person) { return func(p *person) { p.open(path) } }
	asHost := func(path string) func(*person) {
		return func(p *person) {
			p.open("/host?key=" + server.hostKey())
			p.open(path)
		}
	}
	return []tapScreen{
		{"form", "body", asGuest("/games/hangman")},
		{"tool", "body", asGuest("/pdn")},
		{"plan", "body", asHost("/host/tournaments/new")},
		{"tournament", "body", func(p *person) {
			const plan = `{"format":"knockout","clock":"300+2","countdown":5,"games":[{"game":"tictactoe"}]}`
			created := api[struct{ ID string }](server, server.hostKey(), "/tournaments", plan)
			p.open("/t/" + created.ID)
		}},
		// The lobby can invite everybody to a quiz, and the console can lock the door.
		{"lobby", "body", asGuest("/")},
		{"console", "body", asHost("/host")},
	}
}

func TestQuickTapsThatAreMeantAllCount(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	p := newPerson(t, startParlour(t).address, smallPhone, "en")
	p.open("/")
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: doubleTapProbe})
	// The page's clock stands still meanwhile, so a tap that is guarded against never gets through.
	tapAtOnce := func(selectors ...string) {
		eval[[]string](p, "probe.pass(1000)")
		for _, selector := range selectors {
			p.tap(selector)
		}
	}
	p.openRoom(`{"game":"hangman","bot":"easy","seat":1}`)
	p.reach(1)
	tapAtOnce("#key-a", "#key-b", "#key-c")
	p.reach(4)
	const back = `[data-step="back"]`
	tapAtOnce(back, back, back)
	p.see(`#state[data-shown="1"]`)

	p.openRoom(`{"game":"mastermind","bot":"easy","seat":1}`)
	p.reach(1)
	const colour = `.keys [data-digit="2"]`
	tapAtOnce(colour, colour, colour, colour, "#keypad-submit")
	p.reach(2)
}

func TestADoubleTapDoesNotConfirmAResignation(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	p := newPerson(t, startParlour(t).address, phone, "en")
	p.open("/")
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: doubleTapProbe})
	p.openRoom(`{"game":"tictactoe","bot":"easy","seat":0}`)
	eval[[]string](p, "probe.pass(1000)")
	p.doubleTap(p.centre("#resign"))
	p.see(`[data-phase="playing"]`)
}
