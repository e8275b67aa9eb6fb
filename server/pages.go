package server

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

type pageHandler func(http.ResponseWriter, *http.Request, visit) error

// page makes a guest of whoever comes for the first time. A form needs one already: if it made
// one, a browser that keeps no cookie would take a seat that it could never use.
func (s *server) page(route pageHandler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if r.Method == http.MethodPost {
			guest, err := s.requireGuest(r)
			if err != nil {
				return err
			}
			if err := r.ParseForm(); err != nil {
				return malformed(err)
			}
			return route(w, r, s.visit(r, guest))
		}
		guest, err := s.identify(r)
		token := cookie(r, tokenCookie)
		if err == nil && guest.ID == "" {
			guest, token, err = s.newGuest(r, web.FriendlyName(languageOf(r)), s.hub.Welcome)
		}
		if err != nil {
			return err
		}
		if token != "" {
			s.setCookie(w, r, tokenCookie, token)
		}
		return route(w, r, s.visit(r, guest))
	})
}

func writePage(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	suggestRetry(w, status)
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}

func staticFile(w http.ResponseWriter, r *http.Request) error {
	if !static.Serve(w, r) {
		return rules.Refuse("no-route")
	}
	return nil
}

func (s *server) gamePage(w http.ResponseWriter, r *http.Request, v visit) error {
	game, err := s.hub.Games().Find(r.PathValue("game"))
	if err != nil {
		return rules.Refuse("no-route")
	}
	writePage(w, r, http.StatusOK, web.GamePage(v.Visit, game, r.URL.Query(), ""))
	return nil
}

func (s *server) submitGame(w http.ResponseWriter, r *http.Request, v visit) error {
	game, err := s.hub.Games().Find(r.PathValue("game"))
	if err != nil {
		return rules.Refuse("no-route")
	}
	var code string
	wish, err := web.ReadWish(v.Lang, game, r.PostForm)
	switch {
	case err != nil:
	case r.PostForm.Has("to"):
		code, err = s.challenge(r.Context(), v, v.Rival.ID, wish)
	case r.PostForm.Has("pair"):
		code, err = s.hub.Pair(r.Context(), v.guest, wish.Settings)
	default:
		code, err = s.hub.Create(r.Context(), v.guest, wish.Seat, wish.Settings)
	}
	if err != nil {
		refusal := s.refusalOf(err)
		writePage(w, r, statusOf(refusal), web.GamePage(v.Visit, game, r.PostForm, v.Refusal(game.Name(), refusal)))
		return nil
	}
	goTo(w, r, web.RoomPath(code))
	return nil
}

func (s *server) submitPair(w http.ResponseWriter, r *http.Request, v visit) error {
	// If a room must be opened, it is for a game as this reader's own form would start.
	games := s.hub.Games()
	wish, _ := web.ReadWish(v.Lang, games[rand.IntN(len(games))], nil)
	wish.Settings.Pairing = rooms.AnyGame
	code, err := s.hub.Pair(r.Context(), v.guest, wish.Settings)
	if err == nil {
		goTo(w, r, web.RoomPath(code))
	}
	return err
}

// goToCode takes a room's code, or its whole link, from the box on the first page.
func (s *server) goToCode(w http.ResponseWriter, r *http.Request, _ visit) error {
	typed := strings.TrimSpace(r.URL.Query().Get("code"))
	if link, err := url.Parse(typed); err == nil {
		typed = link.Path
	}
	code := path.Base(typed)
	return s.tryCode(r, code, func() error {
		snapshot, err := s.hub.Look(r.Context(), code)
		if err == nil {
			goTo(w, r, web.RoomPath(snapshot.View(rules.Spectator).Code))
		}
		return err
	})
}

func (s *server) roomPage(w http.ResponseWriter, r *http.Request, v visit) error {
	snapshot, err := s.hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	view := snapshot.View(snapshot.SeatOf(v.guest))
	if call := s.calls.of(v.guest); call.Kind == web.Summons && call.Code == view.Code {
		s.replaceCall(v.guest, call, web.Call{})
	}
	writePage(w, r, http.StatusOK, web.RoomPage(v.Visit, view))
	return nil
}

// submitJoin leads to the room also when someone else was quicker, or it has closed: its own page
// shows that best.
func (s *server) submitJoin(w http.ResponseWriter, r *http.Request, v visit) error {
	code := r.PathValue("code")
	if _, err := s.hub.Join(r.Context(), code, v.guest); err != nil {
		if refusal := s.refusalOf(err); refusal.Code != "room-full" && refusal.Code != "room-closed" {
			return refusal
		}
	}
	goTo(w, r, web.RoomPath(url.PathEscape(code)))
	return nil
}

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
