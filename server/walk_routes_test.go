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

// wildcards fills in a row's wildcards. A key is a wildcard, followed by what the row needs of it if
// that makes a difference.
type wildcards map[string]string

var wildcard = regexp.MustCompile(`\{[a-z]+\}`)

// routeRequest is a row with its wildcards filled in.
type routeRequest struct {
	routeRow
	path string
}

// prepare adds to have whatever the row needs and it lacks.
func (f *fixture) prepare(row routeRow, have wildcards) routeRequest {
	makers := map[string]func() string{
		"{list}":         func() string { return "unknown" },
		"{game}":         func() string { return "hangman" },
		"{n}":            func() string { return "1" },
		"{code}":         func() string { return f.runningRoom(ticTacToe) },
		"{code}waiting":  func() string { return f.waitingRoom(ticTacToe) },
		"{code}finished": func() string { return f.finishedRoom(ticTacToe) },
		"{code}quiz":     func() string { return f.runningQuiz(twoCodes) },
		"{id}":           func() string { return f.enteredTournament(tournamentPlan) },
		"{id}started":    func() string { return f.startedTournament(tournamentPlan) },
		"{guest}":        func() string { return f.idOf(f.guest("Dunja")) },
		"{ana}":          func() string { return f.idOf(f.ana) },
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
func (r routeRequest) by(c client) response {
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
			f, have := newFixture(t), wildcards{}
			for _, row := range routeRows {
				request, want := f.prepare(row, have), row.want[role]
				before := f.stored()
				reply := request.by(f.roles[role])
				if reply.status != want {
					t.Errorf("%s: status %d, want %d: %.200s", row.pattern, reply.status, want, reply.raw)
				}
				if row.posts() && want < http.StatusBadRequest {
					clear(have) // they may have been used up
				} else if after := f.stored(); after != before {
					t.Errorf("%s changes what is stored: %s", row.pattern, difference(before, after))
				}
				f.checkHeaders(row.pattern, reply)
				f.keepsCredentials(row.pattern, reply.raw)
			}
		})
	}
}

func (f *fixture) checkHeaders(where string, reply response) {
	f.t.Helper()
	for _, cookie := range (&http.Response{Header: reply.header}).Cookies() {
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Domain != "" {
			f.t.Errorf("%s sets the cookie %s", where, cookie)
		}
	}
	others := reply.header.Clone()
	others.Del("Set-Cookie")
	f.keepsCredentials("a header of "+where, fmt.Sprint(others))
	if reply.status == http.StatusSwitchingProtocols {
		return
	}
	for name, want := range map[string]string{"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Access-Control-Allow-Origin": ""} {
		if got := others.Get(name); got != want {
			f.t.Errorf("%s: %s is %q, want %q", where, name, got, want)
		}
	}
	if !strings.Contains(others.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
		f.t.Errorf("%s may be framed", where)
	}
}

func TestAnotherSiteCanUseNoFormAndNoSocketWithAnyonesCookies(t *testing.T) {
	f, have := newFixture(t), wildcards{}
	for _, row := range routeRows {
		if !row.posts() && !row.isSocket() {
			continue
		}
		request := f.prepare(row, have)
		before := f.stored()
		for _, role := range []int{asPlayer, asHost} {
			for _, origin := range []string{"http://elsewhere.test", "null"} {
				reply := request.by(f.roles[role].with("Origin", origin))
				if reply.status != http.StatusForbidden && (reply.status != http.StatusUnauthorized || row.want[role] != reply.status) {
					t.Errorf("%s from %s as the %s: status %d", row.pattern, origin, roleNames[role], reply.status)
				}
			}
		}
		if after := f.stored(); after != before {
			t.Errorf("%s changes what is stored: %s", row.pattern, difference(before, after))
		}
	}
}

func TestTheKeyInAnAddressIsTradedForACookieBeforeAnyPageCanPassItOn(t *testing.T) {
	f, have := newFixture(t, publicAt("https")), wildcards{}
	for _, row := range routeRows {
		if row.want != toHost(row.want[asHost]) {
			continue
		}
		request := f.prepare(row, have)
		request.path += "?key=" + fixtureKey
		reply := request.by(f.roles[asStranger])
		if row.posts() {
			reply.is(http.StatusUnauthorized)
		} else if cookie := reply.is(http.StatusSeeOther).cookie("parlour-host"); !cookie.Secure || strings.Contains(cookie.Value, fixtureKey) {
			t.Errorf("%s sets the cookie %s", row.pattern, cookie)
		}
		f.checkHeaders(row.pattern, reply)
		f.keepsCredentials(row.pattern, reply.raw)
	}
}

// faultyStore can be made to know no token and to take no entry, which gives the server something to log.
type faultyStore struct {
	rooms.Store
	failing atomic.Bool
}

var errFaultyStore = errors.New("the store is out of order")

func (store *faultyStore) install(s *site) {
	s.wrap = func(inner rooms.Store) rooms.Store {
		store.Store = inner
		return store
	}
}

func (store *faultyStore) GuestByToken(ctx context.Context, token rooms.TokenHash) (rooms.Guest, error) {
	if store.failing.Load() {
		return rooms.Guest{}, errFaultyStore
	}
	return store.Store.GuestByToken(ctx, token)
}

func (store *faultyStore) Append(ctx context.Context, code string, after rooms.Position, data []byte, listing *rooms.Listing) (rooms.Position, error) {
	if store.failing.Load() {
		return 0, errFaultyStore
	}
	return store.Store.Append(ctx, code, after, data, listing)
}

func TestNoFaultOnAnyRoutePutsATokenOrTheKeyInTheLog(t *testing.T) {
	var store faultyStore
	f, have := newFixture(t, store.install), wildcards{}
	var requests []routeRequest
	for _, row := range routeRows {
		requests = append(requests, f.prepare(row, have))
	}
	store.failing.Store(true)
	for _, request := range requests {
		for _, who := range []client{f.roles[asHost], f.script, f.stranger().with("Authorization", "Bearer "+f.ana.token)} {
			f.keepsCredentials(request.pattern, request.by(who.with("Referer", f.url+"/host?key="+fixtureKey)).raw)
		}
	}
	store.failing.Store(false)
	f.stop()
	logged := message{t, f.log.take()}
	logged.says(errFaultyStore.Error())
	f.keepsCredentials("the log", logged.raw)
}
