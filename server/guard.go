package server

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/proxy"
)

// contentPolicy lets a page load nothing from elsewhere, and run no script or style of its own text.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"

// guard does for every request what no route may forget. bodyLimits holds the paths that take more
// than maxBody.
func (s *server) guard(next http.Handler, bodyLimits map[string]int64) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer, browsers would send "Origin: null" with the site's own forms.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if r.Method != http.MethodGet && r.Method != http.MethodHead && !s.fromOwnOrigin(r) {
			return rules.Refuse("cross-origin")
		}
		r.Body = http.MaxBytesReader(w, r.Body, max(maxBody, bodyLimits[r.URL.Path]))
		next.ServeHTTP(w, r)
		return nil
	})
}

// fromOwnOrigin reports whether a request comes from one of this site's pages, or from no page at
// all. Browsers name the origin of every POST and socket; a program names none, and has no cookie
// that another site could borrow.
func (s *server) fromOwnOrigin(r *http.Request) bool {
	named := r.Header.Get("Origin")
	if named == "" {
		return true
	}
	origin, err := url.Parse(named)
	if err != nil {
		return false
	}
	if s.publicURL != nil && strings.EqualFold(origin.Host, s.publicURL.Host) {
		return origin.Scheme == s.publicURL.Scheme
	}
	return strings.EqualFold(origin.Host, r.Host) && (proxy.Scheme(r) == "http" || origin.Scheme == "https")
}
