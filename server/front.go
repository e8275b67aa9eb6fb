package server

import (
	"net"
	"net/http"
	"strings"

	"github.com/parlour/parlour/server/internal/proxy"
)

// front is the first to see every request. Whatever follows sees it as if the guest had come
// straight to a site at the root.
func (s *server) front(config Config, site http.Handler) http.Handler {
	site = proxy.Mount(s.subPath(), site, s.isGameRoute)
	return proxy.Trusted(config.TrustedProxies).Unwrap(s.metrics.countResponses(s.console.noticeDevices(site)))
}

// isGameRoute tells a path that has lost the sub-path "/games" from one that still has it, since no
// route starts with the name of a game.
func (s *server) isGameRoute(path string) bool {
	rest, found := strings.CutPrefix(path, "/games/")
	if !found || s.subPath() != "/games" {
		return false
	}
	name, _, _ := strings.Cut(rest, "/")
	_, err := s.hub.Games().Find(name)
	return err == nil
}

// noticeDevices watches for the first request that does not come from this machine.
func (c *console) noticeDevices(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !c.reached.Load() && fromAnotherDevice(r) {
			c.reached.Store(true)
		}
		next.ServeHTTP(w, r)
	})
}

// fromAnotherDevice also knows this machine when it calls its own LAN address.
func fromAnotherDevice(r *http.Request) bool {
	remote := proxy.RemoteIP(r)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && remote.IsValid() && !remote.IsLoopback() && remote != local.AddrPort().Addr().Unmap()
}
