package server

import (
	"context"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/web"
)

// lobbyLength is how many rooms each of the lobby's lists shows.
const lobbyLength = 20

func (s *server) readLobby(ctx context.Context) web.Lobby {
	return web.Lobby{
		Waiting: s.hub.Lobby(ctx, rooms.Waiting, lobbyLength), Playing: s.hub.Lobby(ctx, rooms.Playing, lobbyLength),
		Here: s.here(ctx, 2*lobbyLength), Tournaments: s.party.List(),
	}
}

func (s *server) lobbyPage(w http.ResponseWriter, r *http.Request, v visit) error {
	own, err := s.openRoomsOf(r.Context(), v.guest)
	if err == nil {
		writePage(w, r, http.StatusOK, web.LobbyPage(v.Visit, s.hub.Games(), s.readLobby(r.Context()), own))
	}
	return err
}

func (s *server) lobbySocket(w http.ResponseWriter, r *http.Request) error {
	lang := languageOf(r)
	lobby := func(ctx context.Context) (*web.Frame, error) { return web.LobbyFrame(lang, s.readLobby(ctx)) }
	notices := func(context.Context) (*web.Frame, error) { return web.NoticesFrame(lang, s.party.List()) }
	return s.serveAnyone(w, r, stage.Panel{Key: "lobby " + lang.Code, Draw: lobby}, stage.Panel{Key: "notices " + lang.Code, Draw: notices})
}

// hereSocket is for a page that has nothing live but its reader's call.
func (s *server) hereSocket(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.requireGuest(r)
	if err != nil {
		return err
	}
	return s.serveLive(w, r, s.pages, guest.ID)
}
