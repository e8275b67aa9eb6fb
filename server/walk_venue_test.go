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

const venueKey = "open-sesame"

// The roles in which routes and commands are tried. The player is Boris, whose opponent Ana opens
// every room. The host has the key and no seat.
const (
	asStranger = iota
	asSpectator
	asPlayer
	asHost
)

var roleNames = [...]string{"stranger", "spectator", "player", "host"}

// venue is a site with a browser for each role. It makes whatever room or tournament a test needs.
type venue struct {
	*site
	store rooms.Store
	roles [len(roleNames)]caller
	ana   caller
	// script has the key as its token.
	script   caller
	hostPass string
	codes    []string
}

func newVenue(t *testing.T, changes ...func(*site)) *venue {
	v := &venue{}
	v.site = newSite(t, append(changes, func(s *site) {
		s.config.HostKey, s.config.NoRateLimits = venueKey, true
		wrap := s.wrap
		s.wrap = func(store rooms.Store) rooms.Store {
			v.store = store
			return wrap(store)
		}
	})...)
	anyone := v.stranger().with("Accept", "text/html").with("Content-Type", "application/x-www-form-urlencoded")
	named := func(name, moreCookies string) caller {
		token := v.guest(name).token
		browser := anyone.with("Cookie", "parlour="+token+moreCookies)
		browser.token = token
		return browser
	}
	v.script = anyone.with("Authorization", "Bearer "+venueKey)
	v.hostPass = anyone.get("/host?key=" + venueKey).cookie("parlour-host").Value
	v.ana = named("Ana", "")
	v.roles = [...]caller{anyone, named("Vera", ""), named("Boris", ""), named("Hana", "; parlour-host="+v.hostPass)}
	return v
}

func (v *venue) waitingRoom(body string) string {
	code := v.ana.create(body)
	v.codes = append(v.codes, code)
	return code
}

func (v *venue) runningRoom(body string) string {
	code := v.waitingRoom(body)
	v.roles[asPlayer].join(code).is(http.StatusOK)
	return code
}

func (v *venue) finishedRoom(body string) string {
	code := v.runningRoom(body)
	v.script.post("/host/rooms/"+code+"/result", "match=1&winner=0").is(http.StatusSeeOther)
	return code
}

func (v *venue) enteredCup(plan string) string {
	id := v.script.post("/api/v1/tournaments", plan).is(http.StatusCreated).text("id")
	for _, entrant := range []caller{v.ana, v.roles[asPlayer]} {
		entrant.post("/api/v1/tournaments/"+id+"/enter", "").is(http.StatusOK)
	}
	return id
}

func (v *venue) startedCup(plan string) string {
	id := v.enteredCup(plan)
	v.script.post("/api/v1/tournaments/"+id+"/start", "").is(http.StatusOK)
	return id
}

func (v *venue) idOf(guest caller) string {
	found, err := v.store.GuestByToken(v.t.Context(), sha256.Sum256([]byte(guest.token)))
	must(v.t, err)
	return found.ID
}

// stored describes what is on disk, except for the guests whom a first visit has made.
func (v *venue) stored() string {
	ctx := v.t.Context()
	open, err := v.store.OpenRooms(ctx)
	must(v.t, err)
	codes := append([]string{"_party", "_house"}, v.codes...)
	for _, listing := range open {
		codes = append(codes, listing.Code)
	}
	slices.Sort(codes)
	var all strings.Builder
	for _, code := range slices.Compact(codes) {
		entries, err := v.store.Read(ctx, code, 0)
		must(v.t, err)
		fmt.Fprintln(&all, code, len(entries), fmt.Sprint(v.store.ReadChat(ctx, code)))
	}
	for _, guest := range append([]caller{v.ana}, v.roles[asSpectator:]...) {
		fmt.Fprintln(&all, fmt.Sprint(v.store.GuestByToken(ctx, sha256.Sum256([]byte(guest.token)))))
	}
	return all.String()
}

// keepsCredentials fails if a text holds a token, the key or the cookie that stands for it.
func (v *venue) keepsCredentials(where, text string) {
	v.t.Helper()
	for name, credential := range map[string]string{
		"the key": venueKey, "the host's cookie": v.hostPass, "Ana's token": v.ana.token,
		"the spectator's token": v.roles[asSpectator].token, "the player's token": v.roles[asPlayer].token, "the host's token": v.roles[asHost].token,
	} {
		if strings.Contains(text, credential) {
			v.t.Errorf("%s holds %s", where, name)
		}
	}
}

// sendFile posts a form that holds one file.
func (c caller) sendFile(path, name, text string) response {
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
