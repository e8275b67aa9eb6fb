package party

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party/internal/pairing"
	"github.com/parlour/parlour/rules"
)

// A seat holds the index of an entrant, or one of these.
const (
	nobody   = pairing.Nobody
	botIndex = -2
)

// tournament is the fold of one tournament's entries.
type tournament struct {
	id             string
	plan           Plan
	revision       int
	phase          Phase
	created, ended time.Time
	// entrants is in the order of seeding from the start on, so that an index is a seed.
	entrants []entrant
	starters int
	rounds   []round
	tables   []*table
	arena    arena
	// digested is nil until it is asked for, and again after each entry.
	digested *digest
}

type entrant struct {
	guest     string
	withdrawn bool
	// absent marks a no-show who is withdrawn only until they open a page.
	absent bool
	// misses counts the no-shows in a row, and dropped marks a withdrawal that they brought.
	misses  int
	dropped bool
	// finished is the tables that they have had since they last entered, in order.
	finished []*table

	// These are for an arena: all their tables, its time when they were last freed, and their last request.
	tables    []*table
	freeSince time.Duration
	attended  time.Time
}

type round struct {
	began  time.Time
	tables []*table
}

type table struct {
	number, round int
	// game counts through the plan's games from 1.
	game   int
	seats  pairing.Pair
	replay bool
	// dropped marks a replay that a correction has taken out of its round.
	dropped bool
	ready   [2]bool
	// code is journalled before its room is opened.
	code   string
	result *rules.Outcome
	// roomOutcome is the room's outcome as it was last taken into account.
	roomOutcome *rules.Outcome

	// The rest is not journalled.
	waited time.Duration
	// reading is what is left of the players' time to read their result.
	reading time.Duration
	room    roomLink
	// earned is what an arena's standings gave each seat, when they were last worked out.
	earned [2]float64
}

func (t *table) calling() bool { return t.result == nil && t.code == "" }

func (t *table) beingRead() bool { return t.reading > 0 }

// betweenEntrants reports whether two entrants sit at the table.
func (t *table) betweenEntrants() bool { return min(t.seats[0], t.seats[1]) >= 0 }

// current returns the tables of the latest round, or those of an arena that are open.
func (t *tournament) current() []*table {
	if len(t.rounds) == 0 || t.isArena() {
		return t.arena.open
	}
	return t.rounds[len(t.rounds)-1].tables
}

func (t *tournament) over() bool { return t.phase == Finished || t.phase == Cancelled }

// indexOf returns nobody for a guest who has not entered.
func (t *tournament) indexOf(guest string) int {
	return slices.IndexFunc(t.entrants, func(e entrant) bool { return e.guest == guest })
}

func (t *tournament) guestOf(player int) string {
	switch player {
	case nobody:
		return ""
	case botIndex:
		return rooms.BotGuest(t.plan.Bot)
	default:
		return t.entrants[player].guest
	}
}

func (t *tournament) withdrawn(player int) bool { return player >= 0 && t.entrants[player].withdrawn }

func (t *tournament) present() (count int) {
	for _, e := range t.entrants {
		if !e.withdrawn {
			count++
		}
	}
	return count
}

// history counts a match against the bot as a bye.
func (t *tournament) history() pairing.History {
	history := pairing.NewHistory(len(t.entrants))
	for _, table := range t.tables {
		if table.betweenEntrants() {
			history.Add(table.seats, table.code != "")
		} else {
			history.Add(pairing.Pair{max(table.seats[0], table.seats[1]), nobody}, false)
		}
	}
	return history
}

func (t *tournament) lastRound() int {
	field := t.starters
	if t.phase == Entering {
		field = max(2, len(t.entrants))
	}
	switch {
	case t.phase == Finished:
		return len(t.rounds)
	case t.isArena():
		return 1
	case t.plan.Format == Knockout:
		return pairing.KnockoutLength(field)
	case t.plan.Format == Swiss && t.plan.Rounds > 0:
		return t.plan.Rounds
	case t.plan.Format == Swiss:
		return pairing.SwissLength(field)
	case len(t.entrants) > field:
		return len(t.rounds) + len(pairing.RoundRobin(t.history(), len(t.rounds)))
	default:
		return pairing.RoundRobinLength(field)
	}
}

// admit refuses a newcomer for whom there is no place.
func (t *tournament) admit() error {
	var inTime bool
	switch round := len(t.rounds); t.plan.Format {
	case Knockout:
		inTime = round == 1 && len(t.entrants) < 1<<t.lastRound()
	case Swiss:
		inTime = round < t.lastRound()
	case Arena:
		inTime = t.arena.stored < t.length()
	case RoundRobin:
		inTime = round <= (pairing.RoundRobinLength(t.starters)+1)/2
	}
	switch {
	case t.over():
		return rules.Refuse("tournament-over")
	case len(t.entrants) >= MaxPlayers:
		return rules.Refuse("tournament-full")
	case t.phase == Running && !inTime:
		return rules.Refuse("tournament-late")
	default:
		return nil
	}
}
