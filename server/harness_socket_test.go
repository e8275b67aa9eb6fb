package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// peer is the client's end of a socket.
type peer struct {
	t    *testing.T
	conn *websocket.Conn
	// state is the last one that was read.
	state message
}

// handshake returns no peer if the server refuses.
func (c client) handshake(path string) (*peer, response) {
	c.t.Helper()
	dialer := websocket.Dialer{HandshakeTimeout: waitLimit, NetDialContext: c.connect}
	conn, reply, err := dialer.Dial("ws"+strings.TrimPrefix(c.url, "http")+path, c.header)
	if !errors.Is(err, websocket.ErrBadHandshake) {
		must(c.t, err)
	}
	defer reply.Body.Close()
	if conn == nil {
		return nil, readResponse(c.t, reply)
	}
	c.t.Cleanup(func() { conn.Close() })
	return &peer{t: c.t, conn: conn}, readResponse(c.t, reply)
}

func (c client) dial(path string) *peer {
	c.t.Helper()
	p, reply := c.handshake(path)
	reply.is(http.StatusSwitchingProtocols)
	return p
}

func socketOf(code string) string { return roomAPI(code) + "/socket" }

// enter connects to a room and reads its first state.
func (c client) enter(code string) *peer {
	c.t.Helper()
	p := c.dial(socketOf(code))
	p.next().has(`{"type":"state"}`)
	return p
}

func (p *peer) send(text string) {
	p.t.Helper()
	must(p.t, p.conn.WriteMessage(websocket.TextMessage, []byte(text)))
}

func (p *peer) read() (kind int, data []byte, err error) {
	_ = p.conn.SetReadDeadline(time.Now().Add(waitLimit))
	kind, data, err = p.conn.ReadMessage()
	// A patch has its values in single quotes, and a page in double. So one text finds either.
	if bytes.HasPrefix(data, []byte(`{"type":"patch"`)) {
		data = bytes.ReplaceAll(data, []byte("'"), []byte(`\"`))
	}
	return kind, data, err
}

func (p *peer) next() message {
	p.t.Helper()
	kind, data, err := p.read()
	must(p.t, err)
	if kind != websocket.TextMessage {
		p.t.Fatalf("a frame of kind %d", kind)
	}
	m := message{p.t, string(data)}
	if m.text("type") == "state" {
		p.state = m
	}
	return m
}

// until reads up to the first message that matches any of the wanted ones.
func (p *peer) until(wanted ...string) message {
	p.t.Helper()
	for range 1000 {
		m := p.next()
		for _, want := range wanted {
			if m.matches(want) {
				return m
			}
		}
	}
	p.t.Fatalf("no message has %s", wanted)
	return message{}
}

// ask sends a command and returns the reply to it.
func (p *peer) ask(command string) message {
	p.t.Helper()
	p.send(command)
	return p.until(`{"type":"ack"}`, `{"type":"refused"}`)
}

// catchUp returns all that the server has yet to say of the room as it is now. Any command brings
// the updates with it, even a refused one, and the pong marks their end.
func (p *peer) catchUp() (updates []string) {
	p.t.Helper()
	p.send(`{"type":"nothing","id":"catch-up"}`)
	p.send(`{"type":"ping"}`)
	for m := p.next(); m.text("type") != "pong"; m = p.next() {
		if m.text("id") != "catch-up" {
			updates = append(updates, m.raw)
		}
	}
	return updates
}

var commands atomic.Int64

// command writes a command for the room as it is now, with a new id.
func (p *peer) command(kind, move string) string {
	p.t.Helper()
	p.catchUp()
	state := p.state.fields()
	return fmt.Sprintf(`{"type":%q,"id":"n%d","match":%v,"turn":%v,"move":%q}`, kind, commands.Add(1), state["match"], state["turn"], move)
}

// do has a command accepted, and returns the state that follows the ack.
func (p *peer) do(kind, move string) message {
	p.t.Helper()
	p.ask(p.command(kind, move)).has(`{"type":"ack"}`)
	return p.until(`{"type":"state"}`)
}

func (p *peer) play(move string) message {
	p.t.Helper()
	return p.do("move", move)
}

func (p *peer) isToldToComeBack() {
	p.t.Helper()
	const code = websocket.CloseServiceRestart
	_, data, err := p.read()
	// A lobby is redrawn in its own time, as guests come and go.
	for n := 0; n < 10 && err == nil && strings.HasPrefix(string(data), `{"type":"patch"`); n++ {
		_, data, err = p.read()
	}
	if !websocket.IsCloseError(err, code) {
		p.t.Errorf("read %q and %v, want the close code %d", data, err, code)
	}
}

// listener can block the server's writes to a peer, as a full buffer does. How many bytes it
// takes to fill a real one differs from system to system.
type listener struct {
	net.Listener
	links sync.Map // by the peer's address
}

func (l *listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	accepted := &link{Conn: conn, blocked: make(chan struct{}, 1), freed: make(chan struct{})}
	accepted.free = sync.OnceFunc(func() { close(accepted.freed) })
	l.links.Store(conn.RemoteAddr().String(), accepted)
	return accepted, nil
}

// clog blocks writes to a peer until the link is freed or closed.
func (l *listener) clog(p *peer) *link {
	p.catchUp() // so that the first heartbeat is not what gets stuck
	found, _ := l.links.Load(p.conn.LocalAddr().String())
	clogged := found.(*link)
	clogged.full.Store(true)
	return clogged
}

type link struct {
	net.Conn
	full           atomic.Bool
	blocked, freed chan struct{}
	free           func()
}

func (l *link) Write(data []byte) (int, error) {
	if l.full.CompareAndSwap(true, false) {
		l.blocked <- struct{}{}
		<-l.freed
	}
	return l.Conn.Write(data)
}

func (l *link) Close() error {
	defer l.free()
	return l.Conn.Close()
}
