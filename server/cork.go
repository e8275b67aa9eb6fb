package server

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
)

// corkedConn can hold writes back, so that an ack and a state cost one system call and one packet.
// It relies on the WebSocket library to make one write at a time.
type corkedConn struct {
	net.Conn
	// corked holds every write back, until the first that is made without it.
	corked atomic.Bool
	held   *[]byte
}

var corkBuffers = sync.Pool{New: func() any { return new([]byte) }}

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
