package fold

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

// Decide returns the entry that a command leads to, or a refusal. A command that comes too late
// leads to the timeout instead, an entry without the command's id.
func (r *Room) Decide(guest string, c Command, now Moment) (*Entry, error) {
	if c.Kind == Queue || c.Kind == Unqueue {
		return r.decideForSpectator(guest, c, now)
	}
	seat := r.SeatOf(guest)
	if err := r.checkCommand(seat, c); err != nil {
		return nil, err
	}
	lag := min(max(c.Lag, 0), maxLag)
	if timeout := r.timeout(now); timeout != nil {
		return timeout, nil
	}
	if toAct := r.match.status.ToAct; toAct.Has(seat) && r.clocks.started() && now.Uptime-lag > r.clocks.deadline(seat) {
		_, outcome, _ := r.clocks.firstDeadline(toAct)
		return now.ending(rules.Nobody, outcome.Winner, outcome.Reason), nil
	}

	var e *Entry
	var err error
	switch c.Kind {
	case Play:
		e, err = r.decideMove(seat, c.Move, now)
		if err == nil && r.clocks.started() {
			e.Lag = lag.Milliseconds()
		}
	case Resign:
		e = now.ending(seat, seat.Other(), reasonResigned)
	case Claim:
		e, err = r.decideClaim(seat, now)
	case Cancel:
		e = now.entry(cancelled, seat)
	case AddBot:
		e, err = now.entry(botJoined, seat), CheckLevel(r.game, c.Level)
		e.Guest = BotGuest(c.Level)
	case Decline:
		e, err = r.decideDecline(seat, now)
	case Rematch:
		e, err = r.decideRematch(seat, c.KeepSeats, now)
	case AnotherGame:
		e, err = r.decideAnotherGame(seat, c.Game, now)
	case PlayNext:
		e, err = r.decidePlayNext(seat, now)
	default:
		e, err = r.decideOffer(Offer{Kind: c.Kind, By: seat}, now)
	}
	if err != nil {
		return nil, err
	}
	e.ID, e.Sum = c.ID, Sum(c)
	return e, nil
}

func (r *Room) decideForSpectator(guest string, c Command, now Moment) (*Entry, error) {
	if err := r.CheckSpectator(guest, c); err != nil {
		return nil, err
	}
	e, err := r.decideQueue(guest, c, now)
	if err == nil {
		e.Guest, e.ID, e.Sum = guest, c.ID, Sum(c)
	}
	return e, err
}

// checkCommand makes the checks that all of the players' commands share: who, in which phase, and how fresh.
func (r *Room) checkCommand(seat rules.Seat, c Command) error {
	if !seat.IsPlayer() {
		return rules.Refuse("not-seated")
	}
	if err := r.checkPhase(c); err != nil {
		return err
	}
	quotesTurn := c.Kind == Play || c.Kind == Draw || c.Kind == Takeback || c.Kind == Rematch
	switch {
	case r.Phase == Finished && !followsMatch(c.Kind) && c.Kind != Decline:
		return rules.Refuse(rules.RefusalMatchOver)
	case r.Phase == Playing && followsMatch(c.Kind):
		return rules.Refuse("match-running")
	case quotesTurn && c.Turn != r.turns[seat]:
		return rules.Refuse(RefusalStale)
	default:
		return nil
	}
}

// checkPhase makes the checks that spectators' commands share with the players'.
func (r *Room) checkPhase(c Command) error {
	switch forWaiting := c.Kind == Cancel || c.Kind == AddBot; {
	case r.Phase == Closed:
		return rules.Refuse(RefusalRoomClosed)
	case r.Phase == Waiting && !forWaiting:
		return rules.Refuse("not-started")
	case r.Phase != Waiting && forWaiting:
		return rules.Refuse("already-started")
	case c.Match != r.match.number:
		return rules.Refuse(RefusalStale)
	case r.series.sequel != nil:
		return rules.Refuse(RefusalMovedOn)
	default:
		return nil
	}
}

func (r *Room) decideMove(seat rules.Seat, text string, now Moment) (*Entry, error) {
	next, played, err := r.match.state.Play(seat, text)
	if err != nil {
		return nil, err
	}
	e := now.entry(moved, seat)
	e.Move, e.Outcome = played.Move, next.Status().Outcome
	return e, nil
}

func (r *Room) decideClaim(seat rules.Seat, now Moment) (*Entry, error) {
	if !r.claimable(seat.Other()) || r.claimIn(seat.Other(), now) > 0 {
		return nil, rules.Refuse("opponent-here")
	}
	return now.ending(seat, seat, reasonAbandoned), nil
}

// claimIn returns how much longer a seat must stay away before the opponent may take the win. Only
// the time since the match began to wait for that seat counts.
func (r *Room) claimIn(absent rules.Seat, now Moment) time.Duration {
	waited := min(now.Absent[absent], now.Uptime-r.clocks.since[absent])
	return claimAfter - min(max(waited, 0), claimAfter)
}

// claimable reports whether staying away can cost a seat this match. It can only while the match
// waits for them: a setter may put the phone down and let the guesser get on.
func (r *Room) claimable(absent rules.Seat) bool {
	return r.match.status.ToAct.Has(absent) && r.seats == 2 && r.Settings.Clock.Bank < correspondenceBank
}
