package server

import (
	"net/http"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web"
)

func (s *server) routes() http.Handler {
	mux, replays := http.NewServeMux(), s.limits.replays
	for pattern, handle := range map[string]pageHandler{
		"GET /{$}":                  s.lobbyPage,
		"GET /games/{game}":         s.gamePage,
		"POST /games/{game}":        s.submitGame,
		"POST /pair":                s.submitPair,
		"GET /join":                 s.goToCode,
		"GET /r/{code}":             s.pageByCode(s.roomPage),
		"POST /r/{code}/decline":    s.pageByCode(s.declineChallenge),
		"POST /r/{code}/join":       s.pageByCode(s.submitJoin),
		"POST /settings":            s.submitSettings,
		"GET /r/{code}/matches/{n}": s.pageByCode(replays.page(s.matchPage)),
		"GET /games/{game}/replay":  replays.page(s.replayPage),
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
		"POST /api/v1/rooms/{code}/join":       s.byCode(s.joinRoom),
		"GET /api/v1/rooms/{code}":             s.byCode(s.showRoom),
		"GET /api/v1/rooms/{code}/matches/{n}": s.byCode(replays.handler(s.showMatch)),
		"GET /api/v1/rooms/{code}/socket":      s.byCode(s.roomSocket),
		"GET /here/socket":                     s.hereSocket,
		"GET /lobby/socket":                    s.lobbySocket,
		"GET /r/{code}/qr.svg":                 s.byCode(s.roomQR),
		"GET /r/{code}/matches/{n}/download":   s.byCode(replays.handler(s.downloadMatch)),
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
		mux.Handle("POST "+tool.Path, s.handle(s.limits.uploads.handler(s.submitTool(tool))))
		bodyLimits[tool.Path] = uploadRoom(tool.Limit)
	}
	s.screenRoutes(mux)
	s.consoleRoutes(mux, bodyLimits)
	mux.Handle("/", s.handle(noRoute(mux)))
	return s.guard(s.admit(mux), bodyLimits)
}

func staticFile(w http.ResponseWriter, r *http.Request) error {
	if !static.Serve(w, r) {
		return rules.Refuse("no-route")
	}
	return nil
}

// noRoute tells a wrong address from a wrong method, which the mux would do only in plain text.
func noRoute(mux *http.ServeMux) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost} {
			other := r.Clone(r.Context())
			other.Method = method
			if _, pattern := mux.Handler(other); pattern != "/" {
				allowed = append(allowed, method)
			}
		}
		if allowed == nil {
			return rules.Refuse("no-route")
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return rules.Refuse("wrong-method")
	}
}
