package proxy

import (
	"cmp"
	"net/http"
	"strings"
)

// Mount serves a site under a sub-path such as "/games", whether or not the proxy takes that off. It
// does so for each request that still has it, and puts it on each redirect. isRoute knows the site's
// own paths that happen to start the same way, which are left whole.
func Mount(subPath string, site http.Handler, isRoute func(path string) bool) http.Handler {
	if subPath == "" {
		return site
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path+"/", subPath+"/") && !isRoute(r.URL.Path) {
			r = r.Clone(r.Context())
			r.URL.Path = cmp.Or(strings.TrimPrefix(r.URL.Path, subPath), "/")
			r.URL.RawPath = strings.TrimPrefix(r.URL.RawPath, subPath)
		}
		site.ServeHTTP(redirectsUnder{w, subPath}, r)
	})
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
