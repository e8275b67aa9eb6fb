package web

import (
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// sentence returns what to do or how it ended, which is highlighted, and what just happened.
func (t *table) sentence() (lead, rest string) {
	switch {
	case t.room.Phase == rooms.Waiting:
		return t.waitingSentence()
	case t.room.Phase == rooms.Closed:
		return "", t.T("refusal.room-closed")
	case t.scene.Over():
		return t.verdict()
	case t.scene.Past && t.scene.Plies == 0:
		return "", t.T("replay.start")
	case t.scene.Past:
		return "", t.T("replay.position", "ply", t.scene.Plies, "plies", t.room.Plies) + " " + t.news()
	}
	prompt, news := t.design.Prompt(t.scene, t.board), t.news()
	if t.scene.Acting() {
		return prompt, news
	}
	return "", strings.TrimSpace(news + " " + prompt)
}

// lastMove returns the move that led to the position shown. Its number is 0 if there is none.
func (t *table) lastMove() rooms.Move {
	for _, move := range t.moves {
		if move.Number == t.scene.Plies {
			return move
		}
	}
	return rooms.Move{}
}

func (t *table) news() string {
	if last := t.lastMove(); last.Number > 0 {
		return t.design.News(t.scene, t.board, last)
	}
	return ""
}

func (t *table) waitingSentence() (lead, rest string) {
	host := t.host()
	switch {
	case t.seated() && t.room.Settings.Pairing != "":
		return "", t.T("room.looking")
	case t.seated():
		return t.T("room.invite-lead"), t.T("room.invite-rest")
	case t.room.Players[host].Gone:
		return "", t.T("room.host-gone", "name", t.scene.Names[host])
	default:
		return "", t.T("room.invited", "name", t.scene.Names[host])
	}
}

func (t *table) verdict() (lead, rest string) {
	outcome, solo := t.room.Status.Outcome, len(t.room.Players) == 1
	var winner, loser string
	if outcome.Winner.IsPlayer() {
		winner, loser = t.scene.Names[outcome.Winner], t.scene.Names[outcome.Winner.Other()]
	}
	reason := t.game + ".reason." + outcome.Reason
	if common := "room.reason." + outcome.Reason; !t.Has(reason) && t.Has(common) {
		reason = common
	}
	if own := "room.own-reason." + outcome.Reason; resultFor(t.room.Seat, outcome) == "lost" && t.Has(own) {
		reason = own
	}
	switch {
	case outcome.Reason == rooms.ReasonCalledOff:
		lead = t.T("room.called-off")
	case outcome.Winner == rules.Nobody && outcome.Reason == "timeout":
		lead, reason = t.T("room.drawn"), "room.reason.both-timeout"
	case outcome.Winner == rules.Nobody:
		lead = t.T("room.drawn")
	case solo && outcome.Winner == 1:
		lead = t.scene.About(0, "room.loses")
	default:
		lead = t.scene.About(outcome.Winner, "room.wins")
	}
	return lead, t.T(reason, "winner", winner, "loser", loser)
}

// resultFor is how a match ended for a seat. A draw, and any end for a spectator, is "ended".
func resultFor(seat rules.Seat, outcome *rules.Outcome) string {
	switch {
	case outcome == nil:
		return ""
	case outcome.Winner == rules.Nobody || !seat.IsPlayer():
		return "ended"
	case outcome.Winner == seat:
		return "won"
	default:
		return "lost"
	}
}
