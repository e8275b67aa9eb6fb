package server

import (
	"cmp"
	"net/http"
	"time"

	"github.com/parlour/parlour/server/internal/proxy"
)

const (
	tokenCookie    = "parlour"
	languageCookie = "parlour-language"
	themeCookie    = "parlour-theme"
	// cookieLife is the longest that browsers allow. Each page renews it.
	cookieLife = 400 * 24 * time.Hour
)

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

func (s *server) setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: cmp.Or(s.subPath(), "/"), MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// A browser drops a Secure cookie that comes over plain HTTP, as it does on a LAN.
		Secure: proxy.Scheme(r) == "https" || s.publicURL != nil && s.publicURL.Scheme == "https",
	})
}
