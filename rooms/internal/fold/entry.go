package fold

import (
	"errors"
	"time"

	"github.com/parlour/parlour/rules"
)

// Entry is one fact in a room's journal, stored as JSON. Stored entries must replay for ever:
// add kinds and fields, but never change what one means.
type Entry struct {
	Kind entryKind `json:"kind"`
	// At is the wall clock and Up the server's uptime, both in milliseconds.
	At int64 `json:"at"`
	Up int64 `json:"up"`
	// Seat is who did it: a player, chance, or nobody for a timeout or the host.
	Seat rules.Seat `json:"seat"`
	// ID and Sum identify the command that this entry came from, if any.
	ID  string `json:"id,omitempty"`
	Sum string `json:"sum,omitempty"`

	Guest    string         `json:"guest,omitempty"`    // created, joined, botJoined, queued, unqueued; cancelled, if the rival declined
	Opponent string         `json:"opponent,omitempty"` // created, if both seats were arranged
	Settings *Settings      `json:"settings,omitempty"` // created; joined, if that changed the game
	Move     string         `json:"move,omitempty"`     // moved: the canonical text
	Lag      int64          `json:"lag,omitempty"`      // moved: milliseconds not charged
	Offer    Kind           `json:"offer,omitempty"`    // offered
	Outcome  *rules.Outcome `json:"outcome,omitempty"`  // ended, also again as a correction; moved, if that ended the match

	KeepSeats bool `json:"keepSeats,omitempty"` // rematched

	Game   string  `json:"game,omitempty"`   // offered, if that is another game
	Sequel *Sequel `json:"sequel,omitempty"` // continued, also again with another code
	Series *Series `json:"series,omitempty"` // created, if the room is a sequel
}

// ErrNewer marks an entry that only a later release can replay.
var ErrNewer = errors.New("the entry is from a newer release")

// Unreadable returns what a guest is told of a replay's error.
func Unreadable(cause error) *rules.Refusal {
	if errors.Is(cause, ErrNewer) {
		return rules.Refuse("room-newer")
	}
	return rules.Refuse("room-damaged")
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
	queued      entryKind = "queued"
	unqueued    entryKind = "unqueued"
	held        entryKind = "held"
	continued   entryKind = "continued"
	movedOn     entryKind = "moved-on"
)

// The ways in which a room, and not a game's rules, ends a match.
const (
	reasonResigned  = "resigned"
	reasonAgreed    = "agreed"
	reasonTimeout   = "timeout"
	reasonAbandoned = "abandoned"
	// ReasonRuled is the host's decision.
	ReasonRuled = "ruled"
	// ReasonCalledOff ends a match that does not count.
	ReasonCalledOff = "called-off"
)

// Uptime returns when the entry was decided.
func (e *Entry) Uptime() Uptime { return time.Duration(e.Up) * time.Millisecond }

// IsTransfer reports whether the entry moves its seat's guest to another device.
func (e *Entry) IsTransfer() bool { return e.Kind == transferred }

// Uptime is how long the server has run, over all its starts.
type Uptime = time.Duration

// Moment is all that a decision or a view may know of the world outside the journal.
type Moment struct {
	Wall   time.Time
	Uptime Uptime
	// Stopped says that the uptime stands still.
	Stopped bool
	// Gone marks the seats whose guests have no connection, and Absent is for how long.
	Gone   rules.Seats
	Absent [2]time.Duration
	// Queued marks those in the queue who are connected.
	Queued QueueSet
}

func (m Moment) entry(kind entryKind, seat rules.Seat) *Entry {
	return &Entry{Kind: kind, At: m.Wall.UnixMilli(), Up: m.Uptime.Milliseconds(), Seat: seat}
}

func (m Moment) ending(seat, winner rules.Seat, reason string) *Entry {
	e := m.entry(ended, seat)
	e.Outcome = &rules.Outcome{Winner: winner, Reason: reason}
	return e
}

func wallTime(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }
