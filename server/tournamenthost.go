package server

import (
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

func (s *server) planPage(w http.ResponseWriter, r *http.Request) error {
	s.page(func(w http.ResponseWriter, r *http.Request, v visit) error {
		writePage(w, r, http.StatusOK, web.PlanPage(v.Visit, s.hub.Games(), nil, ""))
		return nil
	}).ServeHTTP(w, r)
	return nil
}

func (s *server) submitPlan(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return malformed(err)
	}
	var id string
	plan, err := web.ReadPlan(languageOf(r), s.hub.Games(), r.PostForm)
	if err == nil {
		id, err = s.party.Create(r.Context(), plan)
	}
	if err != nil {
		guest, _ := s.identify(r) // the key is enough: the host need not be a guest
		v, refusal := s.visit(r, guest), s.refusalOf(err)
		writePage(w, r, statusOf(refusal), web.PlanPage(v.Visit, s.hub.Games(), r.PostForm, v.Refusal("", refusal)))
		return nil
	}
	goTo(w, r, web.TournamentPath(id))
	return nil
}

// direction is something that the host does to a tournament.
type direction func(r *http.Request, id string) error

func directByForm(direct direction) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := r.ParseForm(); err != nil {
			return malformed(err)
		}
		err := direct(r, r.PathValue("id"))
		if err == nil {
			goTo(w, r, web.TournamentPath(r.PathValue("id")))
		}
		return err
	}
}

func (s *server) startTournament(r *http.Request, id string) error {
	return s.party.Start(r.Context(), id)
}

func (s *server) cancelTournament(r *http.Request, id string) error {
	return s.party.Cancel(r.Context(), id)
}

func (s *server) withdrawEntrant(r *http.Request, id string) error {
	return s.party.Withdraw(r.Context(), id, r.PostForm.Get("guest"))
}

func (s *server) correctTable(r *http.Request, id string) error {
	table, err := strconv.Atoi(r.PostForm.Get("table"))
	if err != nil {
		return rules.Refuse("bad-field", "field", "table")
	}
	winner, known := map[string]rules.Seat{"0": 0, "1": 1, "draw": rules.Nobody}[r.PostForm.Get("winner")]
	if !known {
		return rules.Refuse("bad-field", "field", "winner")
	}
	return s.party.Correct(r.Context(), id, table, winner)
}
