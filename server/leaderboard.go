package server

import (
	"context"
	"net/http"

	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/web"
)

// leaderboardLength is how many lines each of the leaderboard's lists shows.
const leaderboardLength = party.MaxPlayers

func (s *server) leaderboardPage(w http.ResponseWriter, r *http.Request, v visit) error {
	board, err := s.party.Leaderboard(r.Context(), leaderboardLength)
	if err == nil {
		writePage(w, r, http.StatusOK, web.LeaderboardPage(v.Visit, board, v.guest))
	}
	return err
}

func (s *server) leaderboardSocket(w http.ResponseWriter, r *http.Request) error {
	lang := languageOf(r)
	return s.serveAnyone(w, r, stage.Panel{Key: "leaderboard " + lang.Code, Draw: func(ctx context.Context) (*web.Frame, error) {
		board, err := s.party.Leaderboard(ctx, leaderboardLength)
		if err != nil {
			return nil, err
		}
		return web.LeaderboardFrame(lang, board)
	}})
}

func (s *server) showLeaderboard(w http.ResponseWriter, r *http.Request) error {
	board, err := s.party.Leaderboard(r.Context(), leaderboardLength)
	if err == nil {
		writeJSON(w, http.StatusOK, board)
	}
	return err
}
