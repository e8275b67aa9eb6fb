package fold

import (
	"iter"
	"strings"

	"github.com/parlour/parlour/rules"
)

// Audience is what the spectators of a match have done, as far as a viewer may know it.
type Audience struct {
	// Split counts the predictions by seat, and Sealed the sealed guesses. Players get them only at the end.
	Split  [2]int
	Sealed int
	// Sealable marks the seats whose secrets can be guessed at now.
	Sealable rules.Seats
	// Reactions holds those of the last few seconds, oldest first.
	Reactions []Burst
	// Best holds the first few who have earned points, once the match is over, and Scorers counts them all.
	Best    []Spectator
	Scorers int
}

// Burst is the reactions of one moment.
type Burst struct {
	// Number rises while the room is in memory.
	Number int
	Counts ReactionCounts
}

// Reactions names the reactions.
var Reactions = [...]string{"applause", "laugh", "wow", "heart", "think", "ouch"}

// ReactionCounts goes with [Reactions].
type ReactionCounts [len(Reactions)]int

// Spectator is how one spectator did in a match that is over.
type Spectator struct {
	Player
	Points int
	// Predicted and Knew are the number of the first move that was still to come when they named the
	// winner, and the secret. Each is 0 if that earned nothing.
	Predicted, Knew int
}

// Picks is what one spectator has said of a match.
type Picks struct {
	// Winner is the seat that they have named, or [rules.Nobody].
	Winner rules.Seat
	// Sealed holds their guesses, by the seat that set the secret.
	Sealed [2]string
}

// CheckSpectator refuses a command that only a spectator with a token may send, from anyone else or
// for another match.
func (r *Room) CheckSpectator(guest string, c Command) error {
	switch {
	case guest == "":
		return rules.Refuse(RefusalNoGuest)
	case r.SeatOf(guest).IsPlayer():
		return rules.Refuse("seated")
	default:
		return r.checkPhase(c)
	}
}

// DecidePick checks a prediction or a sealed guess, and returns its seat and canonical text. No result
// depends on a secret.
func (r *Room) DecidePick(guest string, c Command) (seat rules.Seat, text string, err error) {
	if err := r.CheckSpectator(guest, c); err != nil {
		return 0, "", err
	}
	named := c.Seat
	if c.Kind == SealedGuess {
		named = c.Side
	}
	switch {
	case r.Phase != Playing:
		return 0, "", rules.Refuse(rules.RefusalMatchOver)
	case named == nil || *named < 0 || *named > 1:
		return 0, "", rules.Refuse("bad-seat")
	case c.Kind == Predict && r.seats == 1:
		return 0, "", rules.Refuse("solo-room")
	case c.Kind == Predict:
		return rules.Seat(*named), "", nil
	}
	secret, err := rules.SecretOf(r.match.state, rules.Seat(*named))
	if err == nil {
		text, err = secret.ReadSealed(strings.TrimSpace(c.Text))
	}
	return rules.Seat(*named), text, err
}

// Plies counts the moves of the latest match.
func (r *Room) Plies() int { return len(r.match.moves) }

// Commentary returns what the game says of a running match, from the spectators' view alone.
func (r *Room) Commentary() rules.Commentary {
	if r.Phase != Playing {
		return rules.Commentary{}
	}
	return r.game.Comment(r.match.state)
}

func (r *Room) sealable() (seats rules.Seats) {
	for seat := range rules.Seat(2) {
		_, err := rules.SecretOf(r.match.state, seat)
		seats[seat] = err == nil
	}
	return seats
}

// Positions yields a match after each number of moves, from none on. Since they hold its secrets, it
// yields nothing until the match is over.
func (r *Room) Positions(number int) iter.Seq2[int, rules.Match] {
	return func(yield func(int, rules.Match) bool) {
		m, err := r.matchNumber(number)
		if err != nil || m.status.Outcome == nil {
			return
		}
		state := r.opening
		for plies := 0; err == nil && yield(plies, state) && plies < len(m.moves); plies++ {
			state, _, err = state.Play(m.moves[plies].By, m.private[plies].text)
		}
	}
}

// Ending returns how many moves one of the room's matches had, and its outcome or nil.
func (r *Room) Ending(number int) (plies int, outcome *rules.Outcome) {
	m, _ := r.matchNumber(number)
	return len(m.moves), m.status.Outcome
}
