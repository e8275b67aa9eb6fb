package quizscreen

import (
	"time"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/web/internal/ui/layout"
)

// subject is what the screen is about. The style sheet and the script know these names.
type subject string

const (
	arrivalsScene  subject = "arrivals"
	cardScene      subject = "card"
	raceScene      subject = "race"
	revealScene    subject = "reveal"
	standingsScene subject = "standings"
	podiumScene    subject = "podium"
)

// standingsTime is the end of a reveal, which the standings have. It goes by the quiz's countdown,
// so a pause holds either scene, and a screen that connects late shows what the others do.
const standingsTime = 5500 * time.Millisecond

// screen is a quiz for one reader.
type screen struct {
	layout.Visit
	quiz quiz.View
}

func (s screen) scene() subject {
	switch s.quiz.Phase {
	case quiz.Gathering:
		return arrivalsScene
	case quiz.Setting:
		return cardScene
	case quiz.Guessing:
		return raceScene
	case quiz.Revealing:
		if s.quiz.Left > standingsTime {
			return revealScene
		}
		return standingsScene
	default:
		return podiumScene
	}
}

func (s screen) awaitsSecret() bool { return s.quiz.Phase == quiz.Setting && !s.quiz.SecretSet }

func (s screen) isPaused() bool { return s.quiz.Stopped && s.quiz.Current.Game != "" }
