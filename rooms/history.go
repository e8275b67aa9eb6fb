package rooms

import (
	"time"

	"github.com/parlour/parlour/rules"
)

// Transcript is a finished match, whole, with its secrets.
type Transcript struct {
	Code     string
	Match    int
	Settings Settings
	Players  []Player
	Moves    []Move
	Outcome  rules.Outcome
	// Board is the game's view of the last position.
	Board          any
	Started, Ended time.Time
}

func (r room) matchNumber(number int) (match, error) {
	switch {
	case number < 1 || number > r.match.number:
		return match{}, rules.Refuse("no-match")
	case number == r.match.number:
		return r.match, nil
	default:
		return r.earlier[number-1], nil
	}
}

// Transcript returns one of the room's matches, and refuses one that is still running.
func (s *Snapshot) Transcript(number int) (Transcript, error) {
	m, err := s.room.matchNumber(number)
	if err != nil {
		return Transcript{}, err
	}
	if m.outcome == nil {
		return Transcript{}, rules.Refuse("match-running")
	}
	return Transcript{
		Code: s.room.code, Match: number, Settings: s.room.settings, Players: s.named(m.players),
		Moves: m.lastMoves(len(m.moves), len(m.moves), true), Outcome: *m.outcome,
		Board: m.state.View(rules.Hindsight), Started: m.started, Ended: m.ended,
	}, nil
}
