package party

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party/internal/pairing"
	"github.com/parlour/parlour/rules"
)

// An arena is one round, whose tables open whenever two players are free. They need no ready check.

const (
	// timeStep is how often an arena's time is journalled, and so the most that a crash gives back.
	timeStep = 10 * time.Second
	// attendLease is how long a request counts as presence, for a program that has no socket.
	attendLease = 15 * time.Second
	// hotStreak is how many wins in a row double a player's points.
	hotStreak = 2
	// recentTables is how many of an arena's tables that are done [Party.Current] has.
	recentTables = 12
)

// arena is the part of a tournament that only this format has.
type arena struct {
	// open holds the tables that are playing or being read.
	open []*table
	// stored is the time that has passed by the journal, and elapsed adds this node's ticks since.
	stored, elapsed time.Duration
}

// Attend counts a guest as present in an arena for a few seconds, though they have no page open.
func (p *Party) Attend(id, guest string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t, err := find(p.tournaments, id); err == nil {
		t.attend(guest)
	}
}

func (t *tournament) attend(guest string) {
	if player := t.indexOf(guest); player != nobody {
		t.entrants[player].attended = time.Now()
	}
}

func (t *tournament) isArena() bool { return t.plan.Format == Arena }

func (t *tournament) length() time.Duration { return time.Duration(t.plan.Minutes) * time.Minute }

// tickArena reports whether a table has closed.
func (t *tournament) tickArena() bool {
	t.arena.elapsed = min(t.arena.elapsed+tick, t.length())
	return t.closeTables()
}

// closeTables frees the players who have read their result, and reports whether there were any.
func (t *tournament) closeTables() bool {
	before := len(t.arena.open)
	t.arena.open = slices.DeleteFunc(slices.Clone(t.arena.open), func(table *table) bool {
		done := table.result != nil && !table.beingRead()
		if done {
			t.entrants[table.seats[0]].freeSince, t.entrants[table.seats[1]].freeSince = t.arena.elapsed, t.arena.elapsed
		}
		return done
	})
	return len(t.arena.open) < before
}

func (t *tournament) applyInArena(e entry) error {
	t.arena.stored = max(t.arena.stored, e.Elapsed)
	t.arena.elapsed = max(t.arena.elapsed, e.Elapsed)
	if len(e.Games) != len(e.Pairs) || slices.ContainsFunc(e.Pairs, func(p pairing.Pair) bool { return min(p[0], p[1]) < 0 }) {
		return errMalformed
	}
	// Whoever is paired has read their last result, on this node or on another.
	for _, earlier := range t.arena.open {
		if slices.ContainsFunc(e.Pairs, func(p pairing.Pair) bool { return earlier.seats.Has(p[0]) || earlier.seats.Has(p[1]) }) {
			earlier.reading = 0
		}
	}
	t.closeTables()
	if err := t.addTables(e); err != nil {
		return err
	}
	for i, table := range t.tables[len(t.tables)-len(e.Pairs):] {
		table.game, table.ready = max(1, e.Games[i]), [2]bool{true, true}
		t.arena.open = append(t.arena.open, table)
		for _, player := range table.seats {
			t.entrants[player].tables = append(t.entrants[player].tables, table)
		}
	}
	return nil
}

func (t *tournament) dueInArena(isHere presence) (entry, bool) {
	playing := slices.ContainsFunc(t.arena.open, func(table *table) bool { return table.result == nil })
	switch a := t.arena; {
	case a.stored >= t.length():
		return entry{Kind: finished}, !playing
	case a.elapsed >= min(a.stored+timeStep, t.length()):
		return entry{Kind: timed, Elapsed: a.elapsed}, true
	}
	pairs := pairing.Arena(t.waiters(isHere), len(t.arena.open) > 0)
	if len(pairs) == 0 {
		return entry{}, false
	}
	e, history := entry{Kind: matched, Elapsed: t.arena.elapsed}, t.history()
	for _, pair := range pairs {
		e.Pairs, e.Games = append(e.Pairs, history.Seat(pair[0], pair[1])), append(e.Games, t.gameFor(pair))
	}
	return e, true
}

// waiters returns those who are free and present, in the order of the standings.
func (t *tournament) waiters(isHere presence) (free []pairing.Waiter) {
	for place, line := range t.digest().standings {
		e := t.entrants[line.player]
		w := pairing.Waiter{Player: line.player, Place: place, Last: nobody, Waited: t.arena.elapsed - e.freeSince}
		busy := false
		for _, table := range slices.Backward(e.tables) {
			opponent := table.seats[0] + table.seats[1] - line.player
			if w.Repeats > 0 && opponent != w.Last {
				break
			}
			w.Last, w.Repeats, busy = opponent, w.Repeats+1, busy || table.result == nil || table.beingRead()
		}
		if !busy && !e.withdrawn && (isHere == nil || time.Since(e.attended) < attendLease || isHere(e.guest)) {
			free = append(free, w)
		}
	}
	return free
}

// gameFor returns the number of the plan's game that a pair have had least lately.
func (t *tournament) gameFor(pair pairing.Pair) int {
	latest := make([]int, len(t.plan.Games))
	for _, player := range pair {
		for _, table := range t.entrants[player].tables {
			i := (table.game - 1) % len(latest)
			latest[i] = max(latest[i], table.number)
		}
	}
	return 1 + slices.Index(latest, slices.Min(latest))
}

// scoreArena replaces the points by the arena's, and notes at each table what it gave.
func (t *tournament) scoreArena(lines []line) {
	for player := range lines {
		lines[player].Points = 0
	}
	for _, table := range t.tables {
		if table.result == nil || table.result.Reason == rooms.ReasonCalledOff {
			table.earned = [2]float64{}
			continue
		}
		for seat, won := range points(*table.result) {
			line := &lines[table.seats[seat]]
			if table.earned[seat] = 2 * won; line.Streak >= hotStreak {
				table.earned[seat] *= 2
			}
			if line.Points, line.Streak = line.Points+table.earned[seat], line.Streak+1; table.result.Winner != rules.Seat(seat) {
				line.Streak = 0
			}
		}
	}
}

// latestTables returns an arena's tables that are open, and the last few others, in order.
func (t *tournament) latestTables() []*table {
	tables := slices.Clone(t.arena.open)
	for _, table := range slices.Backward(t.tables) {
		if len(tables) == len(t.arena.open)+recentTables {
			break
		}
		if !slices.Contains(t.arena.open, table) {
			tables = append(tables, table)
		}
	}
	slices.SortFunc(tables, func(a, b *table) int { return cmp.Compare(a.number, b.number) })
	return tables
}
