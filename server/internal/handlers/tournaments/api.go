package tournaments

import (
	"net/http"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/web"
)

// planRequest is the body that asks for a tournament.
type planRequest struct {
	Name   string       `json:"name"`
	Format party.Format `json:"format"`
	Games  []struct {
		Game    string        `json:"game"`
		Options httpx.Options `json:"options"`
	} `json:"games"`
	Clock   string      `json:"clock"`
	Rounds  int         `json:"rounds"`
	Minutes int         `json:"minutes"`
	Bot     rules.Level `json:"bot"`
	// Countdown is in seconds, and too narrow to overflow a duration.
	Countdown int32 `json:"countdown"`
}

// Create creates the tournament in a JSON body.
func (h *Handlers) Create(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	var body planRequest
	if err := httpx.ReadJSON(r, &body); err != nil {
		return err
	}
	clock, err := rooms.ParseTimeControl(body.Clock)
	if err != nil {
		return err
	}
	plan := party.Plan{
		Name: body.Name, Format: body.Format, Clock: clock, Rounds: body.Rounds, Minutes: body.Minutes, Bot: body.Bot,
		Countdown: time.Duration(body.Countdown) * time.Second,
	}
	for _, game := range body.Games {
		plan.Games = append(plan.Games, party.Game{Name: game.Game, Options: game.Options.Rules()})
	}
	if body.Games == nil {
		plan.Games = web.DefaultMix(h.Games)
	}
	if clock.IsZero() && plan.Format == party.Arena {
		plan.Clock = rooms.TimeControl{Bank: 3 * time.Minute, Increment: 2 * time.Second}
	}
	id, err := h.Party.Create(r.Context(), plan)
	if err != nil {
		return err
	}
	return httpx.JSON(w, http.StatusCreated, httpx.Object{"id": id, "url": h.Site.Origin(r) + web.TournamentPath(id)})
}

// List answers with a summary of each tournament.
func (h *Handlers) List(w http.ResponseWriter, _ *http.Request, _ *identity.Client) error {
	return httpx.JSON(w, http.StatusOK, httpx.Object{"tournaments": each(h.Party.List(), summaryOf)})
}

// Show answers with tournament {id}, and the client's duty in it. An arena takes it as a sign that they are here.
func (h *Handlers) Show(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	h.Party.Attend(r.PathValue("id"), from.Guest.ID)
	return h.showAfter(w, r, from.Guest.ID, func() error { return nil })
}

// showAfter does an action, and answers with tournament {id} in the detail that the query asks for.
func (h *Handlers) showAfter(w http.ResponseWriter, r *http.Request, guest string, action func() error) error {
	detail, read := r.URL.Query().Get("detail"), h.Party.Current
	switch detail {
	case "status", "round":
	case "all", "":
		read = h.Party.View
	default:
		return rules.Refuse("bad-field", "field", "detail")
	}
	if err := action(); err != nil {
		return err
	}
	view, err := read(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if detail == "status" {
		return httpx.JSON(w, http.StatusOK, statusOf(view, guest))
	}
	return httpx.JSON(w, http.StatusOK, tournamentOf(view, guest))
}
