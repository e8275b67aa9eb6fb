package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/static"
)

// props fills in a row's wildcards. A key is a wildcard, followed by what the row needs of it if
// that makes a difference.
type props map[string]string

var wildcard = regexp.MustCompile(`\{[a-z]+\}`)

// routeRequest is a row with its wildcards filled in.
type routeRequest struct {
	routeRow
	path string
}

// prepare adds to have whatever the row needs and it lacks.
func (v *venue) prepare(row routeRow, have props) routeRequest {
	makers := map[string]func() string{
		"{game}":         func() string { return "hangman" },
		"{n}":            func() string { return "1" },
		"{code}":         func() string { return v.runningRoom(ticTacToe) },
		"{code}waiting":  func() string { return v.waitingRoom(ticTacToe) },
		"{code}finished": func() string { return v.finishedRoom(ticTacToe) },
		"{id}":           func() string { return v.enteredCup(cupPlan) },
		"{id}started":    func() string { return v.startedCup(cupPlan) },
		"{guest}":        func() string { return v.idOf(v.guest("Dunja")) },
		"{ana}":          func() string { return v.idOf(v.ana) },
	}
	fill := func(key string) string {
		if makers[key+row.needs] != nil {
			key += row.needs
		}
		if have[key] == "" {
			have[key] = makers[key]()
		}
		return have[key]
	}
	_, path, _ := strings.Cut(strings.TrimSuffix(row.pattern, "{$}"), " ")
	switch path {
	case "":
		path = "/nothing"
	case "/static/":
		path = static.Path("icon.svg")
	}
	row.body = wildcard.ReplaceAllStringFunc(row.body, fill)
	return routeRequest{row, wildcard.ReplaceAllStringFunc(path+row.query, fill)}
}

// by makes the request. The body of a socket that opens is its first messages, one a line.
func (r routeRequest) by(c caller) response {
	c.t.Helper()
	switch {
	case r.isSocket():
		peer, reply := c.handshake(r.path)
		if peer != nil {
			reply.raw = peer.next().raw
			peer.send(`{"type":"ping"}`)
			for m := peer.next(); m.text("type") != "pong"; m = peer.next() {
				reply.raw += "\n" + m.raw
			}
			must(c.t, peer.conn.Close())
		}
		return reply
	case r.upload:
		return c.sendFile(r.path, "list.txt", r.body)
	case r.posts():
		return c.post(r.path, r.body)
	default:
		return c.get(r.path)
	}
}

func TestEveryRouteAnswersEachRoleAsItsRowSays(t *testing.T) {
	t.Parallel()
	for role, name := range roleNames {
		t.Run(name, func(t *testing.T) {
			v, have := newVenue(t), props{}
			for _, row := range routeTable {
				request, want := v.prepare(row, have), row.want[role]
				before := v.stored()
				reply := request.by(v.roles[role])
				if reply.status != want {
					t.Errorf("%s: status %d, want %d: %.200s", row.pattern, reply.status, want, reply.raw)
				}
				if row.posts() && want < http.StatusBadRequest {
					clear(have) // they may have been used up
				} else if after := v.stored(); after != before {
					t.Errorf("%s changes what is stored: %s", row.pattern, difference(before, after))
				}
				v.checkHeaders(row.pattern, reply)
				v.keepsCredentials(row.pattern, reply.raw)
			}
		})
	}
}

func (v *venue) checkHeaders(where string, reply response) {
	v.t.Helper()
	for _, cookie := range (&http.Response{Header: reply.header}).Cookies() {
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Domain != "" {
			v.t.Errorf("%s sets the cookie %s", where, cookie)
		}
	}
	others := reply.header.Clone()
	others.Del("Set-Cookie")
	v.keepsCredentials("a header of "+where, fmt.Sprint(others))
	if reply.status == http.StatusSwitchingProtocols {
		return
	}
	for name, want := range map[string]string{"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Access-Control-Allow-Origin": ""} {
		if got := others.Get(name); got != want {
			v.t.Errorf("%s: %s is %q, want %q", where, name, got, want)
		}
	}
	if !strings.Contains(others.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
		v.t.Errorf("%s may be framed", where)
	}
}

func TestAnotherSiteCanUseNoFormAndNoSocketWithAnyonesCookies(t *testing.T) {
	v, have := newVenue(t), props{}
	for _, row := range routeTable {
		if !row.posts() && !row.isSocket() {
			continue
		}
		request := v.prepare(row, have)
		before := v.stored()
		for _, role := range []int{asPlayer, asHost} {
			for _, origin := range []string{"http://elsewhere.test", "null"} {
				reply := request.by(v.roles[role].with("Origin", origin))
				if reply.status != http.StatusForbidden && (reply.status != http.StatusUnauthorized || row.want[role] != reply.status) {
					t.Errorf("%s from %s as the %s: status %d", row.pattern, origin, roleNames[role], reply.status)
				}
			}
		}
		if after := v.stored(); after != before {
			t.Errorf("%s changes what is stored: %s", row.pattern, difference(before, after))
		}
	}
}

func TestTheKeyInAnAddressIsTradedForACookieBeforeAnyPageCanPassItOn(t *testing.T) {
	v, have := newVenue(t, publicAt("https")), props{}
	for _, row := range routeTable {
		if row.want != toHost(row.want[asHost]) {
			continue
		}
		request := v.prepare(row, have)
		request.path += "?key=" + venueKey
		reply := request.by(v.roles[asStranger])
		if row.posts() {
			reply.is(http.StatusUnauthorized)
		} else if cookie := reply.is(http.StatusSeeOther).cookie("parlour-host"); !cookie.Secure || strings.Contains(cookie.Value, venueKey) {
			t.Errorf("%s sets the cookie %s", row.pattern, cookie)
		}
		v.checkHeaders(row.pattern, reply)
		v.keepsCredentials(row.pattern, reply.raw)
	}
}

// faultyStore can be made to know no token and to take no entry, which gives the server something to log.
type faultyStore struct {
	rooms.Store
	failing atomic.Bool
}

var errFaultyStore = errors.New("the store is out of order")

func (f *faultyStore) install(s *site) {
	s.wrap = func(store rooms.Store) rooms.Store {
		f.Store = store
		return f
	}
}

func (f *faultyStore) GuestByToken(ctx context.Context, token rooms.TokenHash) (rooms.Guest, error) {
	if f.failing.Load() {
		return rooms.Guest{}, errFaultyStore
	}
	return f.Store.GuestByToken(ctx, token)
}

func (f *faultyStore) Append(ctx context.Context, code string, after rooms.Position, data []byte, listing *rooms.Listing) (rooms.Position, error) {
	if f.failing.Load() {
		return 0, errFaultyStore
	}
	return f.Store.Append(ctx, code, after, data, listing)
}

func TestNoFaultOnAnyRoutePutsATokenOrTheKeyInTheLog(t *testing.T) {
	var store faultyStore
	v, have := newVenue(t, store.install), props{}
	var requests []routeRequest
	for _, row := range routeTable {
		requests = append(requests, v.prepare(row, have))
	}
	store.failing.Store(true)
	for _, request := range requests {
		for _, who := range []caller{v.roles[asHost], v.script, v.stranger().with("Authorization", "Bearer "+v.ana.token)} {
			v.keepsCredentials(request.pattern, request.by(who.with("Referer", v.url+"/host?key="+venueKey)).raw)
		}
	}
	store.failing.Store(false)
	v.stop()
	logged := message{t, v.log.take()}
	logged.says(errFaultyStore.Error())
	v.keepsCredentials("the log", logged.raw)
}
