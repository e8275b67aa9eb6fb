package server

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

func (s *server) createGuest(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	admit, madeUp := s.hub.NewGuest, s.hub.House().MadeUpNames
	if madeUp {
		admit = s.hub.Welcome
	}
	if body.Name == "" || madeUp {
		body.Name = web.FriendlyName(languageOf(r))
	}
	guest, token, err := s.newGuest(r, body.Name, admit)
	if err == nil {
		writeJSON(w, http.StatusCreated, object{"id": guest.ID, "name": guest.Name, "token": token})
	}
	return err
}

func (s *server) listGames(w http.ResponseWriter, r *http.Request) error {
	var games []object
	lang := languageOf(r)
	for _, game := range s.hub.Games() {
		games = append(games, object{
			"name": game.Name(), "title": lang.T(game.Name() + ".title"), "options": game.Options(), "bots": game.Levels(),
		})
	}
	writeJSON(w, http.StatusOK, object{"games": games})
	return nil
}

func (s *server) listRooms(w http.ResponseWriter, r *http.Request) error {
	const pageSize = 100
	tables := s.hub.Listed(r.Context(), r.URL.Query().Get("after"), pageSize+1)
	var next *string
	if len(tables) > pageSize {
		tables = tables[:pageSize]
		next = &tables[pageSize-1].Code
	}
	listed := make([]object, len(tables))
	for i, table := range tables {
		listed[i] = object{
			"code": table.Code, "game": table.Game, "phase": table.Phase,
			"options": table.Options, "clock": table.Clock, "players": wire.PlayersOf(table.Seated[:]),
		}
	}
	writeJSON(w, http.StatusOK, object{"rooms": listed, "next": next})
	return nil
}

// roomRequest is the body that asks for a room, or for an opponent.
type roomRequest struct {
	Game    string                 `json:"game"`
	Options map[string]optionValue `json:"options"`
	Seat    int                    `json:"seat"`
	Bot     rules.Level            `json:"bot"`
	Clock   string                 `json:"clock"`
	Listed  bool                   `json:"listed"`
}

// optionValue is text, but is also taken from a bare number.
type optionValue string

func (v *optionValue) UnmarshalJSON(text []byte) error {
	if _, err := strconv.Atoi(string(text)); err == nil {
		*v = optionValue(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(v))
}

func optionsOf(values map[string]optionValue) rules.Options {
	options := rules.Options{}
	for name, value := range values {
		options[name] = string(value)
	}
	return options
}

// seatGuest answers a request for a room with the one that open finds or makes.
func (s *server) seatGuest(w http.ResponseWriter, r *http.Request, status int,
	open func(guest string, seat rules.Seat, settings rooms.Settings) (code string, err error),
) error {
	guest, err := s.requireGuest(r)
	if err != nil {
		return err
	}
	body := roomRequest{Listed: true}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	settings := rooms.Settings{Game: body.Game, Options: optionsOf(body.Options), Bot: body.Bot, Listed: body.Listed}
	if settings.Clock, err = rooms.ParseTimeControl(body.Clock); err != nil {
		return err
	}
	if body.Seat != 0 && body.Seat != 1 {
		return rules.Refuse("bad-seat")
	}
	code, err := open(guest.ID, rules.Seat(body.Seat), settings)
	if err != nil {
		return gameError{body.Game, err}
	}
	snapshot, err := s.hub.Look(r.Context(), code)
	if err == nil {
		writeJSON(w, status, object{"code": code, "url": s.origin(r) + web.RoomPath(code), "seat": snapshot.SeatOf(guest.ID)})
	}
	return err
}

func (s *server) createRoom(w http.ResponseWriter, r *http.Request) error {
	return s.seatGuest(w, r, http.StatusCreated, func(guest string, seat rules.Seat, settings rooms.Settings) (string, error) {
		return s.hub.Create(r.Context(), guest, seat, settings)
	})
}

func (s *server) pair(w http.ResponseWriter, r *http.Request) error {
	return s.seatGuest(w, r, http.StatusOK, func(guest string, _ rules.Seat, settings rooms.Settings) (string, error) {
		return s.hub.Pair(r.Context(), guest, settings)
	})
}

func (s *server) joinRoom(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.requireGuest(r)
	if err != nil {
		return err
	}
	seat, err := s.hub.Join(r.Context(), r.PathValue("code"), guest.ID)
	if err == nil {
		writeJSON(w, http.StatusOK, object{"seat": seat})
	}
	return err
}

func (s *server) showRoom(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.identify(r)
	if err != nil {
		return err
	}
	snapshot, err := s.hub.Look(r.Context(), r.PathValue("code"))
	if err == nil {
		writeJSON(w, http.StatusOK, wire.StateOf(snapshot.View(snapshot.SeatOf(guest.ID))))
	}
	return err
}
