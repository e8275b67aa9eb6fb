package tournament

import (
	"math"

	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/words"
)

// Name returns a tournament's name, or its format's if the host gave none.
func Name(lang *i18n.Lang, plan party.Plan) string {
	if plan.Name != "" {
		return plan.Name
	}
	return lang.T("tournament.format." + string(plan.Format))
}

func isOpen(t party.View) bool { return t.Phase == party.Entering || t.Phase == party.Running }

func isArena(t party.Summary) bool { return t.Plan.Format == party.Arena }

// gamesReached leaves out the games that come after the last round.
func gamesReached(t party.Summary) []party.Game {
	if isArena(t) {
		return t.Plan.Games
	}
	return t.Plan.Games[:min(len(t.Plan.Games), t.LastRound)]
}

func progressWords(lang *i18n.Lang, t party.Summary) string {
	if t.Phase == party.Running && isArena(t) {
		return lang.T("tournament.arena.running")
	}
	if t.Phase == party.Running {
		return lang.T("tournament.round-of", "round", t.Round, "last", t.LastRound)
	}
	return lang.T("tournament.phase." + string(t.Phase))
}

// terms lists how far a tournament has come, and what it is.
func terms(lang *i18n.Lang, t party.View) []string {
	list := []string{progressWords(lang, t.Summary)}
	switch {
	case t.Phase == party.Entering && isArena(t.Summary):
		list = append(list, lang.T("tournament.arena.minutes", "n", t.Plan.Minutes))
	case t.Phase != party.Running:
	case isArena(t.Summary) && t.Remaining == 0:
		list = append(list, lang.T("tournament.arena.last-matches"))
	case t.Paused:
		list = append(list, lang.T("tournament.paused"))
	default:
		list = append(list, lang.T("tournament.remaining", "minutes", max(1, int(math.Ceil(t.Remaining.Minutes())))))
	}
	if t.Plan.Name != "" {
		list = append(list, lang.T("tournament.format."+string(t.Plan.Format)))
	}
	return append(list, lang.T("tournament.players", "n", t.Players), words.TimeControl(lang, t.Plan.Clock))
}

// roundName counts a knockout's last rounds back from its final.
func roundName(lang *i18n.Lang, t party.View, round int) string {
	if left := len(t.Bracket) - round; left >= 0 && left < 3 {
		return lang.T("tournament.stage." + []string{"final", "semi", "quarter"}[left])
	}
	return lang.T("tournament.round", "round", round)
}

// AsStandings returns a list of the leaderboard's with only what it shares with standings.
func AsStandings(leaders []party.Leader) (lines []party.Standing) {
	for _, leader := range leaders {
		lines = append(lines, party.Standing{Rank: leader.Rank, Player: leader.Player, Points: leader.Points})
	}
	return lines
}
