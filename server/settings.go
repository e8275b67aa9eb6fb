package server

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

func (s *server) submitSettings(w http.ResponseWriter, r *http.Request, v visit) error {
	form := r.PostForm
	if form.Has("name") && form.Get("name") != v.Guest {
		if v.NameFixed {
			return rules.Refuse("names-made-up")
		}
		if _, err := s.hub.Rename(r.Context(), v.guest, form.Get("name")); err != nil {
			return err
		}
	}
	if form.Has("lang") {
		s.setCookie(w, r, languageCookie, i18n.Match(form.Get("lang")).Code)
	}
	if form.Has("theme") {
		s.setCookie(w, r, themeCookie, knownTheme(form.Get("theme")))
	}
	// Only a path of this site, whatever the form says.
	goTo(w, r, (&url.URL{Path: "/" + strings.TrimLeft(form.Get("back"), `/\`)}).EscapedPath())
	return nil
}

func languageOf(r *http.Request) *i18n.Lang {
	return i18n.Match(r.URL.Query().Get("lang"), cookie(r, languageCookie), r.Header.Get("Accept-Language"))
}

func knownTheme(theme string) string {
	if theme == "light" || theme == "dark" {
		return theme
	}
	return ""
}
