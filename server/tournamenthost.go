package server

import (
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

func (s *server) planPage(w http.ResponseWriter, r *http.Request, v visit) error {
	writePage(w, r, http.StatusOK, web.PlanPage(v.Visit, s.hub.Games(), nil, ""))
	return nil
}

func (s *server) submitPlan(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return wire.Malformed(err)
	}
	var id string
	plan, err := web.ReadPlan(languageOf(r), s.hub.Games(), r.PostForm)
	if err == nil {
		id, err = s.party.Create(r.Context(), plan)
	}
	if err != nil {
		v := s.passingVisit(r) // the key is enough: the host need not be a guest
		status, fault := s.formFault(v, "", err)
		writePage(w, r, status, web.PlanPage(v.Visit, s.hub.Games(), r.PostForm, fault))
		return nil
	}
	goTo(w, r, web.TournamentPath(id))
	return nil
}

// directByForm leads back to the tournament.
func directByForm(act hostAction) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return act.submit(w, r, web.TournamentPath(r.PathValue("id")))
	}
}

func (s *server) startTournament(r *http.Request) error {
	return s.party.Start(r.Context(), r.PathValue("id"))
}

func (s *server) cancelTournament(r *http.Request) error {
	return s.party.Cancel(r.Context(), r.PathValue("id"))
}

func (s *server) withdrawEntrant(r *http.Request) error {
	return s.party.Withdraw(r.Context(), r.PathValue("id"), r.PostForm.Get("guest"))
}

func (s *server) correctTable(r *http.Request) error {
	table, err := strconv.Atoi(r.PostForm.Get("table"))
	if err != nil {
		return rules.Refuse("bad-field", "field", "table")
	}
	winner, known := winners[r.PostForm.Get("winner")]
	if !known {
		return rules.Refuse("bad-field", "field", "winner")
	}
	return s.party.Correct(r.Context(), r.PathValue("id"), table, winner)
}
