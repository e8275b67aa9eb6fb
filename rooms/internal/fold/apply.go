package fold

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// Apply returns the room after an entry, and leaves this one as it is. An error means a journal
// that this release cannot replay; it never quotes a move.
func (r *Room) Apply(games rules.Games, e *Entry) (*Room, error) {
	next := new(*r)
	return next, next.mutate(games, e)
}

// mutate, like every method below, changes a copy that nobody else has yet.
func (r *Room) mutate(games rules.Games, e *Entry) error {
	r.Changed = wallTime(e.At)
	if (e.Kind == created) != (r.game == nil) {
		return errors.New("a journal starts with its one creation")
	}
	switch e.Kind {
	case created, joined:
		return r.seat(games, e)
	case botJoined:
		r.Players[e.Seat.Other()] = e.Guest
		r.start(e)
	case cancelled:
		r.Phase, r.offers, r.rivalDeclined = Closed, offers{}, e.Guest != ""
	case transferred:
		r.Transfers++
		r.transferred[e.Seat] = true
	case moved:
		return r.play(e)
	case offered:
		r.offers = r.offers.opened(Offer{Kind: e.Offer, By: e.Seat, Game: e.Game})
	case declined:
		r.offers = r.offers.declinedBy(e.Seat)
	case tookBack:
		return r.takeBack(e)
	case ended:
		r.end(e, e.Outcome)
	case rematched:
		r.earlier, r.transferred = append(r.earlier, r.match), rules.Seats{}
		if r.seats == 2 && !e.KeepSeats {
			slices.Reverse(r.Players[:])
			slices.Reverse(r.score.Wins[:])
		}
		r.start(e)
		return r.changeSeries(e)
	case queued, unqueued, held, continued, movedOn:
		return r.changeSeries(e)
	default:
		return fmt.Errorf("%w: it is of kind %q", ErrNewer, e.Kind)
	}
	return nil
}

func (r *Room) seat(games rules.Games, e *Entry) (err error) {
	r.config = new(*r.config)
	if e.Kind == created {
		r.Phase, r.created, r.games = Waiting, wallTime(e.At), games
	}
	if e.Series != nil {
		r.series, r.score = &series{Series: *e.Series}, e.Series.Score
	}
	if e.Settings != nil {
		r.Settings = *e.Settings
		if r.game, err = games.Find(r.Settings.Game); err != nil {
			return fmt.Errorf("%w: the game %q is unknown", ErrNewer, r.Settings.Game)
		}
		if r.game = r.game.AtRevision(r.Settings.Revision); r.game.Revision() != r.Settings.Revision {
			return fmt.Errorf("%w: revision %d of %s is unknown", ErrNewer, r.Settings.Revision, r.Settings.Game)
		}
		if r.opening, _, err = r.game.Start(r.Settings.Options); err != nil {
			return fmt.Errorf("starting %s: %w", r.Settings.Game, err)
		}
		r.seats = r.game.Players(r.Settings.Options)
	}
	r.Players[e.Seat] = e.Guest
	if r.Settings.Bot != "" {
		r.Players[e.Seat.Other()] = BotGuest(r.Settings.Bot)
	} else if e.Opponent != "" {
		r.Players[e.Seat.Other()] = e.Opponent
	}
	if r.freeSeat() == rules.Nobody {
		r.start(e)
	}
	return nil
}

func (r *Room) start(e *Entry) {
	r.Phase, r.offers = Playing, offers{}
	r.match = match{number: r.match.number + 1, players: r.Players, state: r.opening, status: r.opening.Status(), started: e.At}
	r.clocks = newClocks(r.Settings, r.seats, e.Uptime())
	r.advanceTurns(rules.Seats{true, true})
	// A match from a set position may be over before it begins.
	if outcome := r.match.status.Outcome; outcome != nil {
		r.end(e, outcome)
	}
}

func (r *Room) play(e *Entry) error {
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
	r.offers = r.offers.cleared()

	changed := rules.Seats{before[0] != after.ToAct[0], before[1] != after.ToAct[1]}
	if e.Seat.IsPlayer() {
		changed[e.Seat] = true
		r.clocks = r.clocks.moved(e.Seat, e.Uptime(), time.Duration(e.Lag)*time.Millisecond)
	}
	r.clocks = r.clocks.handOver(before, after.ToAct, e.Uptime())
	if e.Outcome != nil {
		r.end(e, e.Outcome)
	} else {
		r.advanceTurns(changed)
	}
	return nil
}

// takeBack undoes the last move of the seat that asked, and any reply to it.
func (r *Room) takeBack(e *Entry) error {
	m := &r.match
	plies, ok := m.takebackPoint(e.Seat.Other())
	if !ok {
		return errors.New("there is no move to take back")
	}
	state, err := r.stateAfter(plies)
	if err != nil {
		return err
	}
	r.clocks = r.clocks.stop(m.status.ToAct, e.Uptime()).handOver(rules.Seats{}, state.Status().ToAct, e.Uptime())
	// Clipping makes the next move copy the lists, which earlier copies of the room still hold.
	m.state, m.status, m.moves, m.private = state, state.Status(), slices.Clip(m.moves[:plies]), slices.Clip(m.private[:plies])
	r.offers = r.offers.accepted()
	r.advanceTurns(rules.Seats{true, true})
	return nil
}

func (r *Room) end(e *Entry, outcome *rules.Outcome) {
	r.match.noShow = rules.Seats{}
	if r.Phase == Playing {
		if outcome.Reason == ReasonCalledOff {
			r.match.noShow = r.clocks.overdue(r.match.status.ToAct, e.Uptime())
		}
		r.Phase, r.match.playedOut = Finished, r.match.status.Outcome != nil
		r.match.secondLeg = r.completesPair()
		r.clocks, r.match.ended = r.clocks.stop(r.match.status.ToAct, e.Uptime()), e.At
	} else {
		r.score = r.score.with(*r.match.status.Outcome, -1) // it is being corrected, perhaps in a closed room
	}
	r.match.status, r.score, r.offers = rules.Status{Outcome: outcome}, r.score.with(*outcome, 1), r.offers.cleared()
	r.advanceTurns(rules.Seats{true, true})
}

func (r *Room) completesPair() bool {
	if len(r.earlier) == 0 {
		return false
	}
	first := &r.earlier[len(r.earlier)-1]
	return r.match.playedOut && first.playedOut && !first.secondLeg && first.players[0] != r.match.players[0]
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

// advanceTurns makes commands stale that these seats sent before now.
func (r *Room) advanceTurns(changed rules.Seats) {
	r.step++
	for seat, is := range changed {
		if is {
			r.turns[seat] = r.step
		}
	}
}
