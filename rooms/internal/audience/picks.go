package audience

import (
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// maxPicks is how often a spectator may predict or guess in one match.
const maxPicks = 30

// entry is a line of an audience's journal: the picks that were stored together.
type entry struct {
	Picks []pick `json:"picks"`
}

// pick is a prediction or a sealed guess, as it is stored.
type pick struct {
	Kind  fold.Kind `json:"kind"`
	Guest string    `json:"guest"`
	Match int       `json:"match"`
	// Plies counts the moves that had been made.
	Plies int `json:"plies"`
	// Seat is the winner, or the setter of the secret.
	Seat rules.Seat `json:"seat"`
	Text string     `json:"text,omitempty"`
	// Late marks a prediction of a result that the board had given away. Moves may be taken back, so it is stored.
	Late bool `json:"late,omitempty"`
	// ID and Sum identify the command.
	ID  string `json:"id"`
	Sum string `json:"sum"`
}

// matchPicks is all the picks of one match.
type matchPicks struct {
	byGuest map[string][]pick
	split   [2]int
	sealed  int
	// verdict is nil until it is asked for, and again after each pick.
	verdict *verdict
}

func (m *matchPicks) add(p pick) {
	before := standingOf(m.byGuest[p.Guest])
	m.byGuest[p.Guest], m.verdict = append(m.byGuest[p.Guest], p), nil
	switch {
	case p.Kind == fold.Predict:
		if m.split[p.Seat]++; before.prediction != nil {
			m.split[before.prediction.Seat]--
		}
	case before.sealed[p.Seat] == nil:
		m.sealed++
	}
}

// standing is the picks of one spectator that no later one has replaced.
type standing struct {
	prediction *pick
	sealed     [2]*pick
}

// standingOf lets a pick that is repeated keep its first time.
func standingOf(picks []pick) (s standing) {
	for i := range picks {
		p, place := &picks[i], &s.prediction
		if p.Kind == fold.SealedGuess {
			place = &s.sealed[p.Seat]
		}
		if *place == nil || (*place).Seat != p.Seat || (*place).Text != p.Text {
			*place = p
		}
	}
	return s
}

// decide returns the pick that a command leads to, or nil if it is one of the guest's earlier ones.
func decide(room *fold.Room, earlier []pick, guest string, c fold.Command) (*pick, error) {
	sum := fold.Sum(c)
	switch i := slices.IndexFunc(earlier, func(p pick) bool { return p.ID == c.ID }); {
	case i >= 0 && earlier[i].Sum != sum:
		return nil, rules.Refuse("id-reused")
	case i >= 0:
		return nil, nil
	}
	seat, text, err := room.DecidePick(guest, c)
	if err != nil {
		return nil, err
	}
	if len(earlier) >= maxPicks {
		return nil, rules.Refuse("too-many-picks", "n", maxPicks)
	}
	return &pick{Kind: c.Kind, Guest: guest, Match: c.Match, Plies: room.Plies(), Seat: seat, Text: text, ID: c.ID, Sum: sum}, nil
}
