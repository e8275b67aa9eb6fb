package games

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Ending is how a match ended.
type Ending struct {
	Game    string
	Outcome rules.Outcome
	// NoShow is as in a room's view.
	NoShow       rules.Seats
	InTournament bool
}

// Reason returns the id of the message that says why the match ended, and the seat that it means by {winner}.
func (e Ending) Reason(lang *i18n.Lang) (id string, winner rules.Seat) {
	reason, calledOff := e.Outcome.Reason, e.Outcome.Reason == rooms.ReasonCalledOff
	switch {
	case calledOff && e.NoShow == rules.Seats{}:
		reason = "stopped"
	case calledOff && e.InTournament && e.NoShow[0] != e.NoShow[1]:
		return "room.reason.forfeit", e.NoShow.List()[0].Other()
	case e.Outcome.Winner == rules.Nobody && reason == "timeout":
		reason = "both-timeout"
	}
	if id = e.Game + ".reason." + reason; !lang.Has(id) && lang.Has("room.reason."+reason) {
		id = "room.reason." + reason
	}
	return id, e.Outcome.Winner
}

// Say returns a message that [Ending.Reason] has chosen, with the players' names in it.
func Say(lang *i18n.Lang, id string, winner rules.Seat, names [2]string) string {
	if !winner.IsPlayer() {
		return lang.T(id, "winner", "", "loser", "")
	}
	return lang.T(id, "winner", names[winner], "loser", names[winner.Other()])
}
