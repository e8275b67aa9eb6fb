package rooms

import (
	"time"

	"github.com/parlour/parlour/rules"
)

const (
	// claimAfter is how long a player must be gone before the opponent may take the win.
	claimAfter = time.Minute
	// A bank this long means that the players expect to come and go.
	correspondenceBank = time.Hour
)

// decide returns the entry that a command leads to, or a refusal. A command that comes too late
// leads to the timeout instead, an entry without the command's id.
func (r *room) decide(guest string, c Command, now moment) (entry, error) {
	seat := r.seatOf(guest)
	if err := r.admit(seat, c); err != nil {
		return entry{}, err
	}
	lag := min(max(c.Lag, 0), maxLag)
	if timeout, late := r.timeout(now); late {
		return timeout, nil
	}
	if toAct := r.match.status.ToAct; toAct.Has(seat) && r.clocks.started() && now.uptime-lag > r.clocks.deadline(seat) {
		_, outcome, _ := r.clocks.flag(toAct)
		return now.ending(rules.Nobody, outcome.Winner, outcome.Reason), nil
	}

	var e entry
	var err error
	switch c.Kind {
	case Play:
		e, err = r.decideMove(seat, c.Move, now)
		if r.clocks.started() {
			e.Lag = lag.Milliseconds()
		}
	case Resign:
		e = now.ending(seat, seat.Other(), reasonResigned)
	case Claim:
		e, err = r.decideClaim(seat, now)
	case Cancel:
		e = now.entry(cancelled, seat)
	case AddBot:
		e, err = now.entry(botJoined, seat), checkLevel(r.game, c.Level)
		e.Guest = BotGuest(c.Level)
	case Decline:
		e, err = r.decideDecline(seat, now)
	default:
		e, err = r.decideOffer(Offer{Kind: c.Kind, By: seat}, now)
	}
	e.ID, e.Sum = c.ID, c.sum()
	return e, err
}

// admit makes the checks that all commands share: who, in which phase, and how fresh.
func (r *room) admit(seat rules.Seat, c Command) error {
	quotesTurn := c.Kind == Play || c.Kind == Draw || c.Kind == Takeback || c.Kind == Rematch
	forWaiting := c.Kind == Cancel || c.Kind == AddBot
	switch {
	case !seat.IsPlayer():
		return rules.Refuse("not-seated")
	case r.phase == Closed:
		return rules.Refuse("room-closed")
	case r.phase == Waiting && !forWaiting:
		return rules.Refuse("not-started")
	case r.phase != Waiting && forWaiting:
		return rules.Refuse("already-started")
	case c.Match != r.match.number:
		return rules.Refuse("stale")
	case r.phase == Finished && c.Kind != Rematch && c.Kind != Decline:
		return rules.Refuse("match-over")
	case r.phase == Playing && c.Kind == Rematch:
		return rules.Refuse("match-running")
	case quotesTurn && c.Turn != r.turns[seat]:
		return rules.Refuse("stale")
	default:
		return nil
	}
}

func (r *room) decideMove(seat rules.Seat, text string, now moment) (entry, error) {
	next, played, err := r.match.state.Play(seat, text)
	if err != nil {
		return entry{}, err
	}
	e := now.entry(moved, seat)
	e.Move, e.Outcome = played.Move, next.Status().Outcome
	return e, nil
}

func (r *room) decideClaim(seat rules.Seat, now moment) (entry, error) {
	if !r.claimable(seat.Other()) || now.absent[seat.Other()] < claimAfter {
		return entry{}, rules.Refuse("opponent-here")
	}
	return now.ending(seat, seat, reasonAbandoned), nil
}

// claimable reports whether staying away can cost a seat this match. It can only while the match
// waits for them: a setter may put the phone down and let the guesser get on.
func (r *room) claimable(absent rules.Seat) bool {
	return r.match.status.ToAct.Has(absent) && r.seats == 2 && r.settings.Clock.Bank < correspondenceBank
}

// decideJoin seats a guest who has no seat yet. Settings that are not nil replace the room's.
func (r *room) decideJoin(guest string, settings *Settings, now moment) (entry, error) {
	switch {
	case guest == "":
		return entry{}, rules.Refuse("no-guest")
	case r.phase == Waiting:
		e := now.entry(joined, r.freeSeat())
		e.Guest, e.Settings = guest, settings
		return e, nil
	case r.phase == Closed:
		return entry{}, rules.Refuse("room-closed")
	default:
		return entry{}, rules.Refuse("room-full")
	}
}
