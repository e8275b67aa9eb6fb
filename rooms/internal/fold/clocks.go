package fold

import (
	"cmp"
	"time"

	"github.com/parlour/parlour/rules"
)

const (
	// maxLag caps what a move is forgiven for its time on the wire. A timeout therefore comes this
	// long after the clock shows zero.
	maxLag = time.Second
	// firstMoveTimeout is the least that a timed match waits for a first move, which may be a
	// whole fleet to place.
	firstMoveTimeout = 3 * time.Minute
)

// clocks times one match. Each seat has its own start, since both may be thinking at once.
type clocks struct {
	control TimeControl
	// patience is how long a first move is waited for.
	patience time.Duration
	left     [2]time.Duration // as of since
	since    [2]Uptime        // when the seat's present decision began
	unmoved  rules.Seats      // the clocks run once this is empty
}

func newClocks(settings Settings, players int, now Uptime) clocks {
	control := settings.Clock
	return clocks{
		control:  control,
		patience: cmp.Or(settings.FirstMove, max(firstMoveTimeout, control.Bank)),
		left:     [2]time.Duration{control.Bank, control.Bank},
		since:    [2]Uptime{now, now},
		unmoved:  rules.Seats{true, players == 2},
	}
}

func (c clocks) started() bool { return !c.control.IsZero() && c.unmoved == rules.Seats{} }

// leftAt returns the time that a seat whose clock is running has at a given moment.
func (c clocks) leftAt(seat rules.Seat, now Uptime) time.Duration {
	return max(0, c.left[seat]-max(0, now-c.since[seat]))
}

// deadline returns when a seat that is to act runs out of time, for the match or for its first move.
func (c clocks) deadline(seat rules.Seat) Uptime {
	if c.started() {
		return c.since[seat] + c.left[seat]
	}
	return c.since[seat] + c.patience
}

// stop charges the seats that were thinking.
func (c clocks) stop(thinking rules.Seats, now Uptime) clocks {
	for _, seat := range thinking.List() {
		if c.started() {
			c.left[seat] = c.leftAt(seat, now)
		}
		c.since[seat] = now
	}
	return c
}

// moved charges a player for a move that spent lag on the wire, and credits the increment.
func (c clocks) moved(seat rules.Seat, now Uptime, lag time.Duration) clocks {
	switch {
	case !c.started():
		c.unmoved[seat] = false
		if c.started() {
			c.since = [2]Uptime{now, now}
		}
	case c.control.PerMove:
		c.left[seat] = c.control.Bank
	default:
		c.left[seat] = c.leftAt(seat, now-lag) + c.control.Increment
	}
	c.since[seat] = now
	return c
}

// handOver stops the clocks of seats that are no longer to act, and starts those that now are.
func (c clocks) handOver(before, after rules.Seats, now Uptime) clocks {
	c = c.stop(rules.Seats{before[0] && !after[0], before[1] && !after[1]}, now)
	for _, seat := range after.List() {
		if before[seat] {
			continue
		}
		c.since[seat] = now
		if c.control.PerMove { // its last turn may have ended in a takeback, not a move
			c.left[seat] = c.control.Bank
		}
	}
	return c
}

// firstDeadline returns the first deadline among the seats to act, and how the match ends if it passes.
// Of two seats to act, the one who runs out first loses, and two who run out together draw.
func (c clocks) firstDeadline(toAct rules.Seats) (at Uptime, outcome rules.Outcome, ok bool) {
	if c.control.IsZero() {
		return 0, outcome, false
	}
	for _, seat := range toAct.List() {
		switch deadline := c.deadline(seat); {
		case !ok || deadline < at:
			at, outcome, ok = deadline, rules.Outcome{Winner: seat.Other(), Reason: reasonTimeout}, true
		case deadline == at:
			outcome.Winner = rules.Nobody
		}
	}
	if !c.started() {
		outcome = rules.Outcome{Winner: rules.Nobody, Reason: ReasonCalledOff}
	}
	return at, outcome, ok
}

// overdue returns those of the seats to act whose deadline has passed.
func (c clocks) overdue(toAct rules.Seats, now Uptime) (late rules.Seats) {
	for _, seat := range toAct.List() {
		late[seat] = !c.control.IsZero() && c.deadline(seat) <= now
	}
	return late
}
