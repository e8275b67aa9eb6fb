// Package lan finds the addresses at which other devices can reach this machine, and ranks them by
// how likely each is to work for a phone in the same room. It sends nothing.
package lan

import (
	"net"
	"net/netip"
	"strconv"
	"sync"
	"time"
)

// Book follows a laptop from one network to the next, without asking the system for its interfaces
// on every request. It is safe for concurrent use.
type Book struct {
	scheme     string
	listener   net.Addr
	interfaces func() []interfaceAddress

	mu      sync.Mutex
	origins []string
	expires time.Time
}

// NewBook returns the book of a listener that speaks "http" or "https".
func NewBook(scheme string, listener net.Addr) *Book {
	return &Book{scheme: scheme, listener: listener, interfaces: machineAddresses}
}

// Origins returns the ways to reach the listener, such as "http://192.168.1.5:8080", best first.
// There is always one. Callers must not change them.
func (b *Book) Origins() []string {
	const freshFor = 3 * time.Second
	b.mu.Lock()
	defer b.mu.Unlock()
	if now := time.Now(); now.After(b.expires) {
		b.origins, b.expires = b.lookUp(), now.Add(freshFor)
	}
	return b.origins
}

func (b *Book) lookUp() []string {
	bound, err := netip.ParseAddrPort(b.listener.String())
	if err != nil {
		return []string{b.scheme + "://localhost"}
	}
	hosts := []string{bound.Addr().Unmap().String()}
	if bound.Addr().IsUnspecified() {
		hosts = rankHosts(b.interfaces())
	}
	for i, host := range hosts {
		hosts[i] = b.scheme + "://" + net.JoinHostPort(host, strconv.Itoa(int(bound.Port())))
	}
	return hosts
}
