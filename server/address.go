package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Address returns the URL to give to guests for a listener. Where that listens on every interface,
// it names the machine's address on the local network if there is one.
func Address(listener net.Listener) string {
	return originsOf(listener.Addr(), machineAddresses)[0]
}

// originsOf returns the ways to reach a listener, best first. There is always one.
func originsOf(listener net.Addr, interfaces func() []interfaceAddress) []string {
	scheme := "http://"
	if _, secure := listener.(tlsAddr); secure {
		scheme = "https://"
	}
	bound, err := netip.ParseAddrPort(listener.String())
	if err != nil {
		return []string{scheme + "localhost"}
	}
	hosts := []string{bound.Addr().Unmap().String()}
	if bound.Addr().IsUnspecified() {
		hosts = rankHosts(interfaces())
	}
	for i, host := range hosts {
		hosts[i] = scheme + net.JoinHostPort(host, strconv.Itoa(int(bound.Port())))
	}
	return hosts
}

// addressBook follows a laptop from one network to the next, without asking the system for its
// interfaces on every request.
type addressBook struct {
	listener   net.Addr
	interfaces func() []interfaceAddress

	mu      sync.Mutex
	origins []string
	expires time.Time
}

func (b *addressBook) current() []string {
	const freshFor = 3 * time.Second
	b.mu.Lock()
	defer b.mu.Unlock()
	if now := time.Now(); now.After(b.expires) {
		b.origins, b.expires = originsOf(b.listener, b.interfaces), now.Add(freshFor)
	}
	return b.origins
}

// addresses returns the origins at which the server listens, such as "http://192.168.1.5:8080",
// best first. There is always one. Callers must not change them.
func (s *server) addresses() []string { return s.addressBook.current() }

// origin returns how a link that is to be passed on should start.
func (s *server) origin(r *http.Request) string {
	if s.publicURL != nil {
		return s.publicURL.Scheme + "://" + s.publicURL.Host + s.subPath()
	}
	return invitingOrigin(r, s.hub.House().Address, s.addresses())
}

// invitingOrigin prefers the host's choice while the machine has it, and then the way by which the
// request came, unless that would lead a friend's phone to itself.
func invitingOrigin(r *http.Request, chosen string, ranked []string) string {
	asked := url.URL{Scheme: schemeOf(r), Host: r.Host}
	switch ip, err := netip.ParseAddr(asked.Hostname()); {
	case slices.Contains(ranked, chosen):
		return chosen
	case r.Host == "", strings.EqualFold(asked.Hostname(), "localhost"), err == nil && (ip.IsLoopback() || ip.IsUnspecified()):
		return ranked[0]
	default:
		return asked.String()
	}
}
