package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"

	"github.com/parlour/parlour/rules"
)

const hostCookie = "parlour-host"

// hostPass is what a browser keeps in place of the key.
func hostPass(key string) string {
	sum := sha256.Sum256([]byte("host " + key))
	return hex.EncodeToString(sum[:])
}

func (s *server) isHostPass(pass string) bool {
	return s.hostKey != "" && subtle.ConstantTimeCompare([]byte(pass), []byte(hostPass(s.hostKey))) == 1
}

// hostOnly guards a route with the host key: as a bearer token, or in a browser that has followed
// the host's link. Where a request comes from counts for nothing.
func (s *server) hostOnly(route handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		pass := cookie(r, hostCookie)
		if key, isBearer := bearer(r); isBearer {
			pass = hostPass(key)
		}
		if key := r.URL.Query().Get("key"); r.Method == http.MethodGet && s.isHostPass(hostPass(key)) {
			// The redirect takes the key out of the address bar, which others may see.
			s.setCookie(w, r, hostCookie, hostPass(key))
			goTo(w, r, r.URL.EscapedPath())
			return nil
		}
		if !s.isHostPass(pass) {
			return rules.Refuse("no-host-key")
		}
		return route(w, r)
	}
}
