package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// corkedConn can hold writes back, so that an ack and a state cost one system call and one packet.
// It relies on the WebSocket library to make one write at a time.
type corkedConn struct {
	net.Conn
	// corked holds every write back, until the first that is made without it.
	corked atomic.Bool
	held   *[]byte
	// The deadlines as last set.
	readBy, writeBy time.Time
}

// SetReadDeadline moves the deadline only by whole seconds, which spares a busy socket a timer
// for each message. So does SetWriteDeadline.
func (c *corkedConn) SetReadDeadline(t time.Time) error {
	return nudgeDeadline(&c.readBy, t, c.Conn.SetReadDeadline)
}

func (c *corkedConn) SetWriteDeadline(t time.Time) error {
	return nudgeDeadline(&c.writeBy, t, c.Conn.SetWriteDeadline)
}

func nudgeDeadline(last *time.Time, t time.Time, set func(time.Time) error) error {
	if t.Sub(*last).Abs() < time.Second {
		return nil
	}
	*last = t
	return set(t)
}

var corkBuffers = sync.Pool{New: func() any { return new([]byte) }}

// SetDeadline is how the handshake clears both.
func (c *corkedConn) SetDeadline(t time.Time) error {
	c.readBy, c.writeBy = t, t
	return c.Conn.SetDeadline(t)
}

func (c *corkedConn) Write(p []byte) (int, error) {
	corked := c.corked.Load()
	if c.held == nil {
		if !corked {
			return c.Conn.Write(p)
		}
		c.held = corkBuffers.Get().(*[]byte)
	}
	if *c.held = append(*c.held, p...); corked {
		return len(p), nil
	}
	_, err := c.Conn.Write(*c.held)
	*c.held = (*c.held)[:0]
	corkBuffers.Put(c.held)
	c.held = nil
	if err != nil {
		return 0, err
	}
	return len(p), nil
}

// corking has an upgrade take over the connection through a cork.
type corking struct {
	http.ResponseWriter
	conn *corkedConn
}

func (w corking) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	w.conn.Conn, buffers, err = http.NewResponseController(w.ResponseWriter).Hijack()
	return w.conn, buffers, err
}
