package wire

import (
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// Record is a match with all its moves. While it runs, Ended and Outcome are nil.
type Record struct {
	Code     string            `json:"code"`
	Match    int               `json:"match"`
	Game     string            `json:"game"`
	Revision int               `json:"revision"`
	Options  rules.Options     `json:"options"`
	Clock    rooms.TimeControl `json:"clock"`
	Players  []*Player         `json:"players"`
	Started  time.Time         `json:"started"`
	Ended    *time.Time        `json:"ended"`
	Moves    []rooms.Move      `json:"moves"`
	Outcome  *rules.Outcome    `json:"outcome"`
	View     any               `json:"view"`
	// Spectators holds all who predicted or guessed, the best first.
	Spectators []Spectator `json:"spectators"`
}

// RecordOf converts a transcript and its spectators, and adds nothing to them.
func RecordOf(t rooms.Transcript, spectators []rooms.Spectator) Record {
	record := Record{
		Code: t.Code, Match: t.Match, Game: t.Settings.Game, Revision: t.Settings.Revision,
		Options: t.Settings.Options, Clock: t.Settings.Clock, Players: PlayersOf(t.Players),
		Started: t.Started, Moves: append([]rooms.Move{}, t.Moves...), Outcome: t.Outcome, View: t.Board,
		Spectators: spectatorsOf(spectators),
	}
	if t.Outcome != nil {
		record.Ended = &t.Ended
	}
	return record
}
