package limit

import (
	"net"
	"net/http"
	"testing"
)

type closable struct {
	net.Conn
	closed bool
}

func (c *closable) Close() error {
	c.closed = true
	return nil
}

func TestOneConnectionTooManyClosesTheLongestIdle(t *testing.T) {
	var upgraded, busy, idle, newcomer closable
	all := NewConnections(2)
	all.Note(&upgraded, http.StateNew)
	all.Note(&upgraded, http.StateHijacked)
	all.Note(&busy, http.StateNew)
	all.Note(&idle, http.StateNew)
	all.Note(&busy, http.StateActive)
	all.Note(&newcomer, http.StateNew)
	if upgraded.closed || busy.closed || !idle.closed || newcomer.closed {
		t.Errorf("closed: upgraded %t, busy %t, idle %t, newcomer %t", upgraded.closed, busy.closed, idle.closed, newcomer.closed)
	}
}
