package party

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// viewBuilder turns a tournament into a view.
type viewBuilder struct {
	*tournament
	names func(id string) Player
}

func (b viewBuilder) player(index int) Player { return b.names(b.guestOf(index)) }

func (b viewBuilder) players(pair [2]int) [2]Player {
	return [2]Player{b.player(pair[0]), b.player(pair[1])}
}

func (b viewBuilder) view(rounds int, paused bool) View {
	view := View{
		Summary: b.summary(), Paused: paused, Admits: b.admit() == nil, TieBreaks: b.plan.Format.tieBreaks(),
		Rounds: []Round{}, Standings: []Standing{}, Next: []Table{},
	}
	for i := max(0, len(b.rounds)-rounds); i < len(b.rounds); i++ {
		tables := b.rounds[i].tables
		if b.isArena() && rounds == 1 {
			tables = b.latestTables()
		}
		view.Rounds = append(view.Rounds, Round{Number: i + 1, Game: b.plan.game(i + 1), Tables: b.showTables(tables)})
	}
	for _, line := range b.digest().standings {
		line.Player = b.player(line.player)
		view.Standings = append(view.Standings, line.Standing)
		if b.phase == Finished && line.Rank <= 3 && (line.Points > 0 || !b.isArena()) {
			view.Podium = append(view.Podium, line.Standing)
		}
	}
	for _, ties := range b.bracket() {
		view.Bracket = append(view.Bracket, b.showTies(ties))
	}
	if b.phase == Running {
		view.Next, view.Remaining = b.next(), b.remaining(time.Now())
	}
	return view
}

func (b viewBuilder) showTables(tables []*table) []Table {
	shown := make([]Table, len(tables))
	for i, t := range tables {
		s := Table{
			Number: t.number, Round: t.round, Game: b.plan.game(t.game).Name,
			Players: b.players(t.seats), Ready: t.ready, Result: t.result, Replay: t.replay,
		}
		switch {
		case t.result != nil:
			s.State = Done
		case t.opened():
			s.State = Playing
		default:
			s.State, s.ReadyIn = Calling, max(0, b.plan.Countdown-t.waited)
		}
		if t.opened() {
			s.Code = t.code
		}
		switch {
		case b.isArena():
			b.digest()
			s.Points = t.earned
		case b.counts(t):
			s.Points = points(*t.result)
		}
		shown[i] = s
	}
	return shown
}

func (b viewBuilder) showTies(ties []tie) []Tie {
	shown := make([]Tie, len(ties))
	for i, t := range ties {
		shown[i] = Tie{
			Players: b.players(t.players), Seeds: [2]int{t.players[0] + 1, t.players[1] + 1},
			Winner: rules.Nobody, Tables: b.showTables(t.tables),
		}
		if winner, bySeed := t.winner(); winner != nobody {
			shown[i].Winner, shown[i].BySeed = rules.Seat(slices.Index(t.players[:], winner)), bySeed
		}
	}
	return shown
}

func (b viewBuilder) next() []Table {
	next := slices.DeleteFunc(b.showTables(b.current()), func(t Table) bool { return t.State != Calling })
	round := len(b.rounds) + 1
	for _, pair := range b.digest().upcoming {
		if pair[1] != nobody && !slices.ContainsFunc(pair[:], b.withdrawn) {
			next = append(next, Table{Round: round, Game: b.plan.game(round).Name, State: Upcoming, Players: b.players(pair)})
		}
	}
	return next
}

// remaining expects each round to take as long as the median one so far, which a break does not skew.
func (t *tournament) remaining(now time.Time) time.Duration {
	if t.isArena() {
		return t.length() - t.arena.elapsed
	}
	// Until a round has ended: a match of twenty moves each, in which half the time allowed is used.
	const moves = 20
	clock := t.plan.Clock
	usual := clock.Bank + moves*clock.Increment
	if clock.PerMove {
		usual = moves * clock.Bank
	}
	var lengths []time.Duration
	var spent time.Duration
	for i, round := range t.rounds {
		if spent = max(0, now.Sub(round.began)); i > 0 {
			lengths = append(lengths, round.began.Sub(t.rounds[i-1].began))
		}
	}
	if slices.Sort(lengths); len(lengths) > 0 {
		usual = max(time.Minute, lengths[len(lengths)/2])
	}
	return max(usual-spent, usual/10) + usual*time.Duration(t.digest().lastRound-len(t.rounds))
}
