package guest

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/pages/tournament"
	"github.com/parlour/parlour/web/internal/words"
)

// Evening is what one guest has done since the evening began.
type Evening struct {
	Record
	Date time.Time
	// Ranks holds the places on the leaderboard, by guest. Watching is the guest's among the spectators.
	Ranks    map[string]int
	Watching Place
	// Tournaments and Quizzes hold the guest's places in those that have finished.
	Tournaments, Quizzes []Place
}

// Place is a rank among so many, or zero for none.
type Place struct {
	Rank, Of int
	Points   float64
	// Plan is a tournament's.
	Plan party.Plan
}

func best(places []Place) Place {
	if len(places) == 0 {
		return Place{}
	}
	return slices.MinFunc(places, func(a, b Place) int { return cmp.Or(a.Rank-b.Rank, b.Of-a.Of) })
}

func (e Evening) isEmpty() bool {
	return len(e.Matches)+len(e.Tournaments)+len(e.Quizzes)+e.Watching.Rank == 0
}

// places words the guest's places, that on the leaderboard first.
func (e Evening) places(lang *i18n.Lang) (lines []string) {
	cup := best(e.Tournaments)
	for _, place := range []struct {
		what string
		Place
	}{
		{lang.T("people.keepsake.evening"), Place{Rank: e.Ranks[e.Guest.ID], Of: len(e.Ranks)}},
		{tournamentName(lang, cup), cup}, {lang.T("quiz.title"), best(e.Quizzes)}, {lang.T("audience.heading"), e.Watching},
	} {
		if place.Rank > 0 {
			lines = append(lines, lang.T("people.keepsake.place", "what", place.what, "rank", place.Rank, "of", place.Of))
		}
	}
	return lines
}

func tournamentName(lang *i18n.Lang, place Place) string {
	if place.Rank == 0 {
		return ""
	}
	return tournament.Name(lang, place.Plan)
}

// isEarned reports whether a match was won against somebody, and in play.
func (m Match) isEarned() bool {
	return m.won() && m.Opponent.ID != "" && m.Outcome.Reason != "abandoned" && m.Outcome.Reason != "ruled"
}

// moments words the guest's best wins: against the best placed people, and then against bots.
func (e Evening) moments(lang *i18n.Lang) (lines []string) {
	const most, unranked = 2, 1 << 20
	wins := slices.DeleteFunc(slices.Clone(e.Matches), func(m Match) bool { return !m.isEarned() })
	slices.SortStableFunc(wins, func(a, b Match) int {
		return cmp.Or(e.Ranks[a.Opponent.ID], unranked) - cmp.Or(e.Ranks[b.Opponent.ID], unranked)
	})
	for _, m := range wins {
		line := lang.T("people.keepsake.win", "name", words.PlayerName(lang, m.Opponent), "game", games.Title(lang, m.Game))
		if len(lines) < most && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// award is a title, and the number in the reason for it.
type award struct {
	name string
	n    int
}

// awards returns up to two that are true of the evening, the rarest first.
func (e Evening) awards() (earned []award) {
	gamesPlayed, opponents, bestRankBeaten := map[string]bool{}, map[string]bool{}, 0
	var run, longest, losses, comeback, hardBots int
	for _, m := range slices.Backward(e.Matches) {
		if gamesPlayed[m.Game] = true; m.Opponent.ID != "" && m.Opponent.Bot == "" {
			opponents[m.Opponent.ID] = true
		}
		switch {
		case m.won():
			run, comeback, losses = run+1, max(comeback, losses), 0
		case m.drawn():
			run, losses = 0, 0
		default:
			run, losses = 0, losses+1
		}
		longest = max(longest, run)
		if rank := e.Ranks[m.Opponent.ID]; m.isEarned() && rank > 0 && rank < e.Ranks[e.Guest.ID] {
			bestRankBeaten = min(cmp.Or(bestRankBeaten, rank), rank)
		}
		if m.isEarned() && m.Opponent.Bot == rules.Hard {
			hardBots++
		}
	}
	all := tallyOf(e.Matches, anyMatch)
	first := func(place Place) bool { return place.Rank == 1 && place.Of > 1 && place.Points > 0 }
	for _, candidate := range []struct {
		award
		isTrue bool
	}{
		{award{"champion", best(e.Tournaments).Of}, first(best(e.Tournaments))},
		{award{"quiz", best(e.Quizzes).Of}, first(best(e.Quizzes))},
		{award{"oracle", int(e.Watching.Points)}, e.Watching.Rank == 1},
		{award{"unbeaten", all.played()}, all.lost == 0 && all.played() >= 3},
		{award{"run", longest}, longest >= 3},
		{award{"giant", bestRankBeaten}, bestRankBeaten > 0 && bestRankBeaten <= 3},
		{award{"bots", hardBots}, hardBots > 0},
		{award{"comeback", comeback}, comeback >= 2},
		{award{"all-round", len(gamesPlayed)}, len(gamesPlayed) >= 3},
		{award{"company", len(opponents)}, len(opponents) >= 3},
		{award{"sport", all.played()}, all.played() > 0},
	} {
		if candidate.isTrue && len(earned) < 2 {
			earned = append(earned, candidate.award)
		}
	}
	return earned
}
