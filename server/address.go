package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/parlour/parlour/server/internal/lan"
	"github.com/parlour/parlour/server/internal/proxy"
)

// Address returns the URL to give to guests for a listener. Where that listens on every interface,
// it names the machine's address on the local network if there is one.
func Address(listener net.Listener) string {
	return addressBookOf(listener).Origins()[0]
}

func addressBookOf(listener net.Listener) *lan.Book {
	if _, secure := listener.Addr().(tlsAddr); secure {
		return lan.NewBook("https", listener.Addr())
	}
	return lan.NewBook("http", listener.Addr())
}

// subPath returns where the site is under its host, such as "/games", or "" at the root.
func (s *server) subPath() string {
	if s.publicURL == nil {
		return ""
	}
	return strings.TrimRight(s.publicURL.Path, "/")
}

// origin returns how a link that is to be passed on should start.
func (s *server) origin(r *http.Request) string {
	if s.publicURL != nil {
		return s.publicURL.Scheme + "://" + s.publicURL.Host + s.subPath()
	}
	return invitingOrigin(r, s.hub.House().Address, s.addresses.Origins())
}

// invitingOrigin prefers the host's choice while the machine has it, and then the way by which the
// request came, unless that would lead a friend's phone to itself.
func invitingOrigin(r *http.Request, chosen string, ranked []string) string {
	asked := url.URL{Scheme: proxy.Scheme(r), Host: r.Host}
	switch ip, err := netip.ParseAddr(asked.Hostname()); {
	case slices.Contains(ranked, chosen):
		return chosen
	case r.Host == "", strings.EqualFold(asked.Hostname(), "localhost"), err == nil && (ip.IsLoopback() || ip.IsUnspecified()):
		return ranked[0]
	default:
		return asked.String()
	}
}
