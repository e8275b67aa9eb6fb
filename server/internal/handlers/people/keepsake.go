package people

import (
	"bytes"
	"context"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// mostEvents is how many of the evening's latest tournaments, and of its quizzes, are looked through.
const mostEvents = 10

// KeepsakePage shows the guest's keepsake.
func (h *Handlers) KeepsakePage(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	evening, err := h.eveningOf(r.Context(), from.Guest.ID)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.KeepsakePage(h.Site.Visit(r, from.Guest), evening))
}

// Keepsake is the picture itself.
func (h *Handlers) Keepsake(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	evening, err := h.eveningOf(r.Context(), from.Guest.ID)
	var svg bytes.Buffer
	if err == nil {
		err = web.Keepsake(site.Language(r), evening).Render(r.Context(), &svg)
	}
	if err != nil {
		return err
	}
	return httpx.File(w, "image/svg+xml", svg.Bytes())
}

func (h *Handlers) eveningOf(ctx context.Context, guest string) (e web.Evening, err error) {
	began := h.Hub.House().EveningBegan()
	if e.Record, err = h.recordOf(ctx, guest, func(room rooms.Table) bool { return !room.Changed.Before(began) }); err != nil {
		return e, err
	}
	e.Matches = slices.DeleteFunc(e.Matches, func(m web.GuestMatch) bool { return m.Ended.Before(began) })
	if e.Date = time.Now(); len(e.Matches) > 0 {
		e.Date = e.Matches[0].Ended.Local()
	}
	board, err := h.Party.Leaderboard(ctx, math.MaxInt)
	e.Ranks = map[string]int{}
	for _, leader := range board.Overall {
		e.Ranks[leader.Player.ID] = leader.Rank
	}
	for _, leader := range board.Spectators {
		if leader.Player.ID == guest {
			e.Watching = web.Place{Rank: leader.Rank, Of: len(board.Spectators), Points: leader.Points}
		}
	}
	e.Tournaments, e.Quizzes = h.tournamentPlaces(ctx, guest, began), h.quizPlaces(ctx, guest, began)
	return e, err
}

// tournamentPlaces, like quizPlaces, passes over one that cannot be read.
func (h *Handlers) tournamentPlaces(ctx context.Context, guest string, since time.Time) (places []web.Place) {
	finished := slices.DeleteFunc(h.Party.List(), func(t party.Summary) bool { return t.Phase != party.Finished || t.Ended.Before(since) })
	for _, t := range finished[:min(len(finished), mostEvents)] {
		view, _ := h.Party.Current(ctx, t.ID)
		for _, line := range view.Standings {
			if line.Player.ID == guest {
				places = append(places, web.Place{Rank: line.Rank, Of: len(view.Standings), Points: line.Points, Plan: t.Plan})
			}
		}
	}
	return places
}

func (h *Handlers) quizPlaces(ctx context.Context, guest string, since time.Time) (places []web.Place) {
	codes := h.Hub.Quizzes().Played(since)
	for _, code := range codes[:min(len(codes), mostEvents)] {
		if view, err := h.Hub.Quizzes().Look(ctx, code, guest); err == nil && view.Standing.Guest == guest {
			places = append(places, web.Place{Rank: view.Standing.Rank, Of: len(view.Standings), Points: float64(view.Standing.Points)})
		}
	}
	return places
}
