// Package quizview prepares one guest's view of a quiz for display, on a page or in a terminal.
package quizview

import (
	"cmp"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/games"
)

// Model is one guest's view of a quiz, with the language and the board to show it in.
type Model struct {
	Lang *i18n.Lang
	quiz.View
	// OwnBoard is nil unless the guest is setting, or has an attempt at the present secret. Scene goes with it.
	OwnBoard *boards.Board
	Scene    boards.Scene
}

// New prepares a view.
func New(lang *i18n.Lang, view quiz.View) *Model {
	m := &Model{Lang: lang, View: view}
	if m.isSetting() || view.Phase == quiz.Guessing && view.Role == quiz.GuesserRole {
		m.OwnBoard, m.Scene = games.Board(view.Current.Game), m.OwnScene()
		if !m.HasRolls() {
			// A board takes a match that is over to hold its secret, and an attempt does not.
			m.Scene.Status.Outcome = nil
		}
	}
	return m
}

// OwnScene is the scene of the guest's own match, in any phase of a round.
func (m *Model) OwnScene() boards.Scene {
	scene := boards.Scene{Lang: m.Lang, Options: m.Current.Options, Seat: m.Seat, Status: m.Status, Plies: len(m.Moves), Quiz: true, Gentle: m.Gentle}
	scene.Names = [2]string{cmp.Or(m.Setter.Name, m.Lang.T("quiz.house")), m.Lang.T("reveal.everybody")}
	for _, move := range m.Moves {
		if move.By == rules.Chance {
			scene.QuizRoll = move.Roll
		}
	}
	if m.Seat.IsPlayer() {
		scene.Names[m.Seat] = m.Standing.Name
	}
	return scene
}

// SharedScene is for what everybody sees alike.
func SharedScene(lang *i18n.Lang, o *quiz.Overview) boards.Scene {
	return boards.Scene{Lang: lang, Options: o.Current.Options, Seat: rules.Spectator, Gentle: o.Gentle}
}

// SeesQuestion reports whether the guest looks on while others guess at a secret.
func (m *Model) SeesQuestion() bool { return m.Phase == quiz.Guessing && m.OwnBoard == nil }

func (m *Model) isSetting() bool {
	return m.Phase == quiz.Setting && m.Role == quiz.SetterRole && !m.SecretSet
}

// HasRolls reports whether the round is one of chance, which has no secret.
func (m *Model) HasRolls() bool { return m.RollLimit > 0 }

// HasEnded reports whether the guest's attempt is over, while the round goes on.
func (m *Model) HasEnded() bool { return m.OwnBoard != nil && m.Status.Outcome != nil }

// MayJoin reports whether the quiz has a place for the guest.
func (m *Model) MayJoin() bool {
	return !m.Joined && !m.Removed && m.Phase != quiz.Finished && (m.Leads || !m.Locked) && m.Players < quiz.MaxPlayers
}

// MayRun reports whether the guest may start and resume.
func (m *Model) MayRun() bool { return m.Leads || m.Joined && m.LeaderGone }

// LastMove needs there to be one.
func (m *Model) LastMove() quiz.Move { return m.Moves[len(m.Moves)-1] }

// IsChampion reports whether the guest has won the quiz, alone or with others.
func (m *Model) IsChampion() bool { return m.Standing.Rank == 1 && HasPodium(m.Overview) }

// Title is the round's game, or else the quiz's own name.
func (m *Model) Title() string {
	if IsRunning(m.Overview) {
		return games.Title(m.Lang, m.Current.Game)
	}
	return m.Lang.T("quiz.title")
}

// HasPodium reports whether a finished quiz has a winner.
func HasPodium(o *quiz.Overview) bool { return !o.Cancelled && HasPoints(o) }

// HasPoints reports whether anybody has scored.
func HasPoints(o *quiz.Overview) bool { return len(o.Standings) > 0 && o.Standings[0].Points > 0 }

// IsRunning reports whether a round is under way.
func IsRunning(o *quiz.Overview) bool { return o.Phase != quiz.Gathering && o.Phase != quiz.Finished }

// Lesson says in a line how a game is played in a quiz. A game without one gets the start of its help.
func Lesson(lang *i18n.Lang, game string) string {
	if id := game + ".quiz-lesson"; lang.Has(id) {
		return lang.T(id)
	}
	return lang.T(game + ".help.1")
}
