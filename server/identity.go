package server

import (
	"errors"
	"net/http"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// identify returns the guest behind a request, or the zero guest if it names none.
func (*server) identify(r *http.Request) (rooms.Guest, error) {
	from := senderOf(r)
	if from.keyFault != nil && isRefusal(from.tokenFault, "bad-token") {
		return rooms.Guest{}, from.keyFault
	}
	return from.guest, from.tokenFault
}

// lookUpToken takes a cookie that is not known for none, since it may come from an earlier
// evening's data. A token is too long to guess, so a right one is never held back.
func (s *server) lookUpToken(r *http.Request) (rooms.Guest, error) {
	token, isProgram := bearer(r)
	if !isProgram {
		if token = cookie(r, tokenCookie); token == "" {
			return rooms.Guest{}, nil
		}
	}
	guest, err := s.hub.Identify(r.Context(), token)
	switch {
	case !errors.Is(err, rooms.ErrNotFound):
		return guest, err
	case isProgram:
		return rooms.Guest{}, rules.Refuse("bad-token")
	default:
		return rooms.Guest{}, nil
	}
}

func (s *server) requireGuest(r *http.Request) (rooms.Guest, error) {
	guest, err := s.identify(r)
	if err == nil && guest.ID == "" {
		err = rules.Refuse("no-guest")
	}
	return guest, err
}

func bearer(r *http.Request) (token string, present bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}
