package formats

import (
	"fmt"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// manifest is stored beside a database.
type manifest struct {
	Tokens     []string
	Rooms      []string
	Tournament string
	Party      *storedParty `json:",omitempty"`
	// Resend is a move that has been acknowledged.
	Resend struct {
		Room, Guest string
		Command     rooms.Command
	}
	// Facts is what the release that wrote the database read from it.
	Facts []string
}

// facts describes all that a site holds. It names each field, so that views may grow.
func (s *site) facts(m manifest) (facts []string) {
	say := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	for _, token := range m.Tokens {
		guest := must(s.hub.Identify(s.Context(), token))
		say("guest %s is %s, in %d rooms", guest.ID, guest.Name, len(must(s.hub.RoomsOf(s.Context(), guest.ID, 100))))
	}
	house := s.hub.House()
	say("house: locked %t, gentle %t, muted %v, secrets %v", house.Locked, house.Gentle, house.Muted, house.Secrets)
	say("%d rooms are open", len(s.hub.OpenTables(s.Context())))
	for _, code := range m.Rooms {
		snapshot := s.look(code)
		view := snapshot.View(0)
		say("%s: %s %v, clock %q, %s, turn %d, to act %v, wins %v, draws %d, offer %q", code, view.Settings.Game, view.Settings.Options,
			view.Settings.Clock, view.Phase, view.Turn, view.Status.ToAct.List(), view.Score.Wins, view.Score.Draws, view.Offer.Kind)
		for _, player := range view.Players {
			say("%s: player %q, bot %q, %v left", code, player.Name, player.Bot, player.Left)
		}
		for _, line := range view.Chat {
			say("%s: %s says %q", code, line.Name, line.Text+line.Phrase)
		}
		for number := 1; number <= snapshot.Matches(); number++ {
			match := must(snapshot.Transcript(number))
			var moves []string
			for _, move := range match.Moves {
				moves = append(moves, strings.TrimSpace(fmt.Sprint(move.By, " ", move.Text, " ", move.Answer)))
			}
			say("%s: match %d, %s: %s", code, number, describe(match.Outcome), strings.Join(moves, "; "))
		}
	}
	for _, result := range must(s.hub.Results(s.Context())) {
		say("result of %s %d: %v, %s, at %s", result.Code, result.Match, result.Players, describe(&result.Outcome), result.Ended.Format(time.RFC3339))
	}
	s.describeTournament(m.Tournament, say)
	if m.Party != nil {
		s.describeParty(m, say)
	}
	return facts
}

func (s *site) describeTournament(id string, say func(string, ...any)) {
	tournament := must(s.party.View(s.Context(), id))
	say("tournament %q: %s, %s, round %d of %d", tournament.Plan.Name, tournament.Plan.Format, tournament.Phase, tournament.Round, tournament.LastRound)
	for _, round := range tournament.Rounds {
		for _, table := range round.Tables {
			say("table %d: %s and %s, %s in %q, %s", table.Number, table.Players[0].Name, table.Players[1].Name, table.State, table.Code, describe(table.Result))
		}
	}
	for _, line := range tournament.Standings {
		say("standing %d: %s has %v", line.Rank, line.Player.Name, line.Points)
	}
}

func describe(outcome *rules.Outcome) string {
	if outcome == nil {
		return "no outcome"
	}
	return fmt.Sprintf("winner %d by %s", outcome.Winner, outcome.Reason)
}
