package rooms

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// replay is apply for a stored entry.
func (r *room) replay(games rules.Games, record Record) (next *room, e *entry, err error) {
	if e, err = readEntry(record.Data); err != nil {
		return nil, nil, err
	}
	err = contain(func() (err error) {
		next, err = r.apply(games, e)
		return err
	})
	return next, e, err
}

// apply returns the room after an entry, and leaves this one as it is. An error means a journal
// that this release cannot replay; it never quotes a move.
func (r *room) apply(games rules.Games, e *entry) (*room, error) {
	next := new(*r)
	return next, next.take(games, e)
}

// take, like all below, changes a copy that nobody else has yet.
func (r *room) take(games rules.Games, e *entry) error {
	r.changed = e.wall()
	if (e.Kind == created) != (r.game == nil) {
		return errors.New("a journal starts with its one creation")
	}
	switch e.Kind {
	case created, joined:
		return r.seat(games, e)
	case botJoined:
		r.players[e.Seat.Other()] = e.Guest
		r.start(e)
	case cancelled:
		r.phase = Closed
	case transferred:
		r.transfers++
		r.transferred[e.Seat] = true
	case moved:
		return r.play(e)
	case offered:
		r.offers = r.offers.made(Offer{Kind: e.Offer, By: e.Seat})
	case declined:
		r.offers = r.offers.turnedDown(e.Seat)
	case tookBack:
		return r.takeBack(e)
	case ended:
		r.end(e, e.Outcome)
	case rematched:
		r.earlier, r.transferred = append(r.earlier, r.match), rules.Seats{}
		if r.seats == 2 {
			slices.Reverse(r.players[:])
			slices.Reverse(r.score.Wins[:])
		}
		r.start(e)
	default:
		return fmt.Errorf("%w: it is of kind %q", errNewer, e.Kind)
	}
	return nil
}

func (r *room) seat(games rules.Games, e *entry) (err error) {
	r.charter = new(*r.charter)
	if e.Kind == created {
		r.phase, r.created = Waiting, e.wall()
	}
	if e.Settings != nil {
		r.settings = *e.Settings
		if r.game, err = games.Find(r.settings.Game); err != nil {
			return fmt.Errorf("%w: the game %q is unknown", errNewer, r.settings.Game)
		}
		if r.settings.Revision != r.game.Revision() {
			return fmt.Errorf("%w: revision %d of %s is unknown", errNewer, r.settings.Revision, r.settings.Game)
		}
		if r.opening, _, err = r.game.Start(r.settings.Options); err != nil {
			return fmt.Errorf("starting %s: %w", r.settings.Game, err)
		}
		r.seats = r.game.Players(r.settings.Options)
	}
	r.players[e.Seat] = e.Guest
	if r.settings.Bot != "" {
		r.players[e.Seat.Other()] = BotGuest(r.settings.Bot)
	} else if e.Opponent != "" {
		r.players[e.Seat.Other()] = e.Opponent
	}
	if r.freeSeat() == rules.Nobody {
		r.start(e)
	}
	return nil
}

func (r *room) start(e *entry) {
	r.phase, r.offers = Playing, offers{}
	r.match = match{number: r.match.number + 1, players: r.players, state: r.opening, status: r.opening.Status(), started: e.At}
	r.clocks = newClocks(r.settings.Clock, r.seats, e.uptime())
	r.advance(rules.Seats{true, true})
	// A match from a set position may be over before it begins.
	if outcome := r.match.status.Outcome; outcome != nil {
		r.end(e, outcome)
	}
}

func (r *room) play(e *entry) error {
	m := &r.match
	state, played, err := m.state.Play(e.Seat, e.Move)
	if err != nil {
		return fmt.Errorf("move %d: %w", len(m.moves)+1, err)
	}
	before, after := m.status.ToAct, state.Status()
	if (after.Outcome == nil) != (e.Outcome == nil) || e.Outcome != nil && *e.Outcome != *after.Outcome {
		return fmt.Errorf("move %d no longer has the stored outcome", len(m.moves)+1)
	}
	m.state, m.status = state, after
	m.moves = append(m.moves, Move{Number: len(m.moves) + 1, By: e.Seat, Text: played.Public, Answer: played.Answer})
	m.private = append(m.private, privateMove{played.Move, played.Reversible})
	r.offers = r.offers.lapsed()

	changed := rules.Seats{before[0] != after.ToAct[0], before[1] != after.ToAct[1]}
	if e.Seat.IsPlayer() {
		changed[e.Seat] = true
		r.clocks = r.clocks.moved(e.Seat, e.uptime(), time.Duration(e.Lag)*time.Millisecond)
	}
	r.clocks = r.clocks.handOver(before, after.ToAct, e.uptime())
	if e.Outcome != nil {
		r.end(e, e.Outcome)
	} else {
		r.advance(changed)
	}
	return nil
}

// takeBack undoes the last move of the seat that asked, and any reply to it.
func (r *room) takeBack(e *entry) error {
	m := &r.match
	plies, ok := m.takebackPoint(e.Seat.Other())
	if !ok {
		return errors.New("there is no move to take back")
	}
	state, err := r.stateAfter(plies)
	if err != nil {
		return err
	}
	r.clocks = r.clocks.stop(m.status.ToAct, e.uptime()).handOver(rules.Seats{}, state.Status().ToAct, e.uptime())
	// Clipping makes the next move copy the lists, which earlier copies of the room still hold.
	m.state, m.status, m.moves, m.private = state, state.Status(), slices.Clip(m.moves[:plies]), slices.Clip(m.private[:plies])
	r.offers = r.offers.granted()
	r.advance(rules.Seats{true, true})
	return nil
}

func (r *room) end(e *entry, outcome *rules.Outcome) {
	if r.phase == Playing {
		r.clocks, r.match.ended = r.clocks.stop(r.match.status.ToAct, e.uptime()), e.At
	} else {
		r.score = r.score.with(*r.match.status.Outcome, -1) // it is being corrected
	}
	r.phase, r.match.status, r.score, r.offers = Finished, rules.Status{Outcome: outcome}, r.score.with(*outcome, 1), r.offers.lapsed()
	r.advance(rules.Seats{true, true})
}

func (s Score) with(outcome rules.Outcome, matches int) Score {
	switch {
	case outcome.Winner.IsPlayer():
		s.Wins[outcome.Winner] += matches
	case outcome.Reason != ReasonCalledOff:
		s.Draws += matches
	}
	return s
}

// advance makes commands stale that these seats sent before now.
func (r *room) advance(changed rules.Seats) {
	r.step++
	for seat, is := range changed {
		if is {
			r.turns[seat] = r.step
		}
	}
}
