package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/web"
)

// entrantAction is something that a guest does in a tournament.
type entrantAction func(ctx context.Context, id, guest string) error

func (s *server) tournamentRoutes(mux *http.ServeMux) {
	for pattern, handle := range map[string]pageHandler{
		"GET /tournaments":       s.tournamentsPage,
		"GET /t/{id}":            s.tournamentPage,
		"GET /t/{id}/rounds/{n}": s.roundPage,
		"GET /leaderboard":       s.leaderboardPage,
	} {
		mux.Handle(pattern, s.page(handle))
	}
	for pattern, handle := range map[string]handler{
		"GET /tournaments/socket":              s.tournamentsSocket,
		"GET /t/{id}/socket":                   s.tournamentSocket,
		"GET /leaderboard/socket":              s.leaderboardSocket,
		"GET /api/v1/tournaments":              s.listTournaments,
		"GET /api/v1/tournaments/{id}":         s.showTournament,
		"GET /api/v1/leaderboard":              s.showLeaderboard,
		"POST /api/v1/tournaments":             s.hostOnly(s.createTournament),
		"POST /api/v1/tournaments/{id}/start":  s.hostOnly(s.directByAPI(s.startTournament)),
		"POST /api/v1/tournaments/{id}/cancel": s.hostOnly(s.directByAPI(s.cancelTournament)),
		"GET /host/tournaments/new":            s.hostOnly(s.hostPage(s.planPage)),
		"POST /host/tournaments/new":           s.hostOnly(s.submitPlan),
		"POST /host/tournaments/{id}/start":    s.hostOnly(directByForm(s.startTournament)),
		"POST /host/tournaments/{id}/cancel":   s.hostOnly(directByForm(s.cancelTournament)),
		"POST /host/tournaments/{id}/withdraw": s.hostOnly(directByForm(s.withdrawEntrant)),
		"POST /host/tournaments/{id}/correct":  s.hostOnly(directByForm(s.correctTable)),
	} {
		mux.Handle(pattern, s.handle(handle))
	}
	for name, act := range map[string]entrantAction{"enter": s.party.Enter, "withdraw": s.party.Withdraw, "ready": s.party.Ready} {
		mux.Handle("POST /t/{id}/"+name, s.page(actByForm(act)))
		mux.Handle("POST /api/v1/tournaments/{id}/"+name, s.handle(s.actByAPI(act)))
	}
}

// showsHostTools decides only what is drawn. Each tool's route has its own guard.
func (s *server) showsHostTools(r *http.Request) bool { return s.isHostPass(cookie(r, hostCookie)) }

func (s *server) tournamentsPage(w http.ResponseWriter, r *http.Request, v visit) error {
	writePage(w, r, http.StatusOK, web.TournamentsPage(v.Visit, s.party.List(), s.showsHostTools(r)))
	return nil
}

func (s *server) tournamentsSocket(w http.ResponseWriter, r *http.Request) error {
	lang := languageOf(r)
	return s.serveAnyone(w, r, stage.Panel{Key: "tournaments " + lang.Code, Draw: func(context.Context) (*web.Frame, error) {
		return web.TournamentsFrame(lang, s.party.List())
	}})
}

func (s *server) tournamentPage(w http.ResponseWriter, r *http.Request, v visit) error {
	view, err := s.party.View(r.Context(), r.PathValue("id"))
	if err == nil {
		writePage(w, r, http.StatusOK, web.TournamentPage(v.Visit, view, v.guest, s.showsHostTools(r)))
	}
	return err
}

func (s *server) roundPage(w http.ResponseWriter, r *http.Request, v visit) error {
	view, err := s.party.View(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	n, err := strconv.Atoi(r.PathValue("n"))
	if err != nil || n < 1 || n > len(view.Rounds) {
		return rules.Refuse("no-route")
	}
	writePage(w, r, http.StatusOK, web.RoundPage(v.Visit, view, view.Rounds[n-1], s.showsHostTools(r)))
	return nil
}

func (s *server) tournamentSocket(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.identify(r)
	if err != nil {
		return err
	}
	first, err := s.party.View(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	id, lang, host := first.ID, languageOf(r), s.showsHostTools(r)
	part := func(name string, frame func(party.View) (*web.Frame, error)) stage.Panel {
		return stage.Panel{Key: fmt.Sprint("tournament ", id, " ", lang.Code, " ", name), Draw: func(ctx context.Context) (*web.Frame, error) {
			view, err := stage.Shared(s.pages, "tournament "+id, func() (party.View, error) { return s.party.View(ctx, id) })
			if err != nil {
				return nil, err
			}
			return frame(view)
		}}
	}
	return s.serveLive(w, r, s.pages, guest.ID,
		part("duty of "+guest.ID, func(view party.View) (*web.Frame, error) { return web.DutyFrame(lang, view, guest.ID) }),
		part(fmt.Sprint("for the host: ", host), func(view party.View) (*web.Frame, error) { return web.TournamentFrame(lang, view, host) }),
	)
}

func actByForm(act entrantAction) pageHandler {
	return func(w http.ResponseWriter, r *http.Request, v visit) error {
		err := act(r.Context(), r.PathValue("id"), v.guest)
		if err == nil {
			goTo(w, r, web.TournamentPath(r.PathValue("id")))
		}
		return err
	}
}
