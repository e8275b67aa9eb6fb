package server

import (
	"net/http"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/server/internal/handlers/console"
	"github.com/parlour/parlour/server/internal/handlers/pages"
	"github.com/parlour/parlour/server/internal/handlers/tournaments"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/router"
	"github.com/parlour/parlour/web"
)

// routes adds every route to the router. A route's guards apply from left to right, and one with no
// guard is open to anyone. The router has already identified the client and charged the request.
func (p parts) routes(config Config) http.Handler {
	var (
		rt = p.router

		optionalGuest = router.OptionalGuest // anyone, but a token must be right
		guest         = router.Guest         // guests only
		welcome       = rt.Welcome           // anyone, who becomes a guest
		host          = rt.Host              // the host only
		hostPage      = rt.HostPage          // the host only, who becomes a guest

		byCode      = rt.ByCode(func(r *http.Request) string { return r.PathValue("code") }) // limits wrong room codes
		byTypedCode = rt.ByCode(pages.TypedCode)
		replays     = router.Limit(rt.Limits.Replays)
		uploads     = router.Limit(rt.Limits.Uploads)
		form        = router.Form        // parses the form
		lists       = p.console.ForLists // finds the game's lists
	)
	for pattern, handler := range map[string]httpx.Handler{
		// The guests' pages.
		"GET /{$}":                            welcome(p.pages.Lobby),
		"GET /lobby/socket":                   optionalGuest(p.pages.LobbySocket),
		"GET /here/socket":                    guest(p.feeds.Calls),
		"GET /me":                             welcome(p.pages.OwnMatches),
		"GET /me/keepsake":                    welcome(replays(p.people.KeepsakePage)),
		"GET /me/keepsake.svg":                guest(replays(p.people.Keepsake)),
		"GET /guests/{guest}":                 welcome(replays(p.people.Guest)),
		"POST /settings":                      guest(form(p.pages.Settings)),
		"GET /games/{game}":                   welcome(p.pages.Game),
		"POST /games/{game}":                  guest(form(p.pages.SubmitGame)),
		"POST /games/{game}/read":             guest(form(p.pages.ReadSecret)),
		"GET /games/{game}/replay":            welcome(replays(p.pages.Replay)),
		"GET /games/{game}/analysis":          welcome(replays(p.pages.Analysis)),
		"GET /games/{game}/analysis/download": replays(p.pages.DownloadAnalysis),
		"GET /games/{game}/position":          welcome(p.pages.Position),
		"POST /pair":                          guest(form(p.pages.Pair)),
		"GET /join":                           welcome(byTypedCode(p.pages.GoToCode)),
		"GET /r/{code}":                       welcome(byCode(p.pages.Room)),
		"GET /r/{code}/qr.svg":                byCode(p.pages.RoomQR),
		"POST /r/{code}/join":                 guest(form(byCode(p.pages.Join))),
		"POST /r/{code}/decline":              guest(form(byCode(p.pages.Decline))),
		"GET /r/{code}/matches/{n}":           welcome(byCode(replays(p.pages.Match))),
		"GET /r/{code}/matches/{n}/download":  byCode(replays(p.pages.Download)),

		// The API for rooms. A room's page uses the same socket.
		"POST /api/v1/guests":                  p.api.CreateGuest,
		"GET /api/v1/games":                    p.api.Games,
		"GET /api/v1/rooms":                    p.api.Rooms,
		"POST /api/v1/rooms":                   guest(p.api.CreateRoom),
		"POST /api/v1/pairings":                guest(p.api.Pair),
		"GET /api/v1/rooms/{code}":             byCode(optionalGuest(p.api.Room)),
		"GET /api/v1/rooms/{code}/socket":      byCode(optionalGuest(p.feeds.Room)),
		"POST /api/v1/rooms/{code}/join":       byCode(guest(p.api.Join)),
		"GET /api/v1/rooms/{code}/matches/{n}": byCode(replays(p.api.Match)),

		// Quizzes' pages.
		"POST /quizzes":        guest(form(p.quizzes.OpenMix)),
		"GET /quizzes/new":     welcome(p.quizzes.PlanPage),
		"POST /quizzes/new":    guest(form(p.quizzes.SubmitPlan)),
		"GET /q/{code}":        welcome(byCode(p.quizzes.Page)),
		"GET /q/{code}/qr.svg": byCode(p.quizzes.QR),
		"POST /q/{code}/join":  guest(form(byCode(p.quizzes.SubmitJoin))),

		// The API for quizzes. A quiz's page uses the same socket.
		"POST /api/v1/quizzes":               guest(p.quizzes.Create),
		"GET /api/v1/quizzes/{code}":         byCode(optionalGuest(p.quizzes.Show)),
		"GET /api/v1/quizzes/{code}/socket":  byCode(optionalGuest(p.feeds.Quiz)),
		"POST /api/v1/quizzes/{code}/join":   byCode(guest(p.quizzes.Join)),
		"GET /api/v1/quizzes/{code}/results": byCode(replays(p.quizzes.Results)),

		// Tournaments' pages.
		"GET /tournaments":        welcome(p.tournaments.ListPage),
		"GET /tournaments/socket": optionalGuest(p.tournaments.ListSocket),
		"GET /t/{id}":             orHostKey(welcome)(p.tournaments.Page),
		"GET /t/{id}/socket":      optionalGuest(p.tournaments.Socket),
		"GET /t/{id}/rounds/{n}":  welcome(p.tournaments.RoundPage),
		"POST /t/{id}/enter":      guest(form(tournaments.EntrantForm(config.Party.Enter))),
		"POST /t/{id}/withdraw":   guest(form(tournaments.EntrantForm(config.Party.Withdraw))),
		"POST /t/{id}/ready":      guest(form(tournaments.EntrantForm(config.Party.Ready))),
		"GET /leaderboard":        welcome(p.tournaments.LeaderboardPage),
		"GET /leaderboard/socket": optionalGuest(p.tournaments.LeaderboardSocket),

		// The API for tournaments.
		"GET /api/v1/tournaments":                p.tournaments.List,
		"POST /api/v1/tournaments":               host(p.tournaments.Create),
		"GET /api/v1/tournaments/{id}":           orHostKey(optionalGuest)(p.tournaments.Show),
		"GET /api/v1/tournaments/{id}/socket":    orHostKey(optionalGuest)(p.tournaments.StatusSocket),
		"POST /api/v1/tournaments/{id}/enter":    guest(p.tournaments.EntrantAPI(config.Party.Enter)),
		"POST /api/v1/tournaments/{id}/withdraw": guest(p.tournaments.EntrantAPI(config.Party.Withdraw)),
		"POST /api/v1/tournaments/{id}/ready":    guest(p.tournaments.EntrantAPI(config.Party.Ready)),
		"POST /api/v1/tournaments/{id}/start":    host(p.tournaments.HostAPI(p.tournaments.Start)),
		"POST /api/v1/tournaments/{id}/cancel":   host(p.tournaments.HostAPI(p.tournaments.Cancel)),
		"GET /api/v1/leaderboard":                p.tournaments.Leaderboard,

		// The host's controls for tournaments.
		"GET /host/tournaments/new":            hostPage(p.tournaments.PlanPage),
		"POST /host/tournaments/new":           host(form(p.tournaments.SubmitPlan)),
		"POST /host/tournaments/{id}/start":    host(form(tournaments.HostForm(p.tournaments.Start))),
		"POST /host/tournaments/{id}/cancel":   host(form(tournaments.HostForm(p.tournaments.Cancel))),
		"POST /host/tournaments/{id}/withdraw": host(form(tournaments.HostForm(p.tournaments.WithdrawEntrant))),
		"POST /host/tournaments/{id}/correct":  host(form(tournaments.HostForm(p.tournaments.CorrectTable))),

		// The host's console.
		"GET /host":                        hostPage(p.console.Page),
		"GET /host/socket":                 host(p.console.Socket),
		"POST /host/house":                 host(form(console.Submit(p.console.ChangeHouse))),
		"POST /host/evenings":              host(form(console.Submit(p.console.NewEvening))),
		"POST /host/rooms/{code}/close":    host(form(console.Submit(p.console.CloseRoom))),
		"POST /host/rooms/{code}/result":   host(form(console.Submit(p.console.CorrectResult))),
		"POST /host/quizzes/{code}/pause":  host(form(console.Submit(p.console.LeadQuiz(quiz.Pause)))),
		"POST /host/quizzes/{code}/resume": host(form(console.Submit(p.console.LeadQuiz(quiz.Resume)))),
		"POST /host/quizzes/{code}/close":  host(form(console.Submit(p.console.LeadQuiz(quiz.Cancel)))),
		"POST /host/guests/{guest}/name":   host(form(console.Submit(p.console.RenameGuest))),
		"POST /host/guests/{guest}/mute":   host(form(console.Submit(p.console.MuteGuest))),
		"POST /host/guests/{guest}/remove": host(form(console.Submit(p.console.RemoveGuest))),
		"GET /host/pair/{game}":            hostPage(p.console.PairForm),
		"POST /host/pair/{game}":           host(form(console.Submit(p.console.PairEveryone))),
		"GET /host/results.csv":            host(p.console.Results),
		"POST /host/erase":                 host(form(console.Submit(p.console.Erase))),

		// The host's word lists, and the report on a lesson.
		"GET /host/lists/{game}":                hostPage(lists(p.console.Lists)),
		"POST /host/lists/{game}":               host(lists(p.console.UploadList)),
		"GET /host/lists/{game}/preview":        hostPage(lists(p.console.Lists)),
		"POST /host/lists/{game}/preview":       host(lists(p.console.PreviewList)),
		"POST /host/lists/{game}/clear":         host(form(lists(p.console.ClearList))),
		"GET /host/lists/{game}/{list}":         hostPage(lists(p.console.EditList)),
		"POST /host/lists/{game}/{list}/use":    host(form(lists(p.console.UseList))),
		"POST /host/lists/{game}/{list}/delete": host(form(lists(p.console.DeleteList))),
		"GET /host/reports/{game}":              hostPage(replays(lists(p.console.Report))),
		"GET /host/reports/{game}/download":     host(replays(lists(p.console.DownloadReport))),

		// Moving a guest to another device, and adding one.
		"POST /me/device":                    guest(p.transfer.OfferDevice),
		"GET /device":                        p.transfer.Device,
		"POST /device":                       form(p.transfer.JoinDevice),
		"POST /host/guests/{guest}/transfer": host(p.transfer.Issue),
		"GET /recover":                       p.transfer.Recover,
		"POST /recover":                      form(p.transfer.SubmitRecover),

		// The big screen and the poster.
		"GET /tv":                 p.bigscreen.TV,
		"GET /tv/socket":          p.bigscreen.TVSocket,
		"GET /q/{code}/tv":        byCode(p.bigscreen.QuizTV),
		"GET /q/{code}/tv/socket": byCode(p.bigscreen.QuizTVSocket),
		"GET /poster":             form(p.bigscreen.Poster),
		"POST /poster":            form(p.bigscreen.Poster),
		"GET /qr.svg":             p.bigscreen.QR,

		// Monitoring, files, and everything else.
		"GET /healthz": p.monitor.Health,
		"GET /readyz":  p.monitor.Ready,
		"GET /metrics": host(p.monitor.Metrics),
		"GET /static/": pages.Static,
		"/":            rt.NoRoute,
	} {
		rt.Handle(pattern, handler)
	}

	// The games' own tools, such as /pdn and /area, and the paths that take uploads.
	for _, tool := range web.Tools() {
		rt.Handle("GET "+tool.Path, welcome(p.pages.Tool(tool)))
		rt.Handle("POST "+tool.Path, uploads(p.pages.SubmitTool(tool)))
		rt.AllowUpload(tool.Path, tool.Limit)
	}
	for _, game := range config.Hub.Games() {
		if list, ok := web.SecretListOf(game.Name()); ok {
			rt.AllowUpload(list.Path(), list.Limit)
			rt.AllowUpload(list.Path()+"/preview", console.PreviewLimit(list))
		}
	}
	return rt
}

// orHostKey lets the host's script past a guard that would take its key for a wrong token. It is for
// where the host's forms and commands lead, and the script sees what a stranger would.
func orHostKey(guard router.Guard) router.Guard {
	return func(next httpx.Handler) httpx.Handler {
		guarded := guard(next)
		return func(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
			if from.IsScript && from.CheckHost() == nil {
				return next(w, r, from)
			}
			return guarded(w, r, from)
		}
	}
}
