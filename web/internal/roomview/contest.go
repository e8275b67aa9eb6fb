package roomview

import (
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/words"
)

// bothAttempts returns the viewer's attempt and the opponent's. It reports false unless the viewer
// plays a two-way match in which guessing has begun.
func (m *Model) bothAttempts() (own, theirs boards.Attempt, ok bool) {
	attempts := m.Board.Attempts(m.BoardView)
	if len(attempts) != 2 || !m.Seated() {
		return boards.Attempt{}, boards.Attempt{}, false
	}
	own, theirs = attempts[m.Room.Seat.Other()], attempts[m.Room.Seat]
	return own, theirs, own.Last.Text != "" || theirs.Last.Text != ""
}

// twoWayNews tells the answer to the viewer's own last guess, whatever the opponent has done since,
// and then what the opponent's attempt means for them.
func (m *Model) twoWayNews(own, theirs boards.Attempt) string {
	var answer string
	if own.Last.Text != "" {
		answer = m.Board.News(m.Scene, m.BoardView, own.Last)
	}
	switch last := m.lastMove(); {
	case own.Stage != rules.Open || theirs.Stage != rules.Open:
		return words.Sentences(answer, m.prospects(own, theirs))
	case !own.InTurns || last.By == m.Room.Seat:
		return answer
	case answer == "":
		return m.news()
	default:
		return words.Sentences(answer, m.T("board.reply", "move", m.Board.Note(m.Scene, last)))
	}
}

// prospects says what the viewer can still achieve, now that one of the attempts has ended.
func (m *Model) prospects(own, theirs boards.Attempt) string {
	switch {
	case own.Best < theirs.Worst:
		return m.T("board.prospects.lost")
	case own.Best == theirs.Worst:
		return m.T("board.prospects.draw")
	case own.Worst > theirs.Best:
		return m.T("board.prospects.won")
	case theirs.Stage == rules.Failed:
		return m.T("board.prospects.solve")
	case theirs.Stage == rules.Solved:
		return m.T("board.their-result."+theirs.Unit, "n", theirs.Count)
	case own.Worst == theirs.Best:
		return m.T("board.prospects.safe")
	default:
		return ""
	}
}

// twoWayReason explains to a player how the two attempts compare. It is "" unless both have ended,
// and so have decided the match.
func (m *Model) twoWayReason() string {
	own, theirs, ok := m.bothAttempts()
	switch {
	case !ok || own.Stage == rules.Open || theirs.Stage == rules.Open || m.Room.Status.Outcome.Reason == "ruled":
		return ""
	case own.Stage == rules.Failed && theirs.Stage == rules.Failed:
		return m.T("board.solved.neither")
	case own.Stage != theirs.Stage:
		return m.Scene.About(m.Room.Status.Outcome.Winner, "board.solved")
	default:
		return m.T("board.own-result."+own.Unit, "n", own.Count, "theirs", theirs.Count)
	}
}

// scoredAttempt returns the attempt of a one-way match that its guesser could not have failed, and
// has finished. Such a match has a score, and a win says nothing, unless a tournament counts it.
func (m *Model) scoredAttempt() (boards.Attempt, bool) {
	attempts, outcome := m.Board.Attempts(m.BoardView), m.Scene.Status.Outcome
	if len(attempts) != 1 || outcome == nil || m.Room.Settings.Event != "" {
		return boards.Attempt{}, false
	}
	return attempts[0], attempts[0].CannotFail && outcome.Reason == "solved"
}

// firstLeg returns how many guesses the present setter needed before the roles were swapped, and
// who needed fewer. It reports false if there is no such match to compare this one with.
func (m *Model) firstLeg(second boards.Attempt) (count int, winner rules.Seat, ok bool) {
	count = m.Room.FirstLegPlies - 1 // one move set the secret
	switch {
	case count < second.Count:
		winner = 0
	case count > second.Count:
		winner = 1
	default:
		winner = rules.Nobody
	}
	return count, winner, count > 0
}

// scoreLine gives the result of a scored attempt, and compares it with the first leg if there was one.
func (m *Model) scoreLine(a boards.Attempt) (lead, rest string) {
	first, winner, compared := m.firstLeg(a)
	if !compared {
		rest = m.T(m.Game + ".reason.solved")
		if slices.Contains(m.Room.May, rooms.Rematch) || m.Room.Offer.Kind == rooms.Rematch {
			rest = m.T("board.swap")
		}
		return m.Scene.About(1, "board.score", "n", a.Count), rest
	}
	if winner == rules.Nobody {
		return m.T("room.drawn"), m.T("board.legs.equal", "n", first)
	}
	return m.Scene.About(winner, "room.wins"), m.T("board.legs.fewer", "n", min(first, a.Count), "more", max(first, a.Count))
}
