package tournaments

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
)

// This is the public protocol, so fields may be added, and none may change. Running times are in
// milliseconds.

// summary is a tournament's line in the list.
type summary struct {
	ID     string            `json:"id"`
	Name   string            `json:"name"`
	Format party.Format      `json:"format"`
	Games  []party.Game      `json:"games"`
	Clock  rooms.TimeControl `json:"clock"`
	Bot    rules.Level       `json:"bot"`
	// Countdown is in seconds.
	Countdown int         `json:"countdown"`
	Phase     party.Phase `json:"phase"`
	Players   int         `json:"players"`
	Round     int         `json:"round"`
	LastRound int         `json:"lastRound"`
	Minutes   int         `json:"minutes,omitempty"`
}

func summaryOf(t party.Summary) summary {
	return summary{
		ID: t.ID, Name: t.Plan.Name, Format: t.Plan.Format, Games: t.Plan.Games, Clock: t.Plan.Clock,
		Bot: t.Plan.Bot, Countdown: int(t.Plan.Countdown.Seconds()),
		Phase: t.Phase, Players: t.Players, Round: t.Round, LastRound: t.LastRound, Minutes: t.Plan.Minutes,
	}
}

// status is all that one guest needs to play. It does not grow with the field.
type status struct {
	summary
	Paused    bool       `json:"paused"`
	Admits    bool       `json:"admits"`
	Remaining int64      `json:"remaining"`
	Duty      party.Duty `json:"duty"`
	Seat      rules.Seat `json:"seat"`
	Table     *table     `json:"table"`
}

func statusOf(view party.View, guest string) status {
	call := view.Call(guest)
	s := status{
		summary: summaryOf(view.Summary), Paused: view.Paused, Admits: view.Admits, Remaining: view.Remaining.Milliseconds(),
		Duty: call.Duty, Seat: call.Seat,
	}
	if call.Table != nil {
		s.Table = new(tableOf(*call.Table))
	}
	return s
}

func (s status) withoutTimes() status {
	if s.Remaining = 0; s.Table != nil {
		s.Table = &table{Table: s.Table.Table}
		s.Table.Table.ReadyIn = 0
	}
	return s
}

type statusMessage struct {
	Type string `json:"type"`
	status
}

// tournament has the tables of whichever rounds its view has.
type tournament struct {
	status
	Tables    []table          `json:"tables"`
	Standings []party.Standing `json:"standings"`
	Podium    []party.Standing `json:"podium"`
	TieBreaks []party.TieBreak `json:"tieBreaks"`
	Bracket   [][]tie          `json:"bracket"`
}

func tournamentOf(view party.View, guest string) tournament {
	t := tournament{
		status: statusOf(view, guest), Tables: []table{},
		Standings: orEmpty(view.Standings), Podium: orEmpty(view.Podium), TieBreaks: orEmpty(view.TieBreaks),
		Bracket: each(view.Bracket, func(ties []party.Tie) []tie { return each(ties, tieOf) }),
	}
	for _, round := range view.Rounds {
		t.Tables = append(t.Tables, each(round.Tables, tableOf)...)
	}
	return t
}

type table struct {
	party.Table
	ReadyIn int64 `json:"readyIn"`
}

func tableOf(t party.Table) table { return table{t, t.ReadyIn.Milliseconds()} }

type tie struct {
	Players [2]party.Player `json:"players"`
	Seeds   [2]int          `json:"seeds"`
	Winner  rules.Seat      `json:"winner"`
	BySeed  bool            `json:"bySeed"`
	// Tables holds their numbers.
	Tables []int `json:"tables"`
}

func tieOf(t party.Tie) tie {
	return tie{t.Players, t.Seeds, t.Winner, t.BySeed, each(t.Tables, func(t party.Table) int { return t.Number })}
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
