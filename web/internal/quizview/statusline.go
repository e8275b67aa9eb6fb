package quizview

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/web/internal/words"
)

// StatusLine returns the line above the board. lead, which is highlighted, says what the guest must do
// or what they have won, and rest says what has just happened, or why.
func (m *Model) StatusLine() (lead, rest string) {
	switch {
	case m.Removed && !m.Leads:
		return "", m.Lang.T("refusal.quiz-removed")
	case m.Phase == quiz.Finished:
		return m.finalLine()
	case !m.Joined && !m.Leads:
		return "", m.notJoinedLine()
	case m.Phase == quiz.Gathering:
		return m.gatheringLine()
	case m.Phase == quiz.Revealing && m.Role != quiz.WatcherRole:
		lead, rest = m.revealLine()
		return lead, words.Sentences(rest, m.pauseReason())
	case m.Paused:
		return "", m.pauseReason()
	default:
		lead, rest = m.roundLine()
		return lead, words.Sentences(rest, m.pauseReason())
	}
}

// pauseReason says why the countdown stands still, if it does.
func (m *Model) pauseReason() string {
	switch {
	case m.Paused && m.Leads:
		return m.Lang.T("refusal.quiz-paused")
	case m.Paused && m.LeaderGone:
		return m.Lang.T("quiz.paused.leader-gone", "name", m.Leader.Name)
	case m.Paused:
		return m.Lang.T("quiz.paused.by", "name", m.Leader.Name)
	case m.Stopped:
		return m.Lang.T("room.paused")
	default:
		return ""
	}
}

// notJoinedLine is for a guest who has not joined.
func (m *Model) notJoinedLine() string {
	switch {
	case m.Locked:
		return words.Sentences(m.Lang.T("refusal.quiz-locked"), m.Lang.T("quiz.may-watch"))
	case !m.MayJoin():
		return words.Sentences(m.Lang.T("refusal.quiz-full", "max", quiz.MaxPlayers), m.Lang.T("quiz.may-watch"))
	case m.Phase == quiz.Gathering:
		return m.Lang.T("room.invited", "name", m.Leader.Name)
	case m.Round == m.Rounds:
		return m.Lang.T("quiz.under-way.last")
	default:
		return m.Lang.T("quiz.under-way.more")
	}
}

func (m *Model) gatheringLine() (lead, rest string) {
	switch {
	case m.Leads && m.Players == 0:
		return m.Lang.T("quiz.gathering.invite"), m.Lang.T("refusal.quiz-empty")
	case m.Leads && m.Joined && m.Players == 1:
		return m.Lang.T("quiz.gathering.invite"), m.Lang.T("quiz.gathering.alone")
	case m.Leads:
		return m.Lang.T("quiz.gathering.start"), ""
	case m.LeaderGone:
		return m.Lang.T("quiz.gathering.in"), m.Lang.T("quiz.gathering.leader-gone", "name", m.Leader.Name)
	default:
		return m.Lang.T("quiz.gathering.in"), m.Lang.T("quiz.gathering.waiting", "name", m.Leader.Name)
	}
}

func (m *Model) roundLine() (lead, rest string) {
	switch {
	case m.Role == quiz.WatcherRole:
		return "", m.watcherLine()
	case m.isSetting():
		return m.OwnBoard.Prompt(m.Scene, m.Own), m.Lang.T("quiz.setting.advice")
	case m.Role == quiz.SetterRole:
		return "", m.Lang.T("quiz.setting.own")
	case m.Phase == quiz.Guessing:
		return m.guessingLine()
	case !m.SecretSet:
		return "", m.Lang.T("quiz.setting.other", "name", m.Setter.Name)
	case m.Replaced:
		return m.Lang.T("quiz.setting.ready"), m.Lang.T("quiz.setting.replaced")
	default:
		return m.Lang.T("quiz.setting.ready"), ""
	}
}

func (m *Model) watcherLine() string {
	switch {
	case !m.Joined:
		return m.Lang.T("quiz.watching.leader")
	case m.Round == m.Rounds:
		return m.Lang.T("quiz.watching.last")
	default:
		return m.Lang.T("quiz.watching.late")
	}
}

func (m *Model) guessingLine() (lead, rest string) {
	var news string
	if len(m.Moves) > 0 {
		last := m.LastMove()
		news = m.OwnBoard.News(m.Scene, m.Own, rooms.Move{Number: len(m.Moves), By: last.By, Text: last.Text, Answer: last.Answer})
	}
	switch {
	case m.HasEnded():
		return news, m.Lang.T("quiz.guessing.wait")
	case m.Status.Chance:
		return "", words.Sentences(news, m.Lang.T("quiz.guessing.wait"))
	case !m.ToAct:
		return "", m.Lang.T("refusal.quiz-time-up")
	case m.HasRolls():
		return m.Lang.T("quiz.guessing.bet", "roll", len(m.Rolls)+1, "rolls", m.RollLimit), news
	default:
		return m.OwnBoard.Prompt(m.Scene, m.Own), news
	}
}

// revealLine gives the guest's points for the round, and the reason for them.
func (m *Model) revealLine() (lead, rest string) {
	reveal := m.Reveal
	switch {
	case m.Role == quiz.SetterRole:
		rest = m.Lang.T("quiz.why.setter", "n", reveal.Solvers, "all", reveal.Guessers)
		if m.Current.Setter != quiz.ByGuest {
			return "", rest
		}
		return m.gain(reveal.SetterPoints), words.Sentences(rest, m.Lang.T("quiz.why.half"))
	case m.Mark == nil:
		return m.gain(0), m.Lang.T("quiz.why.no-guess")
	case m.Mark.Solved && reveal.Solvers == 1:
		rest = m.Lang.T("quiz.why.only")
	case m.Mark.Solved:
		rest = m.Lang.T("quiz.why.among-solvers", "place", m.Mark.Place, "all", reveal.Solvers)
	default:
		rest = m.Lang.T("quiz.why.round-place", "place", m.Mark.Place, "all", reveal.Guessers)
	}
	if m.Players == 1 {
		rest = ""
	}
	return m.gain(m.Mark.Points), words.Sentences(m.attemptResult(), rest)
}

func (m *Model) gain(points int) string {
	if points == 0 {
		return m.Lang.T("quiz.no-gain")
	}
	return m.Lang.T("quiz.gain", "n", points)
}

// attemptResult tells the number by which the guest's attempt was ranked. Each game's message says
// what that number counts, and a game without one is told by its guesses.
func (m *Model) attemptResult() string {
	outcome, count := ".solved", m.Progress.Score
	if !m.Mark.Solved {
		if outcome = ".unsolved"; !m.HasRolls() {
			count = m.Progress.Reach
		}
	}
	if id := "quiz.result." + m.Current.Game + outcome; m.Lang.Has(id) {
		return m.Lang.T(id, "n", max(count, -count))
	}
	return m.Lang.T("quiz.result.any"+outcome, "n", m.Mark.Guesses)
}

func (m *Model) finalLine() (lead, rest string) {
	points := m.Standing.Points
	switch {
	case m.Cancelled:
		return "", m.Lang.T("quiz.final.cancelled")
	case !m.Joined || !HasPoints(m.Overview):
		return "", m.Lang.T("refusal.quiz-over")
	case m.Players == 1:
		return m.Lang.T("quiz.final.points", "n", points), m.Lang.T("quiz.final.alone")
	case m.IsChampion() && m.Standings[1].Rank == 1:
		return m.Lang.T("quiz.final.shared"), m.Lang.T("quiz.final.points", "n", points)
	case m.IsChampion():
		return m.Lang.T("room.wins.you"), m.Lang.T("quiz.final.points", "n", points)
	default:
		return m.Lang.T("quiz.why.place", "place", m.Standing.Rank, "all", m.Players), m.Lang.T("quiz.final.points", "n", points)
	}
}
