package server

import (
	"net/http"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

// planRequest is the body that asks for a tournament.
type planRequest struct {
	Name   string       `json:"name"`
	Format party.Format `json:"format"`
	Games  []struct {
		Game    string                 `json:"game"`
		Options map[string]optionValue `json:"options"`
	} `json:"games"`
	Clock  string      `json:"clock"`
	Rounds int         `json:"rounds"`
	Bot    rules.Level `json:"bot"`
	// Countdown is in seconds, and too narrow to overflow a duration.
	Countdown int32 `json:"countdown"`
}

func (s *server) createTournament(w http.ResponseWriter, r *http.Request) error {
	var body planRequest
	if err := readJSON(r, &body); err != nil {
		return err
	}
	clock, err := rooms.ParseTimeControl(body.Clock)
	if err != nil {
		return err
	}
	plan := party.Plan{
		Name: body.Name, Format: body.Format, Clock: clock, Rounds: body.Rounds, Bot: body.Bot,
		Countdown: time.Duration(body.Countdown) * time.Second,
	}
	for _, game := range body.Games {
		plan.Games = append(plan.Games, party.Game{Name: game.Game, Options: optionsOf(game.Options)})
	}
	id, err := s.party.Create(r.Context(), plan)
	if err == nil {
		writeJSON(w, http.StatusCreated, object{"id": id, "url": s.origin(r) + web.TournamentPath(id)})
	}
	return err
}

func (s *server) listTournaments(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, object{"tournaments": each(s.party.List(), summaryObject)})
	return nil
}

func (s *server) showTournament(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.identify(r)
	if err != nil {
		return err
	}
	return s.writeTournament(w, r, guest.ID)
}

func (s *server) actByAPI(act entrantAction) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		guest, err := s.requireGuest(r)
		if err != nil {
			return err
		}
		if err := act(r.Context(), r.PathValue("id"), guest.ID); err != nil {
			return err
		}
		return s.writeTournament(w, r, guest.ID)
	}
}

func (s *server) directByAPI(act hostAction) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := act(r); err != nil {
			return err
		}
		return s.writeTournament(w, r, "")
	}
}

func (s *server) writeTournament(w http.ResponseWriter, r *http.Request, guest string) error {
	view, err := s.party.View(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	reply, call := summaryObject(view.Summary), view.Call(guest)
	reply["paused"], reply["admits"], reply["remaining"] = view.Paused, view.Admits, view.Remaining.Milliseconds()
	reply["standings"], reply["podium"], reply["tieBreaks"] = orEmpty(view.Standings), orEmpty(view.Podium), orEmpty(view.TieBreaks)
	reply["duty"], reply["seat"], reply["table"] = call.Duty, call.Seat, nil
	if call.Table != nil {
		reply["table"] = tableMessageOf(*call.Table)
	}
	tables := []tableMessage{}
	for _, round := range view.Rounds {
		tables = append(tables, each(round.Tables, tableMessageOf)...)
	}
	reply["tables"] = tables
	reply["bracket"] = each(view.Bracket, func(ties []party.Tie) []object { return each(ties, tieObject) })
	writeJSON(w, http.StatusOK, reply)
	return nil
}

func summaryObject(t party.Summary) object {
	return object{
		"id": t.ID, "name": t.Plan.Name, "format": t.Plan.Format, "games": t.Plan.Games, "clock": t.Plan.Clock,
		"bot": t.Plan.Bot, "countdown": int(t.Plan.Countdown.Seconds()),
		"phase": t.Phase, "players": t.Players, "round": t.Round, "lastRound": t.LastRound,
	}
}

// tableMessage gives the countdown in milliseconds, as the API does every running time.
type tableMessage struct {
	party.Table
	ReadyIn int64 `json:"readyIn"`
}

func tableMessageOf(t party.Table) tableMessage { return tableMessage{t, t.ReadyIn.Milliseconds()} }

func tieObject(tie party.Tie) object {
	return object{
		"players": tie.Players, "seeds": tie.Seeds, "winner": tie.Winner, "bySeed": tie.BySeed,
		"tables": each(tie.Tables, func(t party.Table) int { return t.Number }),
	}
}

// each and orEmpty never return nil, which JSON would write as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func orEmpty[T any](list []T) []T { return append([]T{}, list...) }
