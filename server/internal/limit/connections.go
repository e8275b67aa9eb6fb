package limit

import (
	"container/list"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
)

// Connections bounds the HTTP connections that are not sockets. When there are too many it closes
// the one that has done nothing for longest. Turning the newcomer away would let unfinished headers
// shut everyone out.
type Connections struct {
	most int

	mu     sync.Mutex
	byAge  list.List // of net.Conn
	places map[net.Conn]*list.Element
}

// NewConnections returns room for so many connections.
func NewConnections(most int) *Connections {
	return &Connections{most: most, places: map[net.Conn]*list.Element{}}
}

// Note is an [http.Server.ConnState].
func (c *Connections) Note(conn net.Conn, state http.ConnState) {
	oldest := c.reorder(conn, state)
	if secure, ok := oldest.(*tls.Conn); ok {
		oldest = secure.NetConn() // a polite close could wait for the peer
	}
	if oldest != nil {
		_ = oldest.Close()
	}
}

// reorder returns the connection that must go, if any.
func (c *Connections) reorder(conn net.Conn, state http.ConnState) (oldest net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch place := c.places[conn]; {
	case state == http.StateNew:
		c.places[conn] = c.byAge.PushBack(conn)
	case place == nil: // it has been closed here already
	case state == http.StateClosed || state == http.StateHijacked:
		delete(c.places, conn)
		c.byAge.Remove(place)
	default:
		c.byAge.MoveToBack(place)
	}
	if c.byAge.Len() > c.most {
		oldest = c.byAge.Remove(c.byAge.Front()).(net.Conn)
		delete(c.places, oldest)
	}
	return oldest
}
