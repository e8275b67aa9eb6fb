package server_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms"
)

const fixtureKey = "open-sesame"

// The roles in which routes and commands are tried. The player is Boris, whose opponent Ana opens
// every room. The host has the key and no seat.
const (
	asStranger = iota
	asSpectator
	asPlayer
	asHost
)

var roleNames = [...]string{"stranger", "spectator", "player", "host"}

// fixture is a site with a browser for each role. It makes whatever room, quiz or tournament a test needs.
type fixture struct {
	*site
	store rooms.Store
	roles [len(roleNames)]client
	ana   client
	// script has the key as its token.
	script   client
	hostPass string
	codes    []string
}

func newFixture(t *testing.T, changes ...func(*site)) *fixture {
	t.Parallel()
	return openFixture(t, changes...)
}

func openFixture(t *testing.T, changes ...func(*site)) *fixture {
	f := &fixture{}
	f.site = openSite(t, append(changes, func(s *site) {
		s.config.HostKey, s.config.NoRateLimits = fixtureKey, true
		wrap := s.wrap
		s.wrap = func(store rooms.Store) rooms.Store {
			f.store = store
			return wrap(store)
		}
	})...)
	anyone := f.stranger().with("Accept", "text/html").with("Content-Type", "application/x-www-form-urlencoded")
	named := func(name, moreCookies string) client {
		token := f.guest(name).token
		browser := anyone.with("Cookie", "parlour="+token+moreCookies)
		browser.token = token
		browser.chooseFace(int(name[0]))
		return browser
	}
	f.script = anyone.with("Authorization", "Bearer "+fixtureKey)
	f.hostPass = anyone.get("/host?key=" + fixtureKey).cookie("parlour-host").Value
	f.ana = named("Ana", "")
	f.roles = [...]client{anyone, named("Vera", ""), named("Boris", ""), named("Hana", "; parlour-host="+f.hostPass)}
	return f
}

func (f *fixture) waitingRoom(body string) string {
	code := f.ana.create(body)
	f.codes = append(f.codes, code)
	return code
}

func (f *fixture) runningRoom(body string) string {
	code := f.waitingRoom(body)
	f.roles[asPlayer].join(code).is(http.StatusOK)
	return code
}

func (f *fixture) finishedRoom(body string) string {
	code := f.runningRoom(body)
	f.script.post("/host/rooms/"+code+"/result", "match=1&winner=0").is(http.StatusSeeOther)
	return code
}

// runningQuiz is led by Ana, and has the player guessing.
func (f *fixture) runningQuiz(body string) string {
	code := f.ana.createQuiz(body, f.roles[asPlayer])
	f.codes = append(f.codes, "_quiz-"+code, "_quiz-"+code+"-0")
	leader := f.ana.enterQuiz(code)
	leader.lead("start", "next")
	must(f.t, leader.conn.Close())
	return code
}

func (f *fixture) enteredTournament(plan string) string {
	id := f.script.post("/api/v1/tournaments", plan).is(http.StatusCreated).text("id")
	for _, entrant := range []client{f.ana, f.roles[asPlayer]} {
		entrant.post("/api/v1/tournaments/"+id+"/enter", "").is(http.StatusOK)
	}
	return id
}

func (f *fixture) startedTournament(plan string) string {
	id := f.enteredTournament(plan)
	f.script.post("/api/v1/tournaments/"+id+"/start", "").is(http.StatusOK)
	return id
}

func (f *fixture) idOf(guest client) string {
	found, err := f.store.GuestByToken(f.t.Context(), sha256.Sum256([]byte(guest.token)))
	must(f.t, err)
	return found.ID
}

// stored describes what is on disk, except for the guests whom a first visit has made.
func (f *fixture) stored() string {
	ctx := f.t.Context()
	open, err := f.store.OpenRooms(ctx)
	must(f.t, err)
	codes := append([]string{"_party", "_house", "_quizzes", "_lists", "_faces", "_returns"}, f.codes...)
	for _, listing := range open {
		codes = append(codes, listing.Code)
	}
	slices.Sort(codes)
	var all strings.Builder
	for _, code := range slices.Compact(codes) {
		entries, err := f.store.Read(ctx, code, 0)
		must(f.t, err)
		picks, err := f.store.Read(ctx, "_audience-"+code, 0)
		must(f.t, err)
		fmt.Fprintln(&all, code, len(entries), len(picks), fmt.Sprint(f.store.ReadChat(ctx, code)), fmt.Sprint(f.store.ReadChat(ctx, "_spectators-"+code)))
	}
	for _, guest := range append([]client{f.ana}, f.roles[asSpectator:]...) {
		fmt.Fprintln(&all, fmt.Sprint(f.store.GuestByToken(ctx, sha256.Sum256([]byte(guest.token)))))
	}
	return all.String()
}

// keepsCredentials fails if a text holds a token, the key or the cookie that stands for it.
func (f *fixture) keepsCredentials(where, text string) {
	f.t.Helper()
	for name, credential := range map[string]string{
		"the key": fixtureKey, "the host's cookie": f.hostPass, "Ana's token": f.ana.token,
		"the spectator's token": f.roles[asSpectator].token, "the player's token": f.roles[asPlayer].token, "the host's token": f.roles[asHost].token,
	} {
		if strings.Contains(text, credential) {
			f.t.Errorf("%s holds %s", where, name)
		}
	}
}

// sendFile posts a form that holds one file.
func (c client) sendFile(path, name, text string) response {
	c.t.Helper()
	var body strings.Builder
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", name)
	must(c.t, err)
	_, err = io.WriteString(part, text)
	must(c.t, err)
	must(c.t, form.Close())
	return c.with("Content-Type", form.FormDataContentType()).post(path, body.String())
}

// chooseFace replaces the face that follows from a guest's random id.
func (c client) chooseFace(face int) {
	c.t.Helper()
	c.with("Content-Type", "application/x-www-form-urlencoded").post("/settings", fmt.Sprint("face=", face)).is(http.StatusSeeOther)
}
