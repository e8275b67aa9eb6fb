package site

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/proxy"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

const (
	languageCookie = "parlour-language"
	themeCookie    = "parlour-theme"
	// cookieLife is the longest that browsers allow. Each page renews it.
	cookieLife = 400 * 24 * time.Hour
)

// Cookie returns a cookie's value, or "" if the request has none.
func Cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

// SetCookie sets a cookie for the whole site, which scripts cannot read.
func (s *Site) SetCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: cmp.Or(s.SubPath(), "/"), MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// A browser drops a Secure cookie that comes over plain HTTP, as it does on a LAN.
		Secure: proxy.Scheme(r) == "https" || s.PublicURL != nil && s.PublicURL.Scheme == "https",
	})
}

// Language returns the language in the query, or else the reader's choice, or else the browser's.
func Language(r *http.Request) *i18n.Lang {
	return i18n.Match(r.URL.Query().Get("lang"), Cookie(r, languageCookie), r.Header.Get("Accept-Language"))
}

// SavePreferences keeps the language and the theme in cookies, if the parsed form names them.
func (s *Site) SavePreferences(w http.ResponseWriter, r *http.Request) {
	if r.PostForm.Has("lang") {
		s.SetCookie(w, r, languageCookie, i18n.Match(r.PostForm.Get("lang")).Code)
	}
	if r.PostForm.Has("theme") {
		s.SetCookie(w, r, themeCookie, knownTheme(r.PostForm.Get("theme")))
	}
}

func knownTheme(theme string) string {
	if theme == "light" || theme == "dark" {
		return theme
	}
	return ""
}

// Visit returns what every page needs to know of a request and its reader, who may be the zero guest.
func (s *Site) Visit(r *http.Request, reader rooms.Guest) web.Visit {
	var rival rooms.Guest
	if id := cmp.Or(r.URL.Query().Get("to"), r.PostForm.Get("to")); id != "" {
		rival, _ = s.Hub.Guest(r.Context(), id)
	}
	var call web.Call
	if table, ok := s.Hub.ChallengeTo(r.Context(), reader.ID); ok && r.URL.Path != web.RoomPath(table.Code) {
		call = web.ChallengeCall(table)
	}
	house := s.Hub.House()
	return web.Visit{
		ID: reader.ID, Guest: reader.Name, Face: reader.Face, Introduced: reader.ChoseFace, Rival: rival, Call: call,
		Gentle: house.Gentle, NameFixed: house.MadeUpNames || house.Names[reader.ID] != "",
		Lang: Language(r), Theme: knownTheme(Cookie(r, themeCookie)),
		Path: r.URL.Path, Origin: s.Origin(r), SubPath: s.SubPath(), Hosting: strings.HasPrefix(r.URL.Path+"/", "/host/"),
	}
}
