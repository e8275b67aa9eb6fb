package words

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/web/i18n"
)

// QuizState says how far an open quiz has come, and how many play.
func QuizState(lang *i18n.Lang, q quiz.Summary) string {
	state := lang.T("quiz.round", "round", q.Round, "rounds", q.Rounds)
	switch {
	case q.Phase == quiz.Gathering:
		state = lang.T("quiz.not-started")
	case q.Paused:
		state = lang.T("quiz-screen.paused")
	}
	return state + " · " + lang.T("quiz.players", "n", q.Players)
}

// QuizPlayer returns somebody in a quiz as a room would have them.
func QuizPlayer(person quiz.Person) rooms.Player {
	return rooms.Player{ID: person.Guest, Name: person.Name, Face: person.Face}
}
