package tournaments

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// leaderboardLength is how many lines each of the leaderboard's lists shows.
const leaderboardLength = party.MaxPlayers

// LeaderboardPage shows the ratings.
func (h *Handlers) LeaderboardPage(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	board, err := h.Party.LeaderboardOf(r.Context(), eveningIn(r), leaderboardLength)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.LeaderboardPage(h.Site.Visit(r, from.Guest), board, from.Guest.ID))
}

// LeaderboardSocket keeps the leaderboard's page current.
func (h *Handlers) LeaderboardSocket(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	lang := site.Language(r)
	return h.Feeds.Page(w, r, from, render.Panel{Key: "leaderboard " + lang.Code, Draw: func(ctx context.Context) (*web.Frame, error) {
		board, err := h.Party.Leaderboard(ctx, leaderboardLength)
		if err != nil {
			return nil, err
		}
		return web.LeaderboardFrame(lang, board)
	}})
}

// Leaderboard answers with the ratings as JSON.
func (h *Handlers) Leaderboard(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	board, err := h.Party.LeaderboardOf(r.Context(), eveningIn(r), leaderboardLength)
	if err != nil {
		return err
	}
	return httpx.JSON(w, http.StatusOK, board)
}

// eveningIn returns the evening that a query names, 0 for this one, or -1 for what is no number.
func eveningIn(r *http.Request) int {
	evening, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("evening"), "0"))
	if err != nil {
		return -1
	}
	return evening
}
