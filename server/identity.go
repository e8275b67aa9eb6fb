package server

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

const (
	tokenCookie    = "parlour"
	languageCookie = "parlour-language"
	themeCookie    = "parlour-theme"
	// cookieLife is the longest that browsers allow. Each page renews it.
	cookieLife = 400 * 24 * time.Hour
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

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

func (s *server) setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// A browser drops a Secure cookie that comes over plain HTTP, as it does on a LAN.
		Secure: r.TLS != nil || s.publicURL != nil && s.publicURL.Scheme == "https",
	})
}

func languageOf(r *http.Request) *i18n.Lang {
	return i18n.Match(r.URL.Query().Get("lang"), cookie(r, languageCookie), r.Header.Get("Accept-Language"))
}
