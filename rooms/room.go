package rooms

import (
	"slices"
	"strings"
	"time"

	"github.com/parlour/parlour/rules"
)

// room is the fold of a journal. Three pure functions work on it: decide turns a command into an
// entry or a refusal, apply gives the room after an entry, and due says what must happen unasked.
//
// A room is a value. Its slices are only ever appended to, so an earlier copy stays true and can
// be read by other goroutines while the journal goes on.
type room struct {
	code     string
	settings Settings
	game     *rules.Game
	created  time.Time
	changed  time.Time
	phase    Phase
	players  [2]string // guest ids by seat

	match   match   // the latest; its number is 0 until one starts
	earlier []match // all before it
	score   Score
	clocks  clocks
	offers  offers
	// transferred marks the seats that have moved to another device since the last rematch, and
	// transfers counts every such move.
	transferred rules.Seats
	transfers   int

	// step rises with every change to the board. turns holds the step at which each seat's own
	// decision last changed, which is what a command must quote to be fresh.
	step  int
	turns [2]int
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
	first   rules.Match
	state   rules.Match
	moves   []move
	outcome *rules.Outcome
	started time.Time
	ended   time.Time
}

type move struct {
	by rules.Seat
	at int64 // Unix milliseconds
	rules.Played
}

// status is the rules' status, unless the room has ended the match or has none yet.
func (m match) status() rules.Status {
	if m.outcome != nil || m.state == nil {
		return rules.Status{Outcome: m.outcome}
	}
	return m.state.Status()
}

// stateAfter replays the first plies moves.
func (m match) stateAfter(plies int) (state rules.Match, err error) {
	if plies == len(m.moves) {
		return m.state, nil
	}
	state = m.first
	for _, move := range m.moves[:plies] {
		if state, _, err = state.Play(move.by, move.Move); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// botPrefix and a level make a bot's guest id. No guest's id has a colon.
const botPrefix = "bot:"

func botLevel(guest string) (rules.Level, bool) {
	level, isBot := strings.CutPrefix(guest, botPrefix)
	if !isBot {
		return "", false
	}
	return rules.Level(level), true
}

func seatAmong(players [2]string, guest string) rules.Seat {
	if guest == "" {
		return rules.Spectator
	}
	return rules.Seat(slices.Index(players[:], guest))
}

func (r room) seatOf(guest string) rules.Seat { return seatAmong(r.players, guest) }

func (r room) seats() int { return r.game.Players(r.settings.Options) }

// freeSeat returns the first seat that is still to be taken, or Nobody.
func (r room) freeSeat() rules.Seat { return rules.Seat(slices.Index(r.players[:r.seats()], "")) }

func (r room) listing() Listing {
	listing := Listing{
		Code: r.code, Game: r.settings.Game, Options: r.settings.Options, Clock: r.settings.Clock.String(),
		Phase: r.phase, Listed: r.settings.Listed, Pairing: r.settings.Pairing, Players: r.players,
		Matches: len(r.earlier), Created: r.created, Changed: r.changed, Due: r.due().wake(), Result: r.result(),
	}
	if listing.Result != nil {
		listing.Matches++
	}
	return listing
}
