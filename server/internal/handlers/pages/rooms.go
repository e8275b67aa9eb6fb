package pages

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// Game is a game's page, with the form that opens a room.
func (h *Handlers) Game(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.GamePage(h.Site.Visit(r, from.Guest), game, r.URL.Query(), ""))
}

// SubmitGame challenges a guest, finds an opponent or opens a room, as the game's form asks.
func (h *Handlers) SubmitGame(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	var code string
	v := h.Site.Visit(r, from.Guest)
	wanted, err := web.ReadWish(v.Lang, game, r.PostForm)
	if err == nil {
		code, err = h.enterOnce(r, from.Guest.ID, func(ctx context.Context) (string, error) {
			switch {
			case r.PostForm.Has("to"):
				return h.Presence.Challenge(ctx, from.Guest.ID, v.Rival.ID, wanted)
			case r.PostForm.Has("pair"):
				return h.Hub.Pair(ctx, from.Guest.ID, wanted.Settings)
			default:
				return h.Hub.Create(ctx, from.Guest.ID, wanted.Seat, wanted.Settings)
			}
		})
	}
	if err != nil {
		status, message := h.Errors.ForForm(v.Lang, game.Name(), err)
		return httpx.Page(w, r, status, web.GamePage(v, game, r.PostForm, message))
	}
	return httpx.Redirect(w, r, web.RoomPath(code))
}

// Pair finds an opponent at any game. If nobody waits, it opens a room for a random game with its defaults.
func (h *Handlers) Pair(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	games := h.Hub.Games()
	wanted, _ := web.ReadWish(site.Language(r), games[rand.IntN(len(games))], nil)
	wanted.Settings.Pairing = rooms.AnyGame
	code, err := h.enterOnce(r, from.Guest.ID, func(ctx context.Context) (string, error) {
		return h.Hub.Pair(ctx, from.Guest.ID, wanted.Settings)
	})
	if err != nil {
		return err
	}
	return httpx.Redirect(w, r, web.RoomPath(code))
}

// enterOnce takes a guest to the room that their form finds or opens, which is the same room if the
// form is sent twice.
func (h *Handlers) enterOnce(r *http.Request, guest string, room func(context.Context) (string, error)) (code string, err error) {
	return h.Presence.Enter(guest, func() (string, error) { return h.once.Do(r, guest, room) })
}

// TypedCode returns the room code from the lobby's box, which also takes a room's whole link.
func TypedCode(r *http.Request) string {
	typed := strings.TrimSpace(r.URL.Query().Get("code"))
	if link, err := url.Parse(typed); err == nil {
		typed = link.Path
	}
	return path.Base(typed)
}

// GoToCode leads to the room or the quiz with the [TypedCode].
func (h *Handlers) GoToCode(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	snapshot, err := h.Hub.Look(r.Context(), TypedCode(r))
	if err != nil {
		return h.goToQuiz(w, r, TypedCode(r), err)
	}
	return httpx.Redirect(w, r, web.RoomPath(snapshot.View(rules.Spectator).Code))
}

// goToQuiz leads to the quiz with a code that is no room's. Without one, it returns the room's error.
func (h *Handlers) goToQuiz(w http.ResponseWriter, r *http.Request, code string, roomErr error) error {
	if rules.CodeOf(roomErr) != rooms.RefusalNoRoom {
		return roomErr
	}
	view, err := h.Hub.Quizzes().Look(r.Context(), code, "")
	switch {
	case rules.CodeOf(err) == quiz.RefusalNoQuiz:
		return roomErr
	case err != nil:
		return err
	default:
		return httpx.Redirect(w, r, web.QuizPath(view.Code))
	}
}

// Room is a room's page, for a player or a spectator. Whoever is going along is sent on if play has moved on again.
func (h *Handlers) Room(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	snapshot, err := h.Hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return h.goToQuiz(w, r, r.PathValue("code"), err)
	}
	if r.URL.Query().Has("along") {
		return httpx.Redirect(w, r, web.RoomPath(h.Hub.LastOf(r.Context(), snapshot).View(rules.Spectator).Code))
	}
	view := snapshot.CommentedView(snapshot.SeatOf(from.Guest.ID))
	return httpx.Page(w, r, http.StatusOK, web.RoomPage(h.Site.Visit(r, from.Guest), view))
}

// RoomQR is the QR code of a room's link.
func (h *Handlers) RoomQR(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	snapshot, err := h.Hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	return httpx.QR(w, h.Site.Origin(r)+web.RoomPath(snapshot.View(rules.Spectator).Code))
}

// Join seats the guest. It leads to the room even if that has no seat for them, since its page says so.
func (h *Handlers) Join(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	code := r.PathValue("code")
	snapshot, err := h.Hub.Look(r.Context(), code)
	if err != nil {
		return err
	}
	_, err = h.Presence.Enter(from.Guest.ID, func() (string, error) {
		_, err := h.Hub.Join(r.Context(), code, from.Guest.ID)
		return snapshot.View(rules.Spectator).Code, err
	})
	noSeat := []string{rooms.RefusalRoomFull, rooms.RefusalRoomClosed, rooms.RefusalSeatReserved}
	if err != nil && !slices.Contains(noSeat, rules.CodeOf(err)) {
		return err
	}
	return httpx.Redirect(w, r, web.RoomPath(url.PathEscape(code)))
}

// Decline turns down a challenge, and leads back to the page that the guest was on.
func (h *Handlers) Decline(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	if err := h.Hub.DeclineChallenge(r.Context(), r.PathValue("code"), from.Guest.ID); err != nil {
		return err
	}
	return httpx.Redirect(w, r, h.Site.Referrer(r))
}
