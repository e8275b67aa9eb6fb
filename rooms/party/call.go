package party

import (
	"context"
	"slices"

	"github.com/parlour/parlour/rules"
)

// Duty is what a tournament asks of a guest.
type Duty string

// The duties.
const (
	// NotEntered is for a guest who is not in the tournament.
	NotEntered Duty = ""
	// AwaitStart, AwaitRound and AwaitOpponent ask for nothing but patience.
	AwaitStart    Duty = "await-start"
	AwaitRound    Duty = "await-round"
	AwaitOpponent Duty = "await-opponent"
	// GetReady asks for [Party.Ready] before the table's countdown ends.
	GetReady Duty = "get-ready"
	// Play sends the guest to the table's room.
	Play Duty = "play"
	// SitOut is for a player who has this round's bye.
	SitOut Duty = "sit-out"
	// Away is for a player who has withdrawn or is absent, and may return with [Party.Enter].
	Away Duty = "away"
	// Rest is for a player who is knocked out, or whose tournament is over.
	Rest Duty = "rest"
)

// Call is what a guest is to do now.
type Call struct {
	Duty Duty `json:"duty"`
	// Tournament is an id, and empty with [NotEntered].
	Tournament string `json:"tournament,omitempty"`
	// Table is the guest's latest in this round, or nil. Seat is theirs at it.
	Table *Table     `json:"table,omitempty"`
	Seat  rules.Seat `json:"seat"`
}

// Call returns what this tournament asks of a guest.
func (v View) Call(guest string) Call {
	place := slices.IndexFunc(v.Standings, func(s Standing) bool { return s.Player.ID == guest })
	if place < 0 {
		return Call{Seat: rules.Spectator}
	}
	var tables []Table
	if len(v.Rounds) > 0 {
		tables = v.Rounds[len(v.Rounds)-1].Tables
	}
	return newCall(v.ID, v.Phase, v.Standings[place], tables)
}

// Call returns the most pressing thing that a tournament which is not over asks of a guest.
func (p *Party) Call(ctx context.Context, guest string) Call {
	call := p.mostPressing(guest)
	if table := call.Table; table != nil {
		table.Players = [2]Player{p.player(ctx, table.Players[0].ID), p.player(ctx, table.Players[1].ID)}
	}
	return call
}

func (p *Party) mostPressing(guest string) Call {
	byUrgency := []Duty{GetReady, Play, AwaitOpponent, SitOut, AwaitRound, AwaitStart, Away, Rest, NotEntered}
	pressing := Call{Seat: rules.Spectator}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range p.tournaments {
		if t.over() {
			continue
		}
		if call := t.call(guest); slices.Index(byUrgency, call.Duty) < slices.Index(byUrgency, pressing.Duty) {
			pressing = call
		}
	}
	return pressing
}

// call is [View.Call] without names, and without the cost of a view.
func (t *tournament) call(guest string) Call {
	player := t.indexOf(guest)
	if player == nobody {
		return Call{Seat: rules.Spectator}
	}
	standing := Standing{Player: Player{ID: guest}, Withdrawn: t.withdrawn(player), Out: t.knockedOut(player)}
	nameless := viewBuilder{t, func(id string) Player { return Player{ID: id} }}
	tables := t.entrants[player].tables
	if !t.isArena() {
		tables = t.tablesOf(player, len(t.rounds)-1)
	}
	return newCall(t.id, t.phase, standing, nameless.showTables(tables[max(0, len(tables)-1):]))
}

// newCall takes tables of the latest round, among which are all of the player's.
func newCall(id string, phase Phase, standing Standing, tables []Table) Call {
	call := Call{Tournament: id, Seat: rules.Spectator}
	var table Table
	for _, t := range tables {
		if seat := t.SeatOf(standing.Player.ID); seat.IsPlayer() {
			table, call.Table, call.Seat = t, &table, seat
		}
	}
	switch {
	case phase == Entering:
		call.Duty = AwaitStart
	case phase != Running || standing.Out:
		call.Duty = Rest
	case table.State == Playing:
		call.Duty = Play
	case standing.Withdrawn:
		call.Duty = Away
	case table.State == Calling && table.Ready[call.Seat]:
		call.Duty = AwaitOpponent
	case table.State == Calling:
		call.Duty = GetReady
	case table.Result != nil && table.Result.Reason == ReasonBye:
		call.Duty = SitOut
	default:
		call.Duty = AwaitRound
	}
	return call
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
