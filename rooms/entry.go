package rooms

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/parlour/parlour/rules"
)

// entry is one fact in a room's journal, stored as JSON. Stored entries must replay for ever:
// add kinds and fields, but never change what one means.
type entry struct {
	Kind entryKind `json:"kind"`
	// At is the wall clock and Up the server's uptime, both in milliseconds.
	At int64 `json:"at"`
	Up int64 `json:"up"`
	// Seat is who did it: a player, chance, or nobody for a timeout or the host.
	Seat rules.Seat `json:"seat"`
	// ID and Sum identify the command that this entry came from, if any.
	ID  string `json:"id,omitempty"`
	Sum string `json:"sum,omitempty"`

	Guest    string         `json:"guest,omitempty"`    // created, joined, botJoined
	Opponent string         `json:"opponent,omitempty"` // created, if both seats were arranged
	Settings *Settings      `json:"settings,omitempty"` // created; joined, if that changed the game
	Move     string         `json:"move,omitempty"`     // moved: the canonical text
	Lag      int64          `json:"lag,omitempty"`      // moved: milliseconds not charged
	Offer    Kind           `json:"offer,omitempty"`    // offered
	Outcome  *rules.Outcome `json:"outcome,omitempty"`  // ended, also again as a correction; moved, if that ended the match
}

var errNewer = errors.New("the entry is from a newer release")

// readEntry refuses a field that it does not know, since that may change what the entry means.
func readEntry(data []byte) (*entry, error) {
	var e entry
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	unknown := strict.Decode(&e)
	switch {
	case unknown == nil:
		return &e, nil
	case json.Unmarshal(data, &e) == nil:
		return nil, fmt.Errorf("%w: %w", errNewer, unknown)
	default:
		return nil, errors.New("the entry is malformed") // the decoder's words could quote a secret
	}
}

type entryKind string

const (
	created     entryKind = "created"
	joined      entryKind = "joined"
	botJoined   entryKind = "bot-joined"
	cancelled   entryKind = "cancelled"
	moved       entryKind = "moved"
	offered     entryKind = "offered"
	declined    entryKind = "declined"
	tookBack    entryKind = "took-back"
	ended       entryKind = "ended"
	rematched   entryKind = "rematched"
	transferred entryKind = "transferred"
)

// The ways in which a room, and not a game's rules, ends a match.
const (
	reasonResigned  = "resigned"
	reasonAgreed    = "agreed"
	reasonTimeout   = "timeout"
	reasonRuled     = "ruled"
	reasonAbandoned = "abandoned"
)

// ReasonCalledOff ends a match that does not count.
const ReasonCalledOff = "called-off"

// moment is all that a decision may know of the world outside the journal.
type moment struct {
	wall   time.Time
	uptime Uptime
	// absent is how long each seat's guest has been gone.
	absent [2]time.Duration
}

func (m moment) entry(kind entryKind, seat rules.Seat) entry {
	return entry{Kind: kind, At: m.wall.UnixMilli(), Up: m.uptime.Milliseconds(), Seat: seat}
}

func (m moment) ending(seat, winner rules.Seat, reason string) entry {
	e := m.entry(ended, seat)
	e.Outcome = &rules.Outcome{Winner: winner, Reason: reason}
	return e
}

func wallTime(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

func (e *entry) wall() time.Time { return wallTime(e.At) }
func (e *entry) uptime() Uptime  { return time.Duration(e.Up) * time.Millisecond }
