package web

import (
	"math"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web/i18n"
)

func isOpen(t party.View) bool { return t.Phase == party.Entering || t.Phase == party.Running }

func progressWords(lang *i18n.Lang, t party.Summary) string {
	if t.Phase == party.Running {
		return lang.T("tournament.round-of", "round", t.Round, "last", t.LastRound)
	}
	return lang.T("tournament.phase." + string(t.Phase))
}

// tournamentTerms lists how far a tournament has come, and what it is.
func tournamentTerms(lang *i18n.Lang, t party.View) []string {
	list := []string{progressWords(lang, t.Summary)}
	switch {
	case t.Phase != party.Running:
	case t.Paused:
		list = append(list, lang.T("tournament.paused"))
	default:
		list = append(list, lang.T("tournament.remaining", "minutes", max(1, int(math.Ceil(t.Remaining.Minutes())))))
	}
	if t.Plan.Name != "" {
		list = append(list, lang.T("tournament.format."+string(t.Plan.Format)))
	}
	return append(list, lang.T("tournament.players", "n", t.Players), clockWords(lang, t.Plan.Clock))
}

// roundName counts a knockout's last rounds back from its final.
func roundName(lang *i18n.Lang, t party.View, round int) string {
	if left := len(t.Bracket) - round; left >= 0 && left < 3 {
		return lang.T("tournament.stage." + []string{"final", "semi", "quarter"}[left])
	}
	return lang.T("tournament.round", "round", round)
}

// tableNote says what the names and points of a table leave unsaid.
func tableNote(lang *i18n.Lang, table party.Table) string {
	switch {
	case table.State == party.Calling && table.Replay:
		return lang.T("tournament.table.replay")
	case table.Result == nil:
		return lang.T("tournament.table." + string(table.State))
	case slices.Contains([]string{party.ReasonBye, party.ReasonNoShow, party.ReasonWithdrawn, rooms.ReasonCalledOff, "ruled"}, table.Result.Reason):
		return lang.T("tournament.table." + table.Result.Reason)
	default:
		return ""
	}
}

func dutyWords(lang *i18n.Lang, t party.View, call party.Call) string {
	switch {
	case !isOpen(t):
		return lang.T("tournament.duty." + string(t.Phase))
	case call.Duty != party.NotEntered:
		return lang.T("tournament.duty." + string(call.Duty))
	case !t.Admits:
		return lang.T("tournament.duty.closed")
	case t.Phase == party.Running:
		return lang.T("tournament.duty.late")
	default:
		return lang.T("tournament.duty.invited")
	}
}

// dutyDetail names the match that is at hand, or else the guest's place.
func dutyDetail(lang *i18n.Lang, t party.View, call party.Call, guest string) string {
	if call.Duty == party.GetReady || call.Duty == party.AwaitOpponent || call.Duty == party.Play {
		return lang.T("tournament.against", "game", title(lang, call.Table.Game), "name", entrantName(lang, call.Table.Players[call.Seat.Other()]))
	}
	place := slices.IndexFunc(t.Standings, func(s party.Standing) bool { return s.Player.ID == guest })
	if place < 0 || t.Phase == party.Entering || t.Phase == party.Cancelled {
		return ""
	}
	return lang.T("tournament.your-place", "rank", t.Standings[place].Rank, "all", len(t.Standings))
}
