package quizfold

import (
	"math/rand/v2"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
)

// Entry is one fact in a quiz's own journal, stored as JSON. Stored entries must replay for ever:
// add kinds and fields, but never change what one means.
type Entry struct {
	Kind entryKind `json:"kind"`
	// At is the wall clock and Up the server's uptime, both in milliseconds.
	At int64 `json:"at"`
	Up int64 `json:"up"`
	// By, ID and Sum identify the command that this entry came from, if any.
	By  string `json:"by,omitempty"`
	ID  string `json:"id,omitempty"`
	Sum string `json:"sum,omitempty"`

	Guest    string         `json:"guest,omitempty"`    // created: the leader; joined, removed; began: the setter
	Rounds   []plannedRound `json:"rounds,omitempty"`   // created
	Unlisted bool           `json:"unlisted,omitempty"` // created
	Players  []string       `json:"players,omitempty"`  // created
	Removed  []string       `json:"removed,omitempty"`  // created: those who may not join
	Move     string         `json:"move,omitempty"`     // began, set, replaced: the secret; counted: chance's move
	Last     bool           `json:"last,omitempty"`     // closed: no roll follows this one
	Counted  []int          `json:"counted,omitempty"`  // counted
	Grades   *grades        `json:"grades,omitempty"`   // revealed
	Code     string         `json:"code,omitempty"`     // continued
}

type entryKind string

const (
	created   entryKind = "created"
	joined    entryKind = "joined"
	removed   entryKind = "removed"
	locked    entryKind = "locked"
	unlocked  entryKind = "unlocked"
	paused    entryKind = "paused"
	resumed   entryKind = "resumed"
	began     entryKind = "began"
	set       entryKind = "set"
	replaced  entryKind = "replaced"
	opened    entryKind = "opened"
	closed    entryKind = "closed"
	counted   entryKind = "counted"
	revealed  entryKind = "revealed"
	finished  entryKind = "finished"
	cancelled entryKind = "cancelled"
	continued entryKind = "continued"
)

// Uptime returns when the entry was decided.
func (e *Entry) Uptime() fold.Uptime { return time.Duration(e.Up) * time.Millisecond }

// EndsGuessing reports whether the entry closes a step.
func (e *Entry) EndsGuessing() bool { return e.Kind == closed }

// IsJoin reports whether the entry only adds a player.
func (e *Entry) IsJoin() bool { return e.Kind == joined }

// Moment is all that a decision may know of the world outside the quiz's own journal.
type Moment struct {
	Wall   time.Time
	Uptime fold.Uptime
	// Stopped says that the uptime stands still.
	Stopped bool
	// Here reports whether a guest is connected. LeaderGone says that the leader has not been for a while.
	Here       func(guest string) bool
	LeaderGone bool
	// WasHere reports whether a guest was connected so lately that they may be on their way back.
	WasHere func(guest string) bool
	// Attempt returns a guesser's attempt in a quiz, from their journal as far as it has been read.
	Attempt func(q *Quiz, player int) *Attempt
	// Secrets and Banned are the host's lists by game, and the guests whom the host has removed.
	Secrets map[string][]string
	Banned  []string
	Rand    *rand.Rand
}

func (m Moment) entry(kind entryKind) *Entry {
	return &Entry{Kind: kind, At: m.Wall.UnixMilli(), Up: m.Uptime.Milliseconds()}
}

func (m Moment) entryAbout(kind entryKind, guest string) *Entry {
	e := m.entry(kind)
	e.Guest = guest
	return e
}
