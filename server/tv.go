package server

import (
	"context"
	"net/http"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/proxy"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/web"
)

// screenRoutes serves what hangs on a wall. It makes no guest and needs none, so it works while
// entry is locked and after an erase.
func (s *server) screenRoutes(mux *http.ServeMux) {
	for pattern, handle := range map[string]handler{
		"GET /tv":        s.tvPage,
		"GET /tv/socket": s.tvSocket,
		"GET /poster":    s.posterPage,
		"POST /poster":   s.posterPage,
		"GET /qr.svg":    s.addressQR,
	} {
		mux.Handle(pattern, s.handle(handle))
	}
}

func (s *server) tvPage(w http.ResponseWriter, r *http.Request) error {
	tv, err := s.readTV(r.Context())
	if err == nil {
		writePage(w, r, http.StatusOK, web.TVPage(s.visit(r, rooms.Guest{}).Visit, tv))
	}
	return err
}

func (s *server) tvSocket(w http.ResponseWriter, r *http.Request) error {
	audience := "tv " + languageOf(r).Code + " " + proxy.Scheme(r) + " " + r.Host
	return s.serveLive(w, r, s.screens, "", stage.Panel{Key: audience, Draw: func(ctx context.Context) (*web.Frame, error) {
		tv, err := s.readTV(ctx)
		if err != nil {
			return nil, err
		}
		// The visit is made afresh, since the host may change the address or the pictures.
		return web.TVFrame(s.visit(r, rooms.Guest{}).Visit, tv)
	}})
}

func (s *server) readTV(ctx context.Context) (tv web.TV, err error) {
	var playing []string
	for _, table := range s.hub.Lobby(ctx, rooms.Playing, party.MaxPlayers/2) {
		playing = append(playing, table.Code)
	}
	tv.Matches = s.director.Direct(playing, func(code string) (rooms.View, bool) {
		// All screens share the director, so one that hangs up must not make a room seem gone.
		snapshot, err := s.hub.Look(context.WithoutCancel(ctx), code)
		if err != nil {
			return rooms.View{}, false
		}
		return snapshot.View(rules.Spectator), true
	})
	tv.Open, tv.Paused = s.hub.Lobby(ctx, rooms.Waiting, lobbyLength), s.hub.House().Paused
	if id := headline(s.party.List()); id != "" {
		// One that has just been erased leaves the leaderboard in its place.
		tv.Tournament, _ = s.party.View(ctx, id)
	}
	leaderboard, err := s.party.Leaderboard(ctx, lobbyLength)
	tv.Leaders = leaderboard.Overall
	return tv, err
}

// headline picks the tournament that matters most now, if there is one.
func headline(newestFirst []party.Summary) (id string) {
	for _, phase := range []party.Phase{party.Running, party.Entering, party.Finished} {
		if i := slices.IndexFunc(newestFirst, func(t party.Summary) bool { return t.Phase == phase }); i >= 0 {
			return newestFirst[i].ID
		}
	}
	return ""
}
