package roomview

import (
	"cmp"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/words"
)

// StatusLine returns the line above the board. lead, which is highlighted, says what the viewer
// must do or how the match ended, and rest says what has just happened.
func (m *Model) StatusLine() (lead, rest string) {
	switch {
	case m.Room.Phase == rooms.Waiting:
		return m.waitingLine()
	case m.Room.RivalDeclined:
		return "", m.T("room.challenge.declined", "name", m.Room.Rival)
	case m.Room.Phase == rooms.Closed:
		return "", m.T("refusal.room-closed")
	case m.Scene.Over():
		return m.resultLine()
	case m.Scene.Past && m.Scene.Plies == 0:
		return "", m.T("replay.start")
	case m.Scene.Past:
		return "", m.T("replay.position", "ply", m.Scene.Plies, "plies", m.Room.Plies) + " " + m.news()
	}
	prompt, news := m.Board.Prompt(m.Scene, m.BoardView), m.news()
	if own, theirs, ok := m.bothAttempts(); ok {
		news = m.twoWayNews(own, theirs)
	}
	if m.Scene.Acting() {
		return prompt, news
	}
	return "", words.Sentences(news, prompt)
}

// lastMove returns the move that led to the position shown. Its number is 0 if there is none.
func (m *Model) lastMove() rooms.Move {
	for _, move := range m.Moves {
		if move.Number == m.Scene.Plies {
			return move
		}
	}
	return rooms.Move{}
}

func (m *Model) news() string {
	if last := m.lastMove(); last.Number > 0 {
		return m.Board.News(m.Scene, m.BoardView, last)
	}
	return ""
}

func (m *Model) waitingLine() (lead, rest string) {
	inviter := m.Inviter()
	switch {
	case m.Seated() && m.Room.Settings.Rival != "":
		return "", m.T("room.challenge.sent", "name", m.Room.Rival)
	case m.Room.Settings.Rival != "":
		return "", m.T("room.challenge.between", "name", m.Scene.Names[inviter], "rival", m.Room.Rival)
	case m.Seated() && m.Room.Settings.Pairing != "":
		return "", m.T("room.looking")
	case m.Seated():
		return m.T("room.invite-lead"), m.T("room.invite-rest")
	case m.Room.Players[inviter].Gone:
		return "", m.T("room.host-gone", "name", m.Scene.Names[inviter])
	default:
		return "", m.T("room.invited", "name", m.Scene.Names[inviter])
	}
}

func (m *Model) resultLine() (lead, rest string) {
	if scored, ok := m.scoredAttempt(); ok {
		return m.scoreLine(scored)
	}
	outcome, solo := m.Room.Status.Outcome, len(m.Room.Players) == 1
	reason, winner := games.Ending{Game: m.Game, Outcome: *outcome, NoShow: m.Room.NoShow, InTournament: m.Room.Settings.Event != ""}.Reason(m.Lang)
	if own := strings.Replace(reason, ".reason.", ".own-reason.", 1); ResultFor(m.Room.Seat, outcome) == "lost" && m.Has(own) {
		reason = own
	}
	switch {
	case outcome.Reason == rooms.ReasonCalledOff:
		lead = m.T("room.called-off")
	case outcome.Winner == rules.Nobody:
		lead = m.T("room.drawn")
	case solo && outcome.Winner == 1:
		lead = m.Scene.About(0, "room.loses")
	default:
		lead = m.Scene.About(outcome.Winner, "room.wins")
	}
	return lead, cmp.Or(m.twoWayReason(), games.Say(m.Lang, reason, winner, m.Scene.Names))
}

// Outcome is the room's, or nil, except that a second leg goes to the better score, as in the status
// line. It does not depend on the position shown.
func (m *Model) Outcome() *rules.Outcome {
	outcome := m.Room.Status.Outcome
	if m.Room.FirstLegPlies == 0 {
		return outcome
	}
	latest := m
	if !m.Scene.Over() {
		latest = New(m.Lang, m.Room, nil)
	}
	if scored, ok := latest.scoredAttempt(); ok {
		if _, winner, compared := latest.firstLeg(scored); compared {
			return &rules.Outcome{Winner: winner, Reason: outcome.Reason}
		}
	}
	return outcome
}

// ResultFor says how a match ended for a seat: "won", "lost", or "ended" for a draw and for a
// spectator. It is "" while there is no outcome.
func ResultFor(seat rules.Seat, outcome *rules.Outcome) string {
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

// OfferLine words the offer that is open.
func (m *Model) OfferLine() string {
	offer, game := m.Room.Offer, ""
	if offer.Game != "" {
		game = m.T(offer.Game + ".title")
	}
	return m.Scene.About(offer.By, "room.offer."+string(offer.Kind), "game", game)
}
