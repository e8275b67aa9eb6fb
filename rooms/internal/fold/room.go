// Package fold is a room as a pure function of its journal. It does no I/O, takes no lock and reads
// no clock: the time comes in as a [Moment].
//
// Three kinds of function work on a [Room]. Those named Decide turn a request into an [Entry] or a
// refusal, [Room.Apply] gives the room after an entry, and [Room.Due] says what must happen unasked.
// A match's secrets leave the package only as far as a [View] or a [Transcript] may show them.
package fold

import (
	"slices"
	"strings"
	"time"

	"github.com/parlour/parlour/rules"
)

// Room is the state after some entries. It never changes, and its slices are only ever appended to,
// so other goroutines can read it while the journal goes on.
type Room struct {
	*config
	// Changed is the time of the last entry.
	Changed time.Time
	// Phase is empty until the room has been created.
	Phase Phase
	// Players holds guest ids by seat.
	Players [2]string
	// Transfers counts the times that a player has moved to another device.
	Transfers int

	match   match   // the latest; its number is 0 until one starts
	earlier []match // all before it
	score   Score
	clocks  clocks
	offers  offers
	series  *series
	// transferred marks the seats that have moved to another device since the last rematch.
	transferred rules.Seats
	// rivalDeclined is set if the room was closed by the guest who was challenged.
	rivalDeclined bool

	// step rises with every change to the board. turns holds the step at which each seat's own
	// decision last changed, which is what a command must quote to be fresh.
	step  int
	turns [2]int
}

// config is the part of a room that no move changes, and which its copies therefore share.
type config struct {
	Code     string
	Settings Settings
	game     *rules.Game
	games    rules.Games // all that the room could lead on to
	seats    int
	opening  rules.Match // where every match starts
	created  time.Time
}

// New returns the room of an empty journal.
func New(code string) *Room { return &Room{config: &config{Code: code}, series: noSeries} }

// Exists reports whether the room has been created.
func (r *Room) Exists() bool { return r.game != nil }

// Matches returns how many matches the room has begun.
func (r *Room) Matches() int { return r.match.number }

// SeatOf returns a guest's seat, or [rules.Spectator].
func (r *Room) SeatOf(guest string) rules.Seat { return SeatAmong(r.Players, guest) }

// freeSeat returns the first seat that is still to be taken, or Nobody.
func (r *Room) freeSeat() rules.Seat { return rules.Seat(slices.Index(r.Players[:r.seats], "")) }

// SeatAmong returns a guest's place among players by seat, or [rules.Spectator].
func SeatAmong(players [2]string, guest string) rules.Seat {
	if guest == "" {
		return rules.Spectator
	}
	return rules.Seat(slices.Index(players[:], guest))
}

// Score counts a room's matches. Wins is by present seat.
type Score struct {
	Wins  [2]int `json:"wins"`
	Draws int    `json:"draws"`
}

// match is one match of a room.
type match struct {
	number  int
	players [2]string
	state   rules.Match
	// status is the rules' own, unless the room has ended the match.
	status rules.Status
	// playedOut says that the rules ended the match, and not a resignation, a clock or the host.
	playedOut bool
	// secondLeg says that it completes a pair with the match before, as [View.FirstLegPlies] describes.
	secondLeg bool
	// noShow marks the seats that were waited for, if the match was called off for want of a first move.
	noShow rules.Seats
	// moves is what anyone may read of the moves, and private the rest.
	moves   []Move
	private []privateMove
	// These two are in Unix milliseconds.
	started, ended int64
}

type privateMove struct {
	text       string
	reversible bool
}

// stateAfter replays the first plies moves of the latest match.
func (r *Room) stateAfter(plies int) (state rules.Match, err error) {
	state = r.opening
	for i, move := range r.match.moves[:plies] {
		if state, _, err = state.Play(move.By, r.match.private[i].text); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// botPrefix and a level make a bot's guest id. No guest's id has a colon.
const botPrefix = "bot:"

// BotGuest returns the guest id of the bot of a level.
func BotGuest(level rules.Level) string { return botPrefix + string(level) }

// IsBot reports whether a guest id is a bot's.
func IsBot(guest string) bool { return strings.HasPrefix(guest, botPrefix) }

// IsPerson reports whether a guest id is neither empty nor a bot's.
func IsPerson(guest string) bool { return guest != "" && !IsBot(guest) }

// BotLevel returns the level of a bot's guest id, and "" for any other.
func BotLevel(guest string) rules.Level {
	if !IsBot(guest) {
		return ""
	}
	return rules.Level(guest[len(botPrefix):])
}
