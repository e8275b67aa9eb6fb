// Package wire is the JSON of rooms and quizzes: the messages of a socket, the record of a match, and how they
// are written and read. It is the public protocol, so fields may be added, and none may change.
package wire

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// State is a room as one seat knows it.
type State struct {
	Type    string         `json:"type"`
	Phase   rooms.Phase    `json:"phase"`
	Match   int            `json:"match"`
	Turn    int            `json:"turn"`
	Seat    rules.Seat     `json:"seat"`
	ToAct   rules.Seats    `json:"toAct"`
	Outcome *rules.Outcome `json:"outcome"`
	View    any            `json:"view"`

	Game    string        `json:"game"`
	Options rules.Options `json:"options"`
	Players []*Player     `json:"players"`
	Score   rooms.Score   `json:"score"`
	Last    *rooms.Move   `json:"last"`
	Offer   *rooms.Offer  `json:"offer"`
	Clock   *Clock        `json:"clock"`
	// NoShow is as in [rooms.View].
	NoShow *rules.Seats `json:"noShow,omitempty"`
	// Queue, Streak and Next are as in [rooms.View].
	Queue  []*Player `json:"queue,omitempty"`
	Streak *Streak   `json:"streak,omitempty"`
	Next   string    `json:"next,omitempty"`
}

// Streak is how many matches in a row the holder of a table has won.
type Streak struct {
	Seat rules.Seat `json:"seat"`
	Wins int        `json:"wins"`
}

// Player is whoever has a seat: a guest or a bot.
type Player struct {
	Name        string      `json:"name,omitempty"`
	Bot         rules.Level `json:"bot,omitempty"`
	Transferred bool        `json:"transferred,omitempty"`
}

// Clock gives the time left in milliseconds, by seat.
type Clock struct {
	Control rooms.TimeControl `json:"control"`
	Left    []int64           `json:"left"`
	Running rules.Seats       `json:"running"`
}

// Presence is who watches and who has left, for programs that ask.
type Presence struct {
	Type       string      `json:"type"`
	Spectators int         `json:"spectators"`
	Gone       rules.Seats `json:"gone"`
}

// Chat is one line that was said in a room.
type Chat struct {
	Type string `json:"type"`
	rooms.ChatLine
}

// Patch is the regions of a page that have changed.
type Patch struct {
	Type string   `json:"type"`
	HTML []string `json:"html"`
	// Version comes with the first patch, so that a page from before an upgrade can tell.
	Version string `json:"version,omitempty"`
}

// Call is for pages alone, like a patch.
type Call struct {
	Type string `json:"type"`
	Call string `json:"call"`
}

// Look is how a page asks for an earlier position, or with plies below 0 for the latest.
type Look struct {
	Match int `json:"match"`
	Plies int `json:"plies"`
}

// Ack says that a command has been stored.
type Ack struct {
	Type   string `json:"type"`
	ID     string `json:"id"`
	Answer string `json:"answer"`
}

// Refused says why a command was not taken.
type Refused struct {
	Type    string   `json:"type"`
	ID      string   `json:"id"`
	Code    string   `json:"code"`
	Message string   `json:"message"`
	At      []string `json:"at,omitempty"`
}

// Pong is the encoded answer to a ping.
var Pong = []byte(`{"type":"pong"}`)

// StateOf converts a view, and adds nothing to it.
func StateOf(view rooms.View) State {
	state := State{
		Type: "state", Phase: view.Phase, Match: view.Match, Turn: view.Turn, Seat: view.Seat,
		ToAct: view.Status.ToAct, Outcome: view.Status.Outcome, View: view.Board,
		Game: view.Settings.Game, Options: view.Settings.Options, Players: PlayersOf(view.Players), Score: view.Score,
		Queue: PlayersOf(view.Queue), Next: view.Next,
	}
	if view.NoShow != (rules.Seats{}) {
		state.NoShow = new(view.NoShow)
	}
	if view.Streak > 0 {
		state.Streak = &Streak{view.Holder, view.Streak}
	}
	if len(view.Recent) > 0 {
		state.Last = &view.Recent[len(view.Recent)-1]
	}
	if view.Offer != (rooms.Offer{}) {
		state.Offer = new(view.Offer)
	}
	if !view.Settings.Clock.IsZero() {
		state.Clock = &Clock{Control: view.Settings.Clock}
		for seat, player := range view.Players {
			state.Clock.Left = append(state.Clock.Left, player.Left.Milliseconds())
			state.Clock.Running[seat] = player.Ticking
		}
	}
	return state
}

// PlayersOf gives null for a free seat.
func PlayersOf(players []rooms.Player) []*Player {
	objects, values := make([]*Player, len(players)), make([]Player, len(players))
	for seat, player := range players {
		if player.Name != "" || player.Bot != "" {
			values[seat] = Player{player.Name, player.Bot, player.Transferred}
			objects[seat] = &values[seat]
		}
	}
	return objects
}

// PresenceOf is the same for every seat.
func PresenceOf(view rooms.View) Presence {
	presence := Presence{Type: "presence", Spectators: view.Spectators}
	for seat, player := range view.Players {
		presence.Gone[seat] = player.Gone
	}
	return presence
}
