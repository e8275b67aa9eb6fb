package rules

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// Seat names who moves or who looks. The players sit in seats 0 and 1.
type Seat int8

const (
	// Nobody wins a drawn match.
	Nobody Seat = -1
	// Spectator sits in no seat, and sees only what both players know.
	Spectator = Nobody
	// Chance rolls and deals. No client can play it.
	Chance Seat = 2
	// Hindsight sees every secret and never moves. It is for matches that have ended, also by
	// resignation or on time, which the rules do not hear of.
	Hindsight Seat = 3
)

// IsPlayer reports whether s is seat 0 or 1.
func (s Seat) IsPlayer() bool { return s == 0 || s == 1 }

// Other returns a player's opponent.
func (s Seat) Other() Seat { return 1 - s }

func (s Seat) String() string {
	switch s {
	case Spectator:
		return "spectator"
	case Chance:
		return "chance"
	case Hindsight:
		return "hindsight"
	default:
		return strconv.Itoa(int(s))
	}
}

// MarshalJSON writes 0, 1, "chance", or null for anyone else.
func (s Seat) MarshalJSON() ([]byte, error) {
	switch {
	case s.IsPlayer():
		return []byte{'0' + byte(s)}, nil
	case s == Chance:
		return []byte(`"chance"`), nil
	default:
		return []byte("null"), nil
	}
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Seat) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case "0":
		*s = 0
	case "1":
		*s = 1
	case `"chance"`:
		*s = Chance
	case "null":
		*s = Nobody
	default:
		return fmt.Errorf("%.20s is not a seat", text)
	}
	return nil
}

// Seats is a set of players' seats. In JSON it is a list such as [0,1].
type Seats [2]bool

// Has reports whether seat is in the set.
func (s Seats) Has(seat Seat) bool { return seat.IsPlayer() && s[seat] }

// List returns the seats in order, and never nil.
func (s Seats) List() []Seat {
	list := make([]Seat, 0, len(s))
	for seat := range Seat(len(s)) {
		if s[seat] {
			list = append(list, seat)
		}
	}
	return list
}

// MarshalJSON writes the set as a list.
func (s Seats) MarshalJSON() ([]byte, error) {
	switch s {
	case Seats{true, true}:
		return []byte("[0,1]"), nil
	case Seats{true, false}:
		return []byte("[0]"), nil
	case Seats{false, true}:
		return []byte("[1]"), nil
	default:
		return []byte("[]"), nil
	}
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Seats) UnmarshalJSON(text []byte) error {
	var list []Seat
	if err := json.Unmarshal(text, &list); err != nil {
		return err
	}
	var set Seats
	for _, seat := range list {
		if !seat.IsPlayer() {
			return fmt.Errorf("%v is not a player's seat", seat)
		}
		set[seat] = true
	}
	*s = set
	return nil
}
