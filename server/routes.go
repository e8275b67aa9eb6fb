package server

import (
	"net/http"

	"github.com/parlour/parlour/web"
)

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, handle := range map[string]pageHandler{
		"GET /{$}":                  s.lobbyPage,
		"GET /games/{game}":         s.gamePage,
		"POST /games/{game}":        s.submitGame,
		"POST /pair":                s.submitPair,
		"GET /join":                 s.goToCode,
		"GET /r/{code}":             s.roomPage,
		"POST /r/{code}/decline":    s.declineChallenge,
		"POST /r/{code}/join":       s.submitJoin,
		"POST /settings":            s.submitSettings,
		"GET /r/{code}/matches/{n}": s.matchPage,
		"GET /games/{game}/replay":  s.replayPage,
		"GET /me":                   s.ownPage,
	} {
		mux.Handle(pattern, s.page(handle))
	}
	for pattern, handle := range map[string]handler{
		"POST /api/v1/guests":                  s.createGuest,
		"GET /api/v1/games":                    s.listGames,
		"GET /api/v1/rooms":                    s.listRooms,
		"POST /api/v1/rooms":                   s.createRoom,
		"POST /api/v1/pairings":                s.pair,
		"POST /api/v1/rooms/{code}/join":       s.joinRoom,
		"GET /api/v1/rooms/{code}":             s.showRoom,
		"GET /api/v1/rooms/{code}/matches/{n}": s.showMatch,
		"GET /api/v1/rooms/{code}/socket":      s.roomSocket,
		"GET /here/socket":                     s.hereSocket,
		"GET /lobby/socket":                    s.lobbySocket,
		"GET /r/{code}/qr.svg":                 s.roomQR,
		"GET /r/{code}/matches/{n}/download":   s.downloadMatch,
		"GET /static/":                         staticFile,
		"GET /healthz":                         s.health,
		"GET /readyz":                          s.readiness,
		"GET /metrics":                         s.hostOnly(s.showMetrics),
	} {
		mux.Handle(pattern, s.handle(handle))
	}
	s.tournamentRoutes(mux)
	bodyLimits := map[string]int64{}
	for _, tool := range web.Tools() {
		mux.Handle("GET "+tool.Path, s.page(toolPage(tool)))
		mux.Handle("POST "+tool.Path, s.handle(s.submitTool(tool)))
		bodyLimits[tool.Path] = uploadRoom(tool.Limit)
	}
	s.screenRoutes(mux)
	s.consoleRoutes(mux, bodyLimits)
	mux.Handle("/", s.handle(noRoute(mux)))
	return s.guard(mux, bodyLimits)
}
