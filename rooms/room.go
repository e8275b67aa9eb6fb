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
// A room never changes. Its slices are only ever appended to, so an earlier room stays true and
// can be read by other goroutines while the journal goes on.
type room struct {
	*charter
	changed time.Time
	phase   Phase
	players [2]string // guest ids by seat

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

// charter is the part of a room that no move changes, and which its copies therefore share.
type charter struct {
	code     string
	settings Settings
	game     *rules.Game
	seats    int
	opening  rules.Match // where every match starts
	created  time.Time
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
func (r *room) stateAfter(plies int) (state rules.Match, err error) {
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

func (r *room) seatOf(guest string) rules.Seat { return seatAmong(r.players, guest) }

// freeSeat returns the first seat that is still to be taken, or Nobody.
func (r *room) freeSeat() rules.Seat { return rules.Seat(slices.Index(r.players[:r.seats], "")) }

func (r *room) listing() Listing {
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
