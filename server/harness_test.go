package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/sqlite"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/server"
	"github.com/parlour/parlour/web/i18n"
)

// waitLimit bounds every wait. It is long because only a failure ever uses it up.
const waitLimit = 30 * time.Second

const ticTacToe = `{"game":"tictactoe"}`

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is a server on loopback, with its own hub and database. A test fails if the server logs
// anything that the test has not taken.
type site struct {
	t      *testing.T
	config server.Config
	games  rules.Games
	// wrap may put something between the hub and its store.
	wrap func(rooms.Store) rooms.Store
	open func() (closingStore, rooms.Bus, error)
	data string
	log  logBuffer
	// network, unless nil, takes the place of loopback, and from is the clients' address on it.
	network *network
	from    string
	// wrapListener, unless nil, puts something between the server and its connections.
	wrapListener func(net.Listener) net.Listener

	hub        *rooms.Hub
	url        string
	listener   *listener
	httpClient *http.Client
	stop       func()
}

func newSite(t *testing.T, changes ...func(*site)) *site {
	t.Parallel()
	return openSite(t, changes...)
}

type closingStore interface {
	rooms.Store
	io.Closer
}

func openSite(t *testing.T, changes ...func(*site)) *site {
	s := &site{t: t, data: t.TempDir(), games: catalog.Games(), wrap: func(store rooms.Store) rooms.Store { return store }}
	s.config.Log = slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.httpClient = &http.Client{
		Transport: &http.Transport{}, Timeout: waitLimit,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	s.open = func() (closingStore, rooms.Bus, error) {
		store, err := sqlite.Open(t.Context(), s.data)
		return store, nil, err
	}
	for _, change := range changes {
		change(s)
	}
	s.start()
	t.Cleanup(func() {
		s.stop()
		if logged := s.log.take(); logged != "" {
			t.Errorf("the server logged:\n%s", logged)
		}
	})
	return s
}

// start serves the site's data on a new port.
func (s *site) start() {
	store, bus, err := s.open()
	must(s.t, err)
	config := s.config
	config.Bus = bus
	config.Hub, err = rooms.Open(s.t.Context(), rooms.Config{Store: s.wrap(store), Bus: bus, Games: s.games, Log: config.Log})
	must(s.t, err)
	s.hub = config.Hub
	config.Party, err = party.Open(s.t.Context(), party.Config{Hub: config.Hub, Journal: store, Log: config.Log})
	must(s.t, err)
	loopback := net.Listener(s.network)
	if s.network == nil {
		loopback, err = net.Listen("tcp", "127.0.0.1:0")
		must(s.t, err)
	}
	s.listener, s.url = &listener{Listener: loopback}, server.Address(loopback)
	outermost := net.Listener(s.listener)
	if s.wrapListener != nil {
		outermost = s.wrapListener(outermost)
	}

	ctx, cancel := context.WithCancel(context.WithoutCancel(s.t.Context()))
	served := make(chan error)
	go func() { served <- server.Serve(ctx, outermost, config) }()
	s.stop = sync.OnceFunc(func() {
		s.httpClient.CloseIdleConnections()
		cancel()
		serving := <-served
		config.Party.Close()
		for _, err := range []error{serving, config.Hub.Close(), store.Close()} {
			if err != nil {
				s.t.Errorf("stopping: %v", err)
			}
		}
	})
}

func (s *site) restart() {
	s.stop()
	s.start()
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return l.text.String()
}

// client is whoever makes a request: the headers that it sends every time.
type client struct {
	*site
	header http.Header
	token  string
}

func (s *site) stranger() client { return client{site: s, header: http.Header{}} }

// guest returns a program that has a token.
func (s *site) guest(name string) client {
	s.t.Helper()
	token := s.stranger().post("/api/v1/guests", fmt.Sprintf(`{"name":%q}`, name)).is(http.StatusCreated).text("token")
	c := s.stranger().with("Authorization", "Bearer "+token)
	c.token = token
	return c
}

// browser returns a browser that has been to the site and kept its cookie.
func (s *site) browser() client {
	s.t.Helper()
	c := s.stranger().with("Accept", "text/html")
	token := c.get("/games/tictactoe").is(http.StatusOK).cookie("parlour").Value
	c = c.with("Cookie", "parlour="+token).with("Content-Type", "application/x-www-form-urlencoded")
	c.token = token
	return c
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c client) get(path string) response {
	c.t.Helper()
	return c.request(http.MethodGet, path, "")
}

func (c client) post(path, body string) response {
	c.t.Helper()
	return c.request(http.MethodPost, path, body)
}

func (c client) request(method, path, body string) response {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	must(c.t, err)
	request.Header, request.Host = c.header, c.header.Get("Host")
	reply, err := c.httpClient.Do(request)
	must(c.t, err)
	defer reply.Body.Close()
	return readResponse(c.t, reply)
}

func roomAPI(code string) string { return "/api/v1/rooms/" + code }

func (c client) create(body string) (code string) {
	c.t.Helper()
	return c.post("/api/v1/rooms", body).is(http.StatusCreated).text("code")
}

func (c client) join(code string) response {
	c.t.Helper()
	return c.post(roomAPI(code)+"/join", "")
}

// startedMatch is a match that has begun, with Ana in seat 0 and Boris in seat 1.
type startedMatch struct {
	code       string
	ana, boris client
}

func (s *site) startMatch(body string) startedMatch {
	s.t.Helper()
	ana, boris := s.guest("Ana"), s.guest("Boris")
	code := ana.create(body)
	boris.join(code).is(http.StatusOK)
	return startedMatch{code, ana, boris}
}

func (m startedMatch) connect() (ana, boris *peer) {
	m.ana.t.Helper()
	return m.ana.enter(m.code), m.boris.enter(m.code)
}

type response struct {
	message
	status int
	header http.Header
}

func readResponse(t *testing.T, reply *http.Response) response {
	t.Helper()
	body, err := io.ReadAll(reply.Body)
	must(t, err)
	return response{message{t, string(body)}, reply.StatusCode, reply.Header}
}

func (r response) is(status int) response {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("status %d, want %d: %.300s", r.status, status, r.raw)
	}
	return r
}

// fails checks for an error in the API's form.
func (r response) fails(status int, code string) response {
	r.t.Helper()
	r.is(status).hasHeader("Content-Type", "application/json").explains(code)
	return r
}

func (r response) hasHeader(name, want string) response {
	r.t.Helper()
	if got := r.header.Get(name); got != want {
		r.t.Errorf("%s is %q, want %q", name, got, want)
	}
	return r
}

func (r response) leadsTo(path string) {
	r.t.Helper()
	r.is(http.StatusSeeOther).hasHeader("Location", path)
}

func (r response) cookie(name string) *http.Cookie {
	r.t.Helper()
	for _, cookie := range (&http.Response{Header: r.header}).Cookies() {
		if cookie.Name == name {
			return cookie
		}
	}
	r.t.Fatalf("no cookie %q was set", name)
	return nil
}

// message is a body or a frame, as it came.
type message struct {
	t   *testing.T
	raw string
}

func (m message) fields() (fields map[string]any) {
	m.t.Helper()
	if err := json.Unmarshal([]byte(m.raw), &fields); err != nil {
		m.t.Fatalf("%v in %.300s", err, m.raw)
	}
	return fields
}

func (m message) text(field string) string {
	m.t.Helper()
	text, _ := m.fields()[field].(string)
	return text
}

// matches reports whether m has every field of a JSON object, with the same value.
func (m message) matches(want string) bool {
	m.t.Helper()
	fields := m.fields()
	for name, value := range (message{m.t, want}).fields() {
		if got, present := fields[name]; !present || !reflect.DeepEqual(got, value) {
			return false
		}
	}
	return true
}

func (m message) has(want string) {
	m.t.Helper()
	if !m.matches(want) {
		m.t.Fatalf("got %.900s\nwant it to have %s", m.raw, want)
	}
}

func (m message) says(text string) {
	m.t.Helper()
	if !strings.Contains(m.raw, text) {
		m.t.Errorf("%q is not in %.900s", text, m.raw)
	}
}

// explains checks for a refusal's code, and for words to go with it.
func (m message) explains(code string) {
	m.t.Helper()
	if words := m.text("message"); m.text("code") != code || words == "" || strings.Contains(words, i18n.Missing) {
		m.t.Errorf("got %.300s, want the refusal %q", m.raw, code)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await[T any](t *testing.T, event <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-event:
	case <-time.After(waitLimit):
		t.Fatal("waited in vain")
	}
	return value
}
