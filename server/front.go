package server

import "net/http"

// front is the first to see every request. Whatever follows sees it as if the guest had come
// straight to a site at the root.
func (s *server) front(config Config, site http.Handler) http.Handler {
	return proxies(config.TrustedProxies).unwrap(s.metrics.countResponses(s.console.noticeDevices(s.mount(site))))
}
