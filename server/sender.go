package server

import (
	"context"
	"net/http"
	"net/netip"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/proxy"
)

// payer is whom a limit counts against: a guest, or else the host, or else a network.
type payer struct {
	guest   string
	network netip.Addr
}

// hostPayer is no guest's id, since those have no space.
var hostPayer = payer{guest: "the host"}

// networkOf takes an IPv6 address for its /64, since one device may use any address in that.
func networkOf(r *http.Request) netip.Addr {
	address := proxy.RemoteIP(r)
	if !address.Is6() {
		return address
	}
	return netip.PrefixFrom(address, 64).Masked().Addr()
}

// sender is who a request comes from, found once for all who ask.
type sender struct {
	guest   rooms.Guest
	network netip.Addr
	isHost  bool
	// tokenFault is why a token gave no guest, and keyFault why a key was not even taken for wrong.
	tokenFault, keyFault error
}

type senderKey struct{}

// senderOf returns nobody for a request that has not passed [server.admit].
func senderOf(r *http.Request) *sender {
	if from, ok := r.Context().Value(senderKey{}).(*sender); ok {
		return from
	}
	return &sender{}
}

func (from *sender) address() payer { return payer{network: from.network} }

// payer prefers the guest, since a whole party shares one address.
func (from *sender) payer() payer {
	switch {
	case from.guest.ID != "":
		return payer{guest: from.guest.ID}
	case from.isHost:
		return hostPayer
	default:
		return from.address()
	}
}

// admit finds a request's sender, and counts the request against them. Files and health checks cost
// less than that would.
func (s *server) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path := r.URL.Path; strings.HasPrefix(path, "/static/") || path == "/healthz" || path == "/readyz" {
			next.ServeHTTP(w, r)
			return
		}
		from := &sender{network: networkOf(r)}
		from.guest, from.tokenFault = s.lookUpToken(r)
		admitted := r.WithContext(context.WithValue(r.Context(), senderKey{}, from))
		s.tryHostKey(admitted, from)

		err := s.limits.requests.take(from.payer())
		if err == nil && r.Method == http.MethodPost {
			err = s.limits.posts.take(from.payer())
		}
		if err != nil {
			s.explain(w, admitted, err)
			return
		}
		next.ServeHTTP(w, admitted)
		r.Pattern = admitted.Pattern // as a mux tells those around it
	})
}

// newGuest counts a guest against the sender's address, and lets the rest of the request be theirs.
// The host is not counted, so that a flood cannot close the console.
func (s *server) newGuest(r *http.Request, name string,
	store func(context.Context, string) (rooms.Guest, string, error),
) (guest rooms.Guest, token string, err error) {
	from := senderOf(r)
	if !from.isHost {
		if err := s.limits.guests.take(from.address()); err != nil {
			return guest, "", err
		}
	}
	if guest, token, err = store(r.Context(), name); err == nil {
		from.guest = guest
	}
	return guest, token, err
}
