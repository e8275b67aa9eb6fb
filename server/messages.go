package server

import (
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// These types are the public protocol. Fields may be added, and none may change.

type stateMessage struct {
	Type    string         `json:"type"`
	Phase   rooms.Phase    `json:"phase"`
	Match   int            `json:"match"`
	Turn    int            `json:"turn"`
	Seat    rules.Seat     `json:"seat"`
	ToAct   rules.Seats    `json:"toAct"`
	Outcome *rules.Outcome `json:"outcome"`
	View    standard       `json:"view"`

	Game    string          `json:"game"`
	Options rules.Options   `json:"options"`
	Players []*playerObject `json:"players"`
	Score   rooms.Score     `json:"score"`
	Last    *rooms.Move     `json:"last"`
	Offer   *rooms.Offer    `json:"offer"`
	Clock   *clockObject    `json:"clock"`
}

type playerObject struct {
	Name        string      `json:"name,omitempty"`
	Bot         rules.Level `json:"bot,omitempty"`
	Transferred bool        `json:"transferred,omitempty"`
}

type clockObject struct {
	Control rooms.TimeControl `json:"control"`
	Left    []int64           `json:"left"`
	Running rules.Seats       `json:"running"`
}

type presenceMessage struct {
	Type       string      `json:"type"`
	Spectators int         `json:"spectators"`
	Gone       rules.Seats `json:"gone"`
}

type chatMessage struct {
	Type string `json:"type"`
	rooms.ChatLine
}

type patchMessage struct {
	Type string   `json:"type"`
	HTML []string `json:"html"`
	// Version comes with the first patch, so that a page from before an upgrade can tell.
	Version string `json:"version,omitempty"`
}

// callMessage, like a patch, is for pages alone.
type callMessage struct {
	Type string `json:"type"`
	Call string `json:"call"`
}

type ackMessage struct {
	Type   string `json:"type"`
	ID     string `json:"id"`
	Answer string `json:"answer"`
}

type refusedMessage struct {
	Type    string   `json:"type"`
	ID      string   `json:"id"`
	Code    string   `json:"code"`
	Message string   `json:"message"`
	At      []string `json:"at,omitempty"`
}

var pongMessage = []byte(`{"type":"pong"}`)

type matchRecord struct {
	Code     string            `json:"code"`
	Match    int               `json:"match"`
	Game     string            `json:"game"`
	Revision int               `json:"revision"`
	Options  rules.Options     `json:"options"`
	Clock    rooms.TimeControl `json:"clock"`
	Players  []*playerObject   `json:"players"`
	Started  time.Time         `json:"started"`
	Ended    time.Time         `json:"ended"`
	Moves    []rooms.Move      `json:"moves"`
	Outcome  *rules.Outcome    `json:"outcome"`
	View     any               `json:"view"`
}

func stateOf(view rooms.View) stateMessage {
	state := stateMessage{
		Type: "state", Phase: view.Phase, Match: view.Match, Turn: view.Turn, Seat: view.Seat,
		ToAct: view.Status.ToAct, Outcome: view.Status.Outcome, View: standard{view.Board},
		Game: view.Settings.Game, Options: view.Settings.Options, Players: playersOf(view.Players), Score: view.Score,
	}
	if len(view.Recent) > 0 {
		state.Last = &view.Recent[len(view.Recent)-1]
	}
	if view.Offer != (rooms.Offer{}) {
		state.Offer = new(view.Offer)
	}
	if !view.Settings.Clock.IsZero() {
		state.Clock = &clockObject{Control: view.Settings.Clock}
		for seat, player := range view.Players {
			state.Clock.Left = append(state.Clock.Left, player.Left.Milliseconds())
			state.Clock.Running[seat] = player.Ticking
		}
	}
	return state
}

// playersOf gives null for a free seat.
func playersOf(players []rooms.Player) []*playerObject {
	objects := make([]*playerObject, len(players))
	for seat, player := range players {
		if player.Name != "" || player.Bot != "" {
			objects[seat] = &playerObject{player.Name, player.Bot, player.Transferred}
		}
	}
	return objects
}

func presenceOf(view rooms.View) presenceMessage {
	presence := presenceMessage{Type: "presence", Spectators: view.Spectators}
	for seat, player := range view.Players {
		presence.Gone[seat] = player.Gone
	}
	return presence
}

func recordOf(t rooms.Transcript) matchRecord {
	return matchRecord{
		Code: t.Code, Match: t.Match, Game: t.Settings.Game, Revision: t.Settings.Revision,
		Options: t.Settings.Options, Clock: t.Settings.Clock, Players: playersOf(t.Players),
		Started: t.Started, Ended: t.Ended, Moves: t.Moves, Outcome: t.Outcome, View: t.Board,
	}
}
