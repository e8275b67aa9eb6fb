package server

import "net/http"

// front is the first to see every request.
func (s *server) front(_ Config, site http.Handler) http.Handler {
	return s.console.noticeDevices(site)
}
