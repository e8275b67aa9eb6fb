package party

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party/internal/pairing"
	"github.com/parlour/parlour/rules"
)

// maxMisses is how many no-shows in a row withdraw a player.
const maxMisses = 2

// latestRevision is of the rules by which standings are derived. A tournament keeps the revision that
// it was created with. Revision 1 counts a Swiss's unplayed rounds, and gives a missed final to nobody.
const latestRevision = 1

type kind string

const (
	created   kind = "created"
	entered   kind = "entered"
	withdrew  kind = "withdrew"
	returned  kind = "returned"
	started   kind = "started"
	paired    kind = "paired"
	replayed  kind = "replayed"
	matched   kind = "matched"
	timed     kind = "timed"
	readied   kind = "readied"
	seated    kind = "seated"
	ended     kind = "ended"
	finished  kind = "finished"
	cancelled kind = "cancelled"
)

// entry is a line of the journal. It holds what was decided, so that a release which would pair
// otherwise still replays it.
type entry struct {
	Kind       kind      `json:"kind"`
	Tournament string    `json:"tournament"`
	At         time.Time `json:"at"`

	Plan        *Plan          `json:"plan,omitempty"`
	Guest       string         `json:"guest,omitempty"`
	Seeds       []string       `json:"seeds,omitempty"`
	Pairs       []pairing.Pair `json:"pairs,omitempty"`
	Table       int            `json:"table,omitempty"`
	Code        string         `json:"code,omitempty"`
	Outcome     *rules.Outcome `json:"outcome,omitempty"`
	RoomOutcome *rules.Outcome `json:"heard,omitempty"`
	// Absent holds the no-shows whom a round was paired without.
	Absent   []int `json:"absent,omitempty"`
	Revision int   `json:"revision,omitempty"`
	// Elapsed is how long an arena has run, and Games numbers the game of each of its Pairs from 1.
	Elapsed time.Duration `json:"elapsed,omitempty"`
	Games   []int         `json:"games,omitempty"`
}

var errMalformed = errors.New("the entry is malformed")

func (t *tournament) apply(e entry) error {
	t.digested = nil
	switch e.Kind {
	case entered:
		t.enter(e.Guest)
	case withdrew:
		return t.withdraw(t.indexOf(e.Guest))
	case returned:
		return t.setAbsent(false, t.indexOf(e.Guest))
	case started:
		t.start(e)
	case matched, timed:
		return t.applyInArena(e)
	case paired:
		t.rounds = append(t.rounds, round{began: e.At})
		return errors.Join(t.setAbsent(true, e.Absent...), t.addTables(e))
	case replayed:
		return t.addTables(e)
	case readied, seated, ended:
		return t.applyAtTable(e)
	case finished:
		t.phase, t.ended = Finished, e.At
	case cancelled:
		t.phase = Cancelled
		for _, table := range t.current() {
			if table.calling() {
				table.result = calledOff()
			}
		}
	default:
		return fmt.Errorf("an entry of kind %q is from a newer release", e.Kind)
	}
	return nil
}

func calledOff() *rules.Outcome {
	return &rules.Outcome{Winner: rules.Nobody, Reason: rooms.ReasonCalledOff}
}

func (t *tournament) start(e entry) {
	seeded := make([]entrant, len(e.Seeds))
	for i, guest := range e.Seeds {
		seeded[i].guest = guest
		if player := t.indexOf(guest); player != nobody {
			seeded[i].attended = t.entrants[player].attended
		}
	}
	if t.phase, t.starters, t.entrants = Running, len(seeded), seeded; t.isArena() {
		t.rounds = []round{{began: e.At}}
	}
}

func (t *tournament) enter(guest string) {
	if player := t.indexOf(guest); player != nobody {
		t.entrants[player] = entrant{guest: guest, tables: t.entrants[player].tables, freeSince: t.arena.elapsed}
		return
	}
	newcomer := len(t.entrants)
	t.entrants = append(t.entrants, entrant{guest: guest, freeSince: t.arena.elapsed})
	if t.phase != Running || t.plan.Format != Knockout {
		return
	}
	bye := pairing.Pair{1<<t.lastRound() - 1 - newcomer, nobody}
	for _, table := range t.current() {
		if table.seats == bye {
			table.seats[1], table.result = newcomer, nil
		}
	}
}

func (t *tournament) withdraw(player int) error {
	switch {
	case player == nobody:
		return errMalformed
	case t.phase == Entering:
		t.entrants = slices.Delete(t.entrants, player, player+1)
	default:
		e := &t.entrants[player]
		e.withdrawn, e.absent, e.dropped = true, false, false
	}
	return nil
}

func (t *tournament) addTables(e entry) error {
	for _, pair := range e.Pairs {
		low, high := min(pair[0], pair[1]), max(pair[0], pair[1])
		if len(t.rounds) == 0 || low < botIndex || high < 0 || high >= len(t.entrants) {
			return errMalformed
		}
		added := &table{
			number: len(t.tables) + 1, round: len(t.rounds), game: len(t.rounds), seats: pair, replay: e.Kind == replayed,
			ready: [2]bool{pair[0] == botIndex, pair[1] == botIndex},
		}
		if pair[1] == nobody {
			added.result = &rules.Outcome{Winner: 0, Reason: ReasonBye}
		}
		t.tables = append(t.tables, added)
		t.rounds[added.round-1].tables = append(t.rounds[added.round-1].tables, added)
	}
	return nil
}

func (t *tournament) applyAtTable(e entry) error {
	if e.Table < 1 || e.Table > len(t.tables) {
		return errMalformed
	}
	table := t.tables[e.Table-1]
	switch seat := slices.Index(table.seats[:], t.indexOf(e.Guest)); {
	case e.Kind == readied && seat >= 0:
		table.ready[seat] = true
	case e.Kind == seated:
		table.code = e.Code
	case e.Kind == ended && e.Outcome != nil:
		first := table.result == nil
		if first && e.RoomOutcome != nil {
			table.reading = readingTime
		}
		if t.isArena() {
			table.reading = min(table.reading, arenaReadingTime)
		}
		if t.setResult(table, e.Outcome); e.RoomOutcome != nil {
			table.roomOutcome = e.RoomOutcome
		}
		t.countMisses(table, first)
	default:
		return errMalformed
	}
	return nil
}
