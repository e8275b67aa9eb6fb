package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"slices"
	"sync"

	"github.com/parlour/parlour/rules"
)

const (
	hostCookie = "parlour-host"
	// A key of unguessableKey bytes or more, as a generated one is, is never held back.
	unguessableKey = 20
)

// hostPass is what a browser keeps in place of the key.
func hostPass(key string) string {
	sum := sha256.Sum256([]byte("host " + key))
	return hex.EncodeToString(sum[:])
}

func (s *server) isHostPass(pass string) bool {
	return s.hostKey != "" && subtle.ConstantTimeCompare([]byte(pass), []byte(hostPass(s.hostKey))) == 1
}

// tryHostKey is the one place where a request's key is tested: in the host's link, as a bearer token
// that is no guest's, or in a cookie. Once an address has sent too many wrong ones, a key that could
// be guessed is tested only for a guest who has shown it before.
func (s *server) tryHostKey(r *http.Request, from *sender) {
	var passes []string
	if key := linkedKey(r); key != "" {
		passes = append(passes, hostPass(key))
	}
	token, isBearer := bearer(r)
	if isBearer && from.guest.ID == "" {
		passes = append(passes, hostPass(token))
	}
	kept := cookie(r, hostCookie)
	if passes == nil && kept == "" {
		return
	}
	from.keyFault = s.limits.wrongKeys.check(from.address())
	if from.keyFault != nil && len(s.hostKey) < unguessableKey && !s.keyHolders.has(from.guest.ID) {
		dropCookie(r, hostCookie) // so that no page tells whether it is right
		return
	}
	wrong := 0
	for _, pass := range passes {
		if s.isHostPass(pass) {
			from.isHost = true
		} else {
			wrong++
		}
	}
	if s.isHostPass(kept) {
		from.isHost = from.isHost || !isBearer
	} else if kept != "" && s.limits.stalePasses.Take(sha256.Sum256([]byte(kept))) == 0 {
		wrong++ // once, since a cookie from an earlier evening comes with every request
	}
	if from.keyFault == nil {
		for range wrong {
			s.limits.wrongKeys.Charge(from.address())
		}
	}
	if from.isHost {
		from.keyFault = nil
		s.keyHolders.add(from.guest.ID)
	}
}

func linkedKey(r *http.Request) string {
	if r.Method != http.MethodGet || r.URL.RawQuery == "" {
		return ""
	}
	return r.URL.Query().Get("key")
}

func dropCookie(r *http.Request, name string) {
	cookies := r.Cookies()
	r.Header = r.Header.Clone()
	r.Header.Del("Cookie")
	for _, other := range cookies {
		if other.Name != name {
			r.AddCookie(other)
		}
	}
}

// keyHolders remembers the last few guests who have shown the host key.
type keyHolders struct {
	mu     sync.Mutex
	guests []string
}

func (k *keyHolders) add(guest string) {
	const most = 16
	k.mu.Lock()
	defer k.mu.Unlock()
	if guest != "" && !slices.Contains(k.guests, guest) {
		k.guests = append(k.guests[max(len(k.guests)-most+1, 0):], guest)
	}
}

func (k *keyHolders) has(guest string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Contains(k.guests, guest)
}

// hostOnly guards a route with the host key: as a bearer token, or in a browser that has followed
// the host's link. Where a request comes from counts for nothing.
func (s *server) hostOnly(route handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		switch from := senderOf(r); {
		case from.keyFault != nil:
			return from.keyFault
		case !from.isHost:
			return rules.Refuse("no-host-key")
		case s.isHostPass(hostPass(linkedKey(r))):
			// The redirect takes the key out of the address bar, which others may see.
			s.setCookie(w, r, hostCookie, hostPass(s.hostKey))
			goTo(w, r, r.URL.EscapedPath())
			return nil
		default:
			return route(w, r)
		}
	}
}
