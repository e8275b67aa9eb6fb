package server_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode"
)

const (
	// markup would leave an attribute, a tag or a title. No other text has the letters of its core.
	markup     = `"'></title><` + markupCore + `>&\`
	markupCore = "Ωω"
	// rightToLeft turns round whatever follows it.
	rightToLeft = "\u202e"
)

// staysText fails unless the markup is harmless wherever a reply has it, and reports whether it has.
func (r response) staysText(where string) (shown bool) {
	r.t.Helper()
	if headers := fmt.Sprint(r.header); strings.Contains(headers, markupCore) || strings.Contains(headers, url.PathEscape(markupCore)) {
		r.t.Errorf("%s: a guest's text is in the headers: %s", where, headers)
	}
	text, mediaType := r.raw, r.header.Get("Content-Type")
	switch {
	case r.status == http.StatusSwitchingProtocols:
		text = ""
		for line := range strings.Lines(r.raw) {
			var frame struct {
				HTML []string
				Call string
			}
			must(r.t, json.Unmarshal([]byte(line), &frame))
			text += strings.Join(frame.HTML, "") + frame.Call
		}
	case mediaType == "application/json":
		r.fields()
		return strings.Contains(text, markupCore)
	case !strings.Contains(mediaType, "html") && !strings.Contains(mediaType, "xml"):
		return strings.Contains(text, markupCore)
	}
	if before, after, found := strings.Cut(strings.ReplaceAll(text, html.EscapeString(markup), ""), markupCore); found {
		r.t.Errorf("%s: not escaped between %q and %.40q", where, before[max(0, len(before)-80):], after)
	}
	return strings.Contains(text, markupCore)
}

func (r response) keepsItsOrder(where string) {
	r.t.Helper()
	overrides := func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }
	if at := strings.IndexFunc(r.raw, overrides); at >= 0 || strings.Contains(r.raw, `\u202e`) {
		r.t.Errorf("%s: a mark reorders the text after %q", where, r.raw[max(0, at-80):max(0, at)])
	}
}

func TestNamesHintsAndChatStayTextOnEveryRoute(t *testing.T) {
	f := newFixture(t)
	for i, guest := range []client{f.ana, f.roles[asPlayer], f.roles[asSpectator]} {
		guest.post("/settings", "name="+url.QueryEscape(fmt.Sprint(markup, rightToLeft, i))).is(http.StatusSeeOther)
		guest.dial("/here/socket").next()
	}
	named := func(name string) string {
		return strings.Replace(tournamentPlan, `"Cup"`, string(mustEncode(t, name)), 1)
	}
	f.script.post("/api/v1/tournaments", named("a"+rightToLeft)).is(http.StatusBadRequest)
	have := wildcards{
		"{code}": f.runningRoom(`{"game":"hangman"}`), "{code}finished": f.finishedRoom(`{"game":"draughts"}`),
		"{id}": f.enteredTournament(named(markup)), "{id}started": f.startedTournament(named(markup)),
		"{code}quiz": f.runningQuiz(fmt.Sprintf(`{"listed":false,"rounds":[{"game":"hangman","seconds":600,"secret":%s}]}`, mustEncode(t, "set cat // "+markup))),
	}
	ana := f.ana.enter(have["{code}"])
	ana.ask(ana.command("move", "set cat // a"+rightToLeft)).explains("bad-character")
	ana.play("set cat // hint" + markup)
	for _, speaker := range []*peer{ana, f.roles[asSpectator].enter(have["{code}"])} {
		speaker.ask(fmt.Sprintf(`{"type":"chat","id":"1","text":%s}`, mustEncode(t, "chat"+markup+rightToLeft))).has(`{"type":"ack"}`)
	}

	shownBy := map[string]bool{}
	for _, row := range routeRows {
		if row.posts() {
			continue
		}
		// The host sees the most, and the player has pages of their own.
		for _, role := range []int{asPlayer, asHost} {
			reply := f.prepare(row, have).by(f.roles[role])
			shownBy[row.pattern] = reply.staysText(row.pattern) || shownBy[row.pattern]
			reply.keepsItsOrder(row.pattern)
		}
	}
	for _, path := range []string{
		"/{$}", "/me", "/r/{code}", "/r/{code}/matches/{n}", "/t/{id}", "/t/{id}/rounds/{n}", "/leaderboard", "/tv", "/host",
		"/api/v1/rooms/{code}/socket", "/lobby/socket", "/t/{id}/socket", "/tv/socket", "/host/socket", "/host/results.csv",
		"/q/{code}", "/q/{code}/tv", "/q/{code}/tv/socket", "/api/v1/quizzes/{code}/socket",
	} {
		if !shownBy["GET "+path] {
			t.Errorf("%s shows no guest's text, so nothing was checked", path)
		}
	}
	for _, role := range []int{asPlayer, asSpectator} {
		patches := f.prepare(routeRow{pattern: "GET /api/v1/rooms/{code}/socket", query: "?format=html"}, have).by(f.roles[role])
		patches.staysText("a room's patch")
		patches.says("hint&#34;")
		patches.says("chat&#34;")
	}

	file := f.ana.get("/r/" + have["{code}finished"] + "/matches/1/download")
	file.hasHeader("Content-Disposition", "attachment; filename=draughts-"+have["{code}finished"]+"-1.pdn")
	file.says(`[White "\"'></title><Ωω>&\\0"]` + "\n")
	f.script.get("/host/results.csv").says(`,"'""'></title><Ωω>&\0",`)
}

func mustEncode(t *testing.T, value any) []byte {
	text, err := json.Marshal(value)
	must(t, err)
	return text
}

func TestWhatARequestSaysComesBackAsText(t *testing.T) {
	f := newFixture(t)
	host, field := f.roles[asHost], url.QueryEscape(markup)
	for where, reply := range map[string]response{
		"a replay's names":  host.get("/games/draughts/replay?name=" + field),
		"a game's options":  host.get("/games/draughts?fen=" + field),
		"a transfer's code": host.get("/recover?code=" + field),
		"a network's name":  host.post("/poster", "network="+field),
		"a refused plan":    host.post("/host/tournaments/new", "name="+field),
		"a PDN tag":         host.sendFile("/pdn", "a.pdn", fmt.Sprintf("[White %q]\n1. 32-28 *", markup)),
		"a figure's title":  host.sendFile("/area", "a.txt", markup+"\nCircle,2"),
		"a listed hint":     host.sendFile("/host/lists/hangman", "a.txt", "cat // "+markup),
		"a previewed list":  host.sendFile("/host/lists/hangman/preview", "a.txt", markup+"\t"+markup),
	} {
		if !reply.staysText(where) {
			t.Errorf("%s does not come back, so nothing was checked", where)
		}
	}
}

func TestMarksThatReorderTextDoNotComeBack(t *testing.T) {
	f := newFixture(t)
	host, name := f.roles[asHost], "a"+rightToLeft+"b"
	for where, reply := range map[string]response{
		"a PDN tag":        host.sendFile("/pdn", "a.pdn", `[White "`+name+"\"]\n1. 32-28 *"),
		"a figure's title": host.sendFile("/area", "a.txt", name+"\nCircle,2"),
		"a listed hint":    host.sendFile("/host/lists/hangman", "a.txt", "dog\ncat // "+name),
		"a replay's names": host.get("/games/draughts/replay?name=" + url.QueryEscape(name)),
		"a file's name":    host.sendFile("/area", name, "Circle,2"),
	} {
		reply.is(http.StatusOK).keepsItsOrder(where)
	}
}
