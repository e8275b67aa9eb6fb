package server

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

func (s *server) gamePage(w http.ResponseWriter, r *http.Request, v visit) error {
	game, err := s.gameInPath(r)
	if err != nil {
		return err
	}
	writePage(w, r, http.StatusOK, web.GamePage(v.Visit, game, r.URL.Query(), ""))
	return nil
}

func (s *server) submitGame(w http.ResponseWriter, r *http.Request, v visit) error {
	game, err := s.gameInPath(r)
	if err != nil {
		return err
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
		status, fault := s.formFault(v, game.Name(), err)
		writePage(w, r, status, web.GamePage(v.Visit, game, r.PostForm, fault))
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
