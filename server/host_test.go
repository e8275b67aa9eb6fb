package server_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parlour/parlour/web"
)

const smallTournament = `{"name":"Cup","format":"knockout","clock":"300+2","games":[{"game":"tictactoe"}]}`

// hosted returns a site and its host, who posts forms.
func hosted(t *testing.T) (*site, client) {
	s := newSite(t, func(s *site) { s.config.HostKey = "sesame" })
	return s, s.stranger().with("Authorization", "Bearer sesame").with("Content-Type", "application/x-www-form-urlencoded")
}

func (c client) does(path, form string) {
	c.t.Helper()
	c.post(path, form).leadsTo("/host")
}

// finds returns the first group of a pattern that the message must match.
func (m message) finds(pattern string) string {
	m.t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(m.raw)
	if found == nil {
		m.t.Fatalf("%s is not in %.900s", pattern, m.raw)
	}
	return found[1]
}

func (m message) omits(text string) {
	m.t.Helper()
	if strings.Contains(m.raw, text) {
		m.t.Errorf("%q is in %.900s", text, m.raw)
	}
}

func (c client) console() response {
	c.t.Helper()
	return c.get("/host").is(http.StatusOK)
}

// guestPath finds a guest on the console.
func (c client) guestPath(name string) string {
	c.t.Helper()
	return "/host/guests/" + c.console().finds(`id="guest-(\w+)" class="card"><details><summary><b><svg[^>]*>(?:<path[^>]*></path>)*</svg><bdi>`+name+"<")
}

func (c client) name() string {
	c.t.Helper()
	return c.get("/me").finds(`class="button who"[^>]*><svg.*?</svg><bdi>(.*?)</bdi>`)
}

// hostRoutes reads the patterns from the source, since a mux does not list its own.
func hostRoutes(t *testing.T) (routes [][2]string) {
	files, err := filepath.Glob("*.go")
	must(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		must(t, err)
		for _, found := range regexp.MustCompile(`"([A-Z]+) (/host\b[^"]*)"`).FindAllStringSubmatch(string(source), -1) {
			routes = append(routes, [2]string{found[1], found[2]})
		}
	}
	if !slices.Contains(routes, [2]string{"POST", "/host/erase"}) || !slices.Contains(routes, [2]string{"GET", "/host/tournaments/new"}) {
		t.Fatalf("found only %v", routes)
	}
	return routes
}

func TestEveryHostRouteIsRefusedWithoutTheKeyEvenFromLoopback(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(ticTacToe)
	wildcards := strings.NewReplacer("{code}", room.code, "{game}", "hangman", "{id}", "x", "{guest}", filepath.Base(host.guestPath("Ana")))
	for _, route := range hostRoutes(t) {
		for _, other := range []client{
			s.stranger(), room.ana,
			s.stranger().with("Authorization", "Bearer sesam"),
			s.stranger().with("Cookie", "parlour-host=sesame"),
			s.stranger().with("Host", "localhost").with("X-Forwarded-For", "127.0.0.1"),
		} {
			other.request(route[0], wildcards.Replace(route[1])+"?key=wrong", "confirm=yes").fails(http.StatusUnauthorized, "no-host-key")
		}
	}
	s.browser().get("/host").is(http.StatusUnauthorized).says("Its link is in the terminal")
}

func TestTheHostPausesAndLocksAndEachFieldLeavesTheOthers(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(`{"game":"tictactoe","clock":"180+2"}`)
	first, second := room.connect()
	first.play("a1")
	second.play("b2").says(`"running":[0]`)
	host.does("/host/house", "paused=yes")
	host.does("/host/house", "locked=yes&gentle=yes&address="+url.QueryEscape(s.url))
	first.catchUp()
	first.state.says(`"running":[]`)
	s.stranger().get("/").fails(http.StatusForbidden, "locked")
	room.ana.get("/").is(http.StatusOK)

	host.post("/host/house", "locked=no&paused=maybe").fails(http.StatusBadRequest, "not-yes-or-no")
	host.post("/host/house", "locked=no&address=http://elsewhere.test").fails(http.StatusBadRequest, "unknown-address")
	for _, name := range []string{"paused", "locked", "gentle"} {
		host.console().says(`aria-checked="true" name="` + name)
	}
	host.does("/host/house", "paused=no&locked=no")
	first.catchUp()
	first.state.says(`"running":[0]`)
	s.browser()
}

func TestTheConsoleShowsUnlistedRoomsAndNoSecret(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(`{"game":"hangman","listed":false,"seat":0}`)
	room.ana.enter(room.code).play("set zugzwang")
	browser := s.stranger().with("Cookie", "parlour-host="+host.get("/host?key=sesame").cookie("parlour-host").Value)
	for _, seen := range []message{browser.console().message, browser.dial("/host/socket").next(), browser.get("/r/" + room.code).message} {
		seen.says(room.code)
		seen.omits("zugzwang")
	}
	browser.enter(room.code).state.omits(`"secret"`)
	host.does("/host/house", "locked=yes")
	browser.console().says(`data-reached="no"`)
}

func TestTheHostEndsCorrectsAndCloses(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(ticTacToe)
	path := "/host/rooms/" + room.code
	host.does(path+"/result", "match=1&winner=0")
	host.console().says("finished-" + room.code)
	host.does(path+"/result", "match=1&winner=1")
	host.post(path+"/result", "match=1&winner=2").fails(http.StatusBadRequest, "no-winner")
	ana, boris := room.connect()
	ana.state.has(`{"outcome":{"winner":1,"reason":"ruled"}}`)

	ana.do("rematch", "")
	boris.do("rematch", "")
	host.post(path+"/result", "match=1&winner=draw").fails(http.StatusBadRequest, "another-match")
	host.does(path+"/close", "")
	ana.until(`{"phase":"closed"}`)
	host.console().omits(room.code)
}

func TestTheHostRenamesMutesAndRemoves(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(ticTacToe)
	ana, boris := room.connect()
	path := host.guestPath("Ana")
	host.does(path+"/name", "name=Anna")
	boris.catchUp()
	boris.state.says(`"Anna"`)

	const hello = `{"type":"chat","id":"hello","text":"hello"}`
	host.does(path+"/mute", "muted=yes")
	ana.ask(hello).explains("muted")
	host.does(path+"/mute", "muted=no")
	host.does("/host/house", "chat-off=yes")
	ana.ask(hello).explains("chat-off")
	host.does("/host/house", "chat-off=no")
	ana.ask(hello).has(`{"type":"ack"}`)

	tournament := "/api/v1/tournaments/" + host.post("/api/v1/tournaments", smallTournament).text("id")
	room.ana.post(tournament+"/enter", "").has(`{"players":1}`)
	host.does(path+"/remove", "")
	boris.until(`{"outcome":{"winner":1,"reason":"abandoned"}}`)
	room.ana.post("/api/v1/rooms", ticTacToe).fails(http.StatusUnauthorized, "bad-token")
	host.console().omits(path)
	room.boris.get(tournament).has(`{"players":0}`)
	host.post(path+"/transfer", "").fails(http.StatusNotFound, "unknown-guest")
}

func TestThirtyPupilsWithOneNameJoinAtOnceAndCanBeToldApart(t *testing.T) {
	s, host := hosted(t)
	names := make([]string, 30)
	var joining sync.WaitGroup
	for i := range names {
		joining.Go(func() {
			guest := s.browser()
			guest.post("/settings", "name=Ana").leadsTo("/")
			names[i] = guest.name()
		})
	}
	joining.Wait()
	console := host.console()
	for i, name := range names {
		console.says("<bdi>" + name + "</bdi>")
		if !strings.HasPrefix(name, "Ana") || slices.Index(names, name) != i {
			t.Fatalf("the names are %q", names)
		}
	}
}

func TestResultsAreExportedWithEveryNameAsText(t *testing.T) {
	s, host := hosted(t)
	var want []string
	for name, cell := range map[string]string{
		"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "007": "'007", "a;=1+1": "a;'=1+1", `Ђорђе, "Đ"`: `Ђорђе, "Đ"`,
	} {
		code := s.guest(name).create(`{"game":"tictactoe","seat":0,"bot":"easy"}`)
		host.does("/host/rooms/"+code+"/result", "match=1&winner=0")
		want = append(want, fmt.Sprintf("Tic-tac-toe|%s|1||%s|Easy bot|%[2]s|ruled|The host has decided it.", code, cell))
	}
	for query, separator := range map[string]rune{"": ',', "?separator=semicolon": ';'} {
		file := host.get("/host/results.csv"+query).hasHeader("Content-Type", "text/csv; charset=utf-8")
		reader := csv.NewReader(strings.NewReader(file.finds("(?s)^\ufeffEnded.*?\r\n(.*)")))
		reader.Comma = separator
		rows, err := reader.ReadAll()
		must(t, err)
		var got []string
		for _, row := range rows {
			got = append(got, strings.Join(row[1:], "|"))
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("got %q\nwant %q", got, want)
		}
	}
}

func TestErasingNeedsConfirmationAndLeavesNothing(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(ticTacToe)
	host.does("/host/rooms/"+room.code+"/result", "match=1&winner=draw")
	host.does("/host/house", "locked=yes")
	tournament := "/api/v1/tournaments/" + host.post("/api/v1/tournaments", smallTournament).is(http.StatusCreated).text("id")
	host.post("/host/erase", "").fails(http.StatusBadRequest, "not-confirmed")
	host.console().says(room.code)

	host.does("/host/erase", "confirm=yes")
	host.console().omits(room.code)
	host.console().omits("Boris")
	host.get("/host/results.csv").omits(room.code)
	room.ana.post("/api/v1/rooms", ticTacToe).fails(http.StatusUnauthorized, "bad-token")
	s.browser().get("/r/" + room.code).is(http.StatusNotFound)
	s.stranger().get(tournament).is(http.StatusNotFound)
}

func TestGeneratedNamesStandInForChosenOnesAndCannotBeChanged(t *testing.T) {
	s, host := hosted(t)
	chooser, content := s.browser(), s.browser()
	chooser.post("/settings", "name=Brave+Rude").leadsTo("/")
	before := content.name()
	host.does("/host/house", "made-up-names=yes")
	chooser.post("/settings", "name=Rude").is(http.StatusBadRequest).says("turned off choosing names")
	chooser.get("/").omits(`name="name"`)
	chooser.post("/settings", "theme=dark").leadsTo("/")
	for _, name := range []string{chooser.name(), s.guest("Rude").name()} {
		if strings.Contains(name, "Rude") || !web.IsFriendlyName(name) {
			t.Errorf("a guest is called %q", name)
		}
	}
	if after := content.name(); after != before {
		t.Errorf("%q became %q", before, after)
	}
}
