package boards

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Scene is all that a board knows besides its view: who is looking, and how the match stands.
type Scene struct {
	*i18n.Lang
	Options rules.Options
	// Seat is the viewer's, or [rules.Spectator].
	Seat  rules.Seat
	Names [2]string
	// Status is the room's, so it has an outcome also after a resignation or a timeout.
	Status rules.Status
	// Plies counts the moves so far.
	Plies int
	// Past marks a position that is only looked at: an earlier one, or any in a replay.
	Past bool
	// Turned puts the other seat at the near side: the viewer's opponent, or seat 1 for a spectator.
	Turned bool
	// Hint is a move to point out, or "".
	Hint string
	// Quiz marks a guesser's attempt in a quiz.
	Quiz bool
	// QuizRoll is which of the round's rolls settled the attempt's last bet, from 0. The guesser may have missed some.
	QuizRoll int
	// Gentle asks for pictures that suit children.
	Gentle bool
	// Heat is the coach's weighing of the choices that the last move had, if it has been asked for.
	Heat []float64
}

// Acting reports whether the viewer may move now.
func (s Scene) Acting() bool { return !s.Past && s.Status.ToAct.Has(s.Seat) }

// Over reports whether the match has ended. The view then holds every secret, as it does all
// through a replay.
func (s Scene) Over() bool { return s.Status.Outcome != nil }

// About returns the message id+".you" if seat is the viewer's, and otherwise id+".other" with the
// player's name as the argument "name".
func (s Scene) About(seat rules.Seat, id string, args ...any) string {
	if seat == s.Seat {
		return s.T(id+".you", args...)
	}
	return s.T(id+".other", append([]any{"name", s.Names[seat]}, args...)...)
}

// Awaited is [Scene.About] the viewer if they may move, and else about the player who must. Where
// a spectator waits for both players it is the message id+".both". Chance must not be to act.
func (s Scene) Awaited(id string) string {
	switch toAct := s.Status.ToAct.List(); {
	case s.Acting():
		return s.About(s.Seat, id)
	case len(toAct) == 1:
		return s.About(toAct[0], id)
	default:
		return s.T(id + ".both")
	}
}

// OwnLast lists the seats of so many players with the viewer's own last, nearest to their controls.
// The caller must not change the list.
func (s Scene) OwnLast(players int) []rules.Seat {
	if s.Seat == 0 && players == 2 {
		return seatsReversed
	}
	return seatsInOrder[:players:players]
}

// These are shared so that drawing a frame does not allocate them.
var seatsInOrder, seatsReversed = []rules.Seat{0, 1}, []rules.Seat{1, 0}
