package server

import (
	"cmp"
	"net/http"
	"strings"
)

// subPath returns where the site is under its host, such as "/games", or "" at the root.
func (s *server) subPath() string {
	if s.publicURL == nil {
		return ""
	}
	return strings.TrimRight(s.publicURL.Path, "/")
}

// mount takes the sub-path off each request that still has it, and puts it on each redirect.
func (s *server) mount(site http.Handler) http.Handler {
	subPath := s.subPath()
	if subPath == "" {
		return site
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.hasSubPath(r.URL.Path) {
			r = r.Clone(r.Context())
			r.URL.Path = cmp.Or(strings.TrimPrefix(r.URL.Path, subPath), "/")
			r.URL.RawPath = strings.TrimPrefix(r.URL.RawPath, subPath)
		}
		site.ServeHTTP(redirectsUnder{w, subPath}, r)
	})
}

// hasSubPath reports whether a proxy has left the sub-path on. Under "/games", a path that goes on
// with a game's name has lost it already, since no route starts with the name of a game.
func (s *server) hasSubPath(path string) bool {
	rest, found := strings.CutPrefix(path+"/", s.subPath()+"/")
	if !found || s.subPath() != "/games" {
		return found
	}
	name, _, _ := strings.Cut(rest, "/")
	_, err := s.hub.Games().Find(name)
	return err != nil
}

// redirectsUnder keeps redirects inside the site, including those that the mux makes by itself.
type redirectsUnder struct {
	http.ResponseWriter
	subPath string
}

func (w redirectsUnder) WriteHeader(status int) {
	if target := w.Header().Get("Location"); strings.HasPrefix(target, "/") {
		w.Header().Set("Location", w.subPath+target)
	}
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets a socket take over the connection.
func (w redirectsUnder) Unwrap() http.ResponseWriter { return w.ResponseWriter }
