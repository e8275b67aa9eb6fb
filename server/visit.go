package server

import (
	"cmp"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

// visit is a browser's request, and the guest who makes it.
type visit struct {
	web.Visit
	guest string
}

func (s *server) visit(r *http.Request, guest rooms.Guest) visit {
	var rival rooms.Guest
	if id := cmp.Or(r.URL.Query().Get("to"), r.PostForm.Get("to")); id != "" {
		rival, _ = s.hub.Guest(r.Context(), id)
	}
	return visit{guest: guest.ID, Visit: web.Visit{
		ID: guest.ID, Rival: rival, Gentle: s.hub.House().Gentle,
		Lang: languageOf(r), Guest: guest.Name, Theme: knownTheme(cookie(r, themeCookie)),
		Path: r.URL.Path, Origin: s.origin(r), SubPath: s.subPath(), NameFixed: s.hub.House().MadeUpNames,
	}}
}

// passingVisit makes no guest of a reader who is not one.
func (s *server) passingVisit(r *http.Request) visit {
	guest, _ := s.identify(r)
	return s.visit(r, guest)
}
