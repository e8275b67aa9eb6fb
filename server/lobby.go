package server

import (
	"context"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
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
	guest, err := s.identify(r)
	if err != nil {
		return err
	}
	return s.serveLive(w, r, s.pages, guest.ID, s.lobbyPanels(languageOf(r))...)
}

// hereSocket is for a page that has nothing live but its reader's call.
func (s *server) hereSocket(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.requireGuest(r)
	if err != nil {
		return err
	}
	return s.serveLive(w, r, s.pages, guest.ID)
}

func (s *server) lobbyPanels(lang *i18n.Lang) []panel {
	return []panel{
		{"lobby " + lang.Code, func(ctx context.Context) (*web.Frame, error) { return web.LobbyFrame(lang, s.readLobby(ctx)) }},
		{"notices " + lang.Code, func(context.Context) (*web.Frame, error) { return web.NoticesFrame(lang, s.party.List()) }},
	}
}
