package api

import (
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// Rooms answers with one page of the listed rooms.
func (h *Handlers) Rooms(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	const pageSize = 100
	tables := h.Hub.Listed(r.Context(), r.URL.Query().Get("after"), pageSize+1)
	var next *string
	if len(tables) > pageSize {
		tables = tables[:pageSize]
		next = &tables[pageSize-1].Code
	}
	listed := make([]httpx.Object, len(tables))
	for i, table := range tables {
		listed[i] = httpx.Object{
			"code": table.Code, "game": table.Game, "phase": table.Phase,
			"options": table.Options, "clock": table.Clock, "players": wire.PlayersOf(table.Seated[:]),
		}
	}
	return httpx.JSON(w, http.StatusOK, httpx.Object{"rooms": listed, "next": next})
}

// CreateRoom opens a room.
func (h *Handlers) CreateRoom(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	seat, settings, err := readRoomRequest(r)
	if err != nil {
		return err
	}
	code, err := h.Hub.Create(r.Context(), from.Guest.ID, seat, settings)
	if err != nil {
		return httpx.InGame(settings.Game, err)
	}
	return h.writeSeat(w, r, http.StatusCreated, code, from.Guest.ID)
}

// Pair seats the guest with someone who wants the same, or opens a room to wait in.
func (h *Handlers) Pair(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	_, settings, err := readRoomRequest(r)
	if err != nil {
		return err
	}
	code, err := h.Hub.Pair(r.Context(), from.Guest.ID, settings)
	if err != nil {
		return httpx.InGame(settings.Game, err)
	}
	return h.writeSeat(w, r, http.StatusOK, code, from.Guest.ID)
}

func readRoomRequest(r *http.Request) (_ rules.Seat, settings rooms.Settings, err error) {
	body := struct {
		Game    string        `json:"game"`
		Options httpx.Options `json:"options"`
		Seat    int           `json:"seat"`
		Bot     rules.Level   `json:"bot"`
		Clock   string        `json:"clock"`
		Listed  bool          `json:"listed"`
	}{Listed: true}
	if err := httpx.ReadJSON(r, &body); err != nil {
		return 0, settings, err
	}
	settings = rooms.Settings{Game: body.Game, Options: body.Options.Rules(), Bot: body.Bot, Listed: body.Listed}
	if settings.Clock, err = rooms.ParseTimeControl(body.Clock); err == nil && body.Seat != 0 && body.Seat != 1 {
		err = rules.Refuse("bad-seat")
	}
	return rules.Seat(body.Seat), settings, err
}

func (h *Handlers) writeSeat(w http.ResponseWriter, r *http.Request, status int, code, guest string) error {
	snapshot, err := h.Hub.Look(r.Context(), code)
	if err != nil {
		return err
	}
	return httpx.JSON(w, status, httpx.Object{"code": code, "url": h.Site.Origin(r) + web.RoomPath(code), "seat": snapshot.SeatOf(guest)})
}

// Join seats the guest in a waiting room.
func (h *Handlers) Join(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	seat, err := h.Hub.Join(r.Context(), r.PathValue("code"), from.Guest.ID)
	if err != nil {
		return err
	}
	return httpx.JSON(w, http.StatusOK, httpx.Object{"seat": seat})
}

// Room answers with a room's state, as the client may see it.
func (h *Handlers) Room(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	snapshot, err := h.Hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	return httpx.JSON(w, http.StatusOK, wire.StateOf(snapshot.View(snapshot.SeatOf(from.Guest.ID))))
}

// Match answers with the record of a finished match.
func (h *Handlers) Match(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	match, err := httpx.MatchInPath(r, h.Hub)
	if err != nil {
		return err
	}
	if match.Outcome == nil {
		return rules.Refuse("match-running")
	}
	record, err := httpx.RecordOf(r, h.Hub, match)
	if err != nil {
		return err
	}
	return httpx.JSON(w, http.StatusOK, record)
}
