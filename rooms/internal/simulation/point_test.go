package simulation

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
)

// entry is what the model reads of the stored format.
type entry struct {
	Kind, ID, Guest, Move string
	At, Up                int64
	Seat                  rules.Seat
	Settings              rooms.Settings
	Offer                 rooms.Kind
	Outcome               *rules.Outcome
}

// point is a room after some entries, worked out from the rules and with none of the hub's code.
type point struct {
	settings rooms.Settings
	players  [2]string
	phase    rooms.Phase
	match    int
	score    rooms.Score
	offer    rooms.Offer
	state    rules.Match
	plies    []ply
	outcome  *rules.Outcome
	// thought is the real time for which each seat has been to act, which no clock may exceed.
	thought [2]time.Duration
	at, up  int64
}

type ply struct {
	by     rules.Seat
	played rules.Played
	before rules.Match
}

func (p point) status() rules.Status {
	if p.phase != rooms.Playing {
		return rules.Status{Outcome: p.outcome}
	}
	return p.state.Status()
}

// after returns the next point, or why the entry should not have been stored.
func (p point) after(e entry) (point, error) {
	for _, seat := range p.status().ToAct.List() {
		p.thought[seat] += time.Duration(e.At-p.at) * time.Millisecond
	}
	// A starting node listens for this long before it tells the others its time.
	const mostSkew = 250 * time.Millisecond
	if gained := time.Duration((e.Up-p.up)-(e.At-p.at)) * time.Millisecond; p.phase == rooms.Playing && gained > mostSkew {
		return p, fmt.Errorf("since the last entry, the clocks have counted %v more than has passed", gained)
	}
	offer := p.offer
	p.at, p.up, p.offer = e.At, e.Up, rooms.Offer{}
	granted := func(kind rooms.Kind) bool { return offer == rooms.Offer{Kind: kind, By: e.Seat.Other()} }
	switch playing := p.phase == rooms.Playing; {
	case e.Kind == "created" && p.phase == "":
		p.settings, p.phase, p.players[e.Seat] = e.Settings, rooms.Waiting, e.Guest
		if p.settings.Bot != "" {
			p.players[e.Seat.Other()] = rooms.BotGuest(p.settings.Bot)
			return p.begun()
		}
	case e.Kind == "joined" && p.phase == rooms.Waiting:
		p.players[e.Seat] = e.Guest
		return p.begun()
	case e.Kind == "moved" && playing:
		next, played, err := p.state.Play(e.Seat, e.Move)
		if err != nil {
			return p, err
		}
		p.state, p.plies = next, append(slices.Clip(p.plies), ply{e.Seat, played, p.state})
		if outcome := next.Status().Outcome; outcome != nil {
			return p.ended(outcome)
		}
	case e.Kind == "offered":
		p.offer = rooms.Offer{Kind: e.Offer, By: e.Seat}
	case e.Kind == "declined" && offer != rooms.Offer{}:
	case e.Kind == "took-back" && playing && granted(rooms.Takeback):
		return p.withoutLastMoveOf(offer.By)
	case e.Kind == "ended" && playing && (e.Outcome.Reason != "agreed" || granted(rooms.Draw)):
		return p.ended(e.Outcome)
	case e.Kind == "rematched" && p.phase == rooms.Finished && granted(rooms.Rematch):
		slices.Reverse(p.players[:])
		slices.Reverse(p.score.Wins[:])
		return p.begun()
	default:
		return p, fmt.Errorf("it does not fit a room that is %s with the offer %v", p.phase, offer)
	}
	return p, nil
}

func (p point) begun() (point, error) {
	game, err := catalog.Games().Find(p.settings.Game)
	if err == nil {
		p.state, _, err = game.Start(p.settings.Options)
	}
	p.phase, p.match, p.plies, p.outcome, p.thought = rooms.Playing, p.match+1, nil, nil, [2]time.Duration{}
	return p, err
}

func (p point) withoutLastMoveOf(seat rules.Seat) (point, error) {
	for i, ply := range slices.Backward(p.plies) {
		if ply.by == seat {
			p.state, p.plies = ply.before, p.plies[:i]
			return p, nil
		}
	}
	return p, errors.New("there is no move to take back")
}

func (p point) ended(outcome *rules.Outcome) (point, error) {
	p.phase, p.outcome = rooms.Finished, outcome
	switch winner := outcome.Winner; {
	case winner.IsPlayer():
		p.score.Wins[winner]++
		if thought := p.thought[winner.Other()]; outcome.Reason == "timeout" && thought < p.settings.Clock.Bank {
			return p, fmt.Errorf("the flag fell after %v of %v", thought, p.settings.Clock.Bank)
		}
	case outcome.Reason != rooms.ReasonCalledOff:
		p.score.Draws++
	}
	return p, nil
}

// shows reports whether a view is of this point.
func (p point) shows(v rooms.View) bool {
	if v.Phase != p.phase || v.Match != p.match || v.Plies != len(p.plies) || v.Offer != p.offer || v.Score != p.score ||
		!reflect.DeepEqual(v.Status, p.status()) {
		return false
	}
	viewer := v.Seat
	if p.phase == rooms.Finished {
		viewer = rules.Hindsight
	}
	for _, move := range v.Recent {
		ply := p.plies[move.Number-1]
		text := ply.played.Public
		if viewer == rules.Hindsight {
			text = ply.played.Move
		}
		if move.By != ply.by || move.Text != text || move.Answer != ply.played.Answer {
			return false
		}
	}
	return p.state == nil || reflect.DeepEqual(v.Board, p.state.View(viewer))
}
