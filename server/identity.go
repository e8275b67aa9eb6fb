package server

import (
	"errors"
	"net/http"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// identify returns the guest behind a request, or the zero guest if it names none. A cookie that
// is not known counts as none, since it may come from an earlier evening's data.
func (s *server) identify(r *http.Request) (rooms.Guest, error) {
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

func languageOf(r *http.Request) *i18n.Lang {
	return i18n.Match(r.URL.Query().Get("lang"), cookie(r, languageCookie), r.Header.Get("Accept-Language"))
}
