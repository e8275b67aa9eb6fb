package terminal

import (
	"encoding/json"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/tty"
)

// roomState is a room's message of the type "state".
type roomState struct {
	rules.Status
	Phase       rooms.Phase
	Match, Turn int
	Seat        rules.Seat
	View        json.RawMessage
	Game        string
	Options     rules.Options
	Players     []rooms.Player
	Score       rooms.Score
	Last        rooms.Move
	Offer       rooms.Offer
	NoShow      rules.Seats
	Next        string
	Clock       struct {
		Control rooms.TimeControl
		Left    []int64
	}
}

func (s roomState) screen(lang *i18n.Lang) (screen tty.Screen, err error) {
	game, err := findGame(s.Game)
	if err != nil {
		return screen, err
	}
	view := rooms.View{
		Settings: rooms.Settings{Game: game.Name(), Options: s.Options, Clock: s.Clock.Control},
		Phase:    s.Phase, Seat: s.Seat, Players: s.Players, Score: s.Score, Match: s.Match, Status: s.Status,
		Plies: s.Last.Number, Recent: []rooms.Move{s.Last}, Offer: s.Offer, NoShow: s.NoShow,
	}
	for seat, left := range s.Clock.Left {
		view.Players[seat].Left = time.Duration(left) * time.Millisecond
	}
	if s.Match > 0 {
		if view.Board, err = decodeBoard(game, s.View); err != nil {
			return screen, err
		}
	}
	return web.Screen(lang, view), nil
}
