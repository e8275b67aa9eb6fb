package rooms

import "github.com/parlour/parlour/rules"

// due is what must happen in a room without anyone asking.
type due struct {
	// timeout is when the match ends on time, or 0.
	timeout Uptime
	// roll is set while chance is to act.
	roll bool
	// bot is the seat of a bot that has a move to make or an offer to answer, or Nobody.
	bot rules.Seat
}

func (r *room) due() due {
	status := r.match.status
	d := due{roll: status.Chance, bot: rules.Nobody}
	if at, _, ok := r.clocks.flag(status.ToAct); ok {
		d.timeout = at + maxLag
	}
	for seat := range rules.Seat(2) {
		asked := r.offers.open != Offer{} && r.offers.open.By != seat
		if _, isBot := botLevel(r.players[seat]); isBot && (asked || status.ToAct.Has(seat)) {
			d.bot = seat
		}
	}
	return d
}

// wake returns when a sleeping room must be woken, or 0 for never.
func (d due) wake() Uptime {
	const atOnce = 1
	if d.roll || d.bot != rules.Nobody {
		return atOnce
	}
	return d.timeout
}

// timeout returns the entry that ends the match on time, if that is due.
func (r *room) timeout(now moment) (entry, bool) {
	at, outcome, ok := r.clocks.flag(r.match.status.ToAct)
	if !ok || now.uptime < at+maxLag {
		return entry{}, false
	}
	return now.ending(rules.Nobody, outcome.Winner, outcome.Reason), true
}
