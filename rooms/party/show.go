package party

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// List returns every tournament, newest first.
func (p *Party) List() []Summary {
	p.mu.Lock()
	defer p.mu.Unlock()
	list := make([]Summary, 0, len(p.tournaments))
	for _, t := range slices.Backward(p.tournaments) {
		list = append(list, t.summary())
	}
	return list
}

// View returns a tournament as it is now.
func (p *Party) View(ctx context.Context, id string) (View, error) {
	// Names come from the store, which is no work to hold the lock for.
	names := p.names(ctx)
	for _, e := range p.entrantsOf(id) {
		names(e.guest)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	t, err := find(p.tournaments, id)
	if err != nil {
		return View{}, err
	}
	return portrait{t, names}.view(p.hub.House().Paused), nil
}

func (p *Party) entrantsOf(id string) []entrant {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Another node may just have answered a command. If reading fails, what is known will do.
	if p.hub.Ready() == nil {
		_ = p.catchUp()
	}
	if t, err := find(p.tournaments, id); err == nil {
		return slices.Clone(t.entrants)
	}
	return nil
}

// Call returns the most pressing thing that a tournament which is not over asks of a guest.
func (p *Party) Call(ctx context.Context, guest string) Call {
	byUrgency := []Duty{GetReady, Play, AwaitOpponent, SitOut, AwaitRound, AwaitStart, Away, Rest, NotEntered}
	pressing := Call{Seat: rules.Spectator}
	p.mu.Lock()
	for _, t := range p.tournaments {
		if t.over() || t.indexOf(guest) == nobody {
			continue
		}
		call := portrait{t, func(id string) Player { return Player{ID: id} }}.view(false).Call(guest)
		if slices.Index(byUrgency, call.Duty) < slices.Index(byUrgency, pressing.Duty) {
			pressing = call
		}
	}
	p.mu.Unlock()
	if table, names := pressing.Table, p.names(ctx); table != nil {
		table.Players = [2]Player{names(table.Players[0].ID), names(table.Players[1].ID)}
	}
	return pressing
}

// Called returns the guests at the tables whose countdown is running, ready or not.
func (p *Party) Called() (guests []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range p.tournaments {
		for _, table := range t.current() {
			if table.calling() {
				guests = append(guests, t.guestOf(table.seats[0]), t.guestOf(table.seats[1]))
			}
		}
	}
	return guests
}

// names returns a function that looks each guest up once.
func (p *Party) names(ctx context.Context) func(id string) Player {
	known := map[string]Player{"": {}}
	return func(id string) Player {
		player, ok := known[id]
		if ok {
			return player
		}
		if player.ID = id; rooms.IsBot(id) {
			player.Bot = rules.Level(strings.TrimPrefix(id, rooms.BotGuest("")))
		} else if guest, err := p.hub.Guest(ctx, id); err == nil {
			player.Name = guest.Name
		} else if !errors.Is(err, rooms.ErrNotFound) && ctx.Err() == nil {
			p.log.Error("cannot look up a player", "guest", id, "error", err)
		}
		known[id] = player
		return player
	}
}

func (t *tournament) summary() Summary {
	return Summary{
		ID: t.id, Plan: t.plan, Phase: t.phase, Players: t.present(),
		Round: len(t.rounds), LastRound: t.lastRound(), Created: t.created,
	}
}

// portrait turns a tournament into a view.
type portrait struct {
	*tournament
	names func(id string) Player
}

func (p portrait) player(index int) Player { return p.names(p.guestOf(index)) }

func (p portrait) players(pair [2]int) [2]Player {
	return [2]Player{p.player(pair[0]), p.player(pair[1])}
}

func (p portrait) view(paused bool) View {
	view := View{
		Summary: p.summary(), Paused: paused, Admits: p.admit() == nil, TieBreaks: p.plan.Format.tieBreaks(),
		Rounds: []Round{}, Standings: []Standing{}, Next: []Table{},
	}
	for i, round := range p.rounds {
		view.Rounds = append(view.Rounds, Round{Number: i + 1, Game: p.plan.game(i + 1), Tables: p.showTables(round.tables)})
	}
	for _, line := range p.standings() {
		line.Player = p.player(line.player)
		view.Standings = append(view.Standings, line.Standing)
		if p.phase == Finished && line.Rank <= 3 {
			view.Podium = append(view.Podium, line.Standing)
		}
	}
	for _, ties := range p.bracket() {
		view.Bracket = append(view.Bracket, p.showTies(ties))
	}
	if p.phase == Running {
		view.Next, view.Remaining = p.next(), p.remaining(time.Now())
	}
	return view
}

func (p portrait) showTables(tables []*table) []Table {
	shown := make([]Table, len(tables))
	for i, t := range tables {
		s := Table{
			Number: t.number, Round: t.round, Game: p.plan.game(t.round).Name,
			Players: p.players(t.seats), Ready: t.ready, Result: t.result, Replay: t.replay,
		}
		switch {
		case t.result != nil:
			s.State = Done
		case t.opened():
			s.State = Playing
		default:
			s.State, s.ReadyIn = Calling, max(0, p.plan.Countdown-t.waited)
		}
		if t.opened() {
			s.Code = t.code
		}
		if p.counts(t) {
			s.Points = points(*t.result)
		}
		shown[i] = s
	}
	return shown
}

func (p portrait) showTies(ties []tie) []Tie {
	shown := make([]Tie, len(ties))
	for i, t := range ties {
		shown[i] = Tie{
			Players: p.players(t.players), Seeds: [2]int{t.players[0] + 1, t.players[1] + 1},
			Winner: rules.Nobody, Tables: p.showTables(t.tables),
		}
		if winner, bySeed := t.winner(); winner != nobody {
			shown[i].Winner, shown[i].BySeed = rules.Seat(slices.Index(t.players[:], winner)), bySeed
		}
	}
	return shown
}

func (p portrait) next() []Table {
	next := slices.DeleteFunc(p.showTables(p.current()), func(t Table) bool { return t.State != Calling })
	round := len(p.rounds) + 1
	for _, pair := range p.knownPairs() {
		if pair[1] != nobody && !slices.ContainsFunc(pair[:], p.withdrawn) {
			next = append(next, Table{Round: round, Game: p.plan.game(round).Name, State: Upcoming, Players: p.players(pair)})
		}
	}
	return next
}

// remaining expects each round to take as long as the median one so far, which a break does not skew.
func (t *tournament) remaining(now time.Time) time.Duration {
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
	return max(usual-spent, usual/10) + usual*time.Duration(t.lastRound()-len(t.rounds))
}
