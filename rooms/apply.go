package rooms

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// apply returns the room after an entry. An error means a journal that this release cannot
// replay; it never quotes a move.
func (r room) apply(games rules.Games, e entry) (room, error) {
	r.changed = e.wall()
	if (e.Kind == created) != (r.game == nil) {
		return r, errors.New("a journal starts with its one creation")
	}
	switch e.Kind {
	case created, joined:
		return r.seat(games, e)
	case botJoined:
		r.players[e.Seat.Other()] = e.Guest
		return r.start(e)
	case cancelled:
		r.phase = Closed
		return r, nil
	case transferred:
		r.transfers++
		r.transferred[e.Seat] = true
		return r, nil
	case moved:
		return r.play(e)
	case offered:
		r.offers = r.offers.made(Offer{Kind: e.Offer, By: e.Seat})
		return r, nil
	case declined:
		r.offers = r.offers.turnedDown(e.Seat)
		return r, nil
	case tookBack:
		return r.takeBack(e)
	case ended:
		return r.end(e), nil
	case rematched:
		r.earlier, r.transferred = append(r.earlier, r.match), rules.Seats{}
		if r.seats() == 2 {
			slices.Reverse(r.players[:])
			slices.Reverse(r.score.Wins[:])
		}
		return r.start(e)
	default:
		return r, fmt.Errorf("an entry of kind %q is from a newer release", e.Kind)
	}
}

func (r room) seat(games rules.Games, e entry) (_ room, err error) {
	if e.Kind == created {
		r.phase, r.created = Waiting, e.wall()
	}
	if e.Settings != nil {
		r.settings = *e.Settings
		if r.game, err = games.Find(r.settings.Game); err != nil {
			return r, fmt.Errorf("the game %q is unknown", r.settings.Game)
		}
		if r.settings.Revision != r.game.Revision() {
			return r, fmt.Errorf("revision %d of %s is unknown", r.settings.Revision, r.settings.Game)
		}
	}
	r.players[e.Seat] = e.Guest
	if r.settings.Bot != "" {
		r.players[e.Seat.Other()] = BotGuest(r.settings.Bot)
	} else if e.Opponent != "" {
		r.players[e.Seat.Other()] = e.Opponent
	}
	if r.freeSeat() != rules.Nobody {
		return r, nil
	}
	return r.start(e)
}

func (r room) start(e entry) (room, error) {
	first, _, err := r.game.Start(r.settings.Options)
	if err != nil {
		return r, fmt.Errorf("starting %s: %w", r.settings.Game, err)
	}
	r.phase, r.offers = Playing, offers{}
	r.match = match{number: r.match.number + 1, players: r.players, first: first, state: first, started: e.wall()}
	r.clocks = newClocks(r.settings.Clock, r.seats(), e.uptime())
	r = r.advance(rules.Seats{true, true})
	// A match from a set position may be over before it begins.
	if e.Outcome = first.Status().Outcome; e.Outcome != nil {
		r = r.end(e)
	}
	return r, nil
}

func (r room) play(e entry) (room, error) {
	before := r.match.status().ToAct
	state, played, err := r.match.state.Play(e.Seat, e.Move)
	if err != nil {
		return r, fmt.Errorf("move %d: %w", len(r.match.moves)+1, err)
	}
	after := state.Status()
	if (after.Outcome == nil) != (e.Outcome == nil) || e.Outcome != nil && *e.Outcome != *after.Outcome {
		return r, fmt.Errorf("move %d no longer has the stored outcome", len(r.match.moves)+1)
	}
	r.match.state, r.match.moves = state, append(r.match.moves, move{e.Seat, e.At, played})
	r.offers = r.offers.lapsed()

	changed := rules.Seats{before[0] != after.ToAct[0], before[1] != after.ToAct[1]}
	if e.Seat.IsPlayer() {
		changed[e.Seat] = true
		r.clocks = r.clocks.moved(e.Seat, e.uptime(), time.Duration(e.Lag)*time.Millisecond)
	}
	r.clocks = r.clocks.handOver(before, after.ToAct, e.uptime())
	if e.Outcome != nil {
		return r.end(e), nil
	}
	return r.advance(changed), nil
}

// takeBack undoes the last move of the seat that asked, and any reply to it.
func (r room) takeBack(e entry) (room, error) {
	asker := e.Seat.Other()
	plies, ok := r.match.takebackPoint(asker)
	if !ok {
		return r, errors.New("there is no move to take back")
	}
	state, err := r.match.stateAfter(plies)
	if err != nil {
		return r, err
	}
	r.clocks = r.clocks.stop(r.match.status().ToAct, e.uptime()).handOver(rules.Seats{}, state.Status().ToAct, e.uptime())
	// Clipping makes the next move copy the list, which earlier copies of the room still hold.
	r.match.state, r.match.moves = state, slices.Clip(r.match.moves[:plies])
	r.offers = r.offers.granted()
	return r.advance(rules.Seats{true, true}), nil
}

func (r room) end(e entry) room {
	if corrected := r.match.outcome; corrected != nil {
		r.score = r.score.with(*corrected, -1)
	} else {
		r.clocks, r.match.ended = r.clocks.stop(r.match.status().ToAct, e.uptime()), e.wall()
	}
	r.phase, r.match.outcome, r.score, r.offers = Finished, e.Outcome, r.score.with(*e.Outcome, 1), r.offers.lapsed()
	return r.advance(rules.Seats{true, true})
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
func (r room) advance(changed rules.Seats) room {
	r.step++
	for _, seat := range changed.List() {
		r.turns[seat] = r.step
	}
	return r
}
