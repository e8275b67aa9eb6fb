package fold

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/parlour/parlour/rules"
)

// Due is what must happen in a room without anyone asking.
type Due struct {
	// Timeout is when the match ends on time, or 0.
	Timeout Uptime
	// Roll is set while chance is to act.
	Roll bool
	// Bot is the seat of a bot that has a move to make or an offer to answer, or Nobody.
	Bot rules.Seat
	// Sequel is a room that has yet to be opened, or nil.
	Sequel *Sequel
}

// Due returns what is pending.
func (r *Room) Due() Due {
	status := r.match.status
	d := Due{Roll: status.Chance, Bot: rules.Nobody}
	if at, _, ok := r.clocks.firstDeadline(status.ToAct); ok {
		d.Timeout = at + maxLag
	}
	if !r.series.movedOn {
		d.Sequel = r.series.sequel
	}
	for seat := range rules.Seat(2) {
		asked := r.offers.open != Offer{} && r.offers.open.By != seat
		if IsBot(r.Players[seat]) && (asked || status.ToAct.Has(seat)) {
			d.Bot = seat
		}
	}
	return d
}

// At returns when a room that is not in memory must be loaded, or 0 for never.
func (d Due) At() Uptime {
	const atOnce = 1
	if d.Roll || d.Bot != rules.Nobody || d.Sequel != nil {
		return atOnce
	}
	return d.Timeout
}

// DecideDue returns the timeout that has come, or else chance's move. No match ends on time while
// the uptime stands still.
func (r *Room) DecideDue(now Moment, random *rand.Rand) (*Entry, error) {
	if timeout := r.timeout(now); timeout != nil && !now.Stopped {
		return timeout, nil
	}
	if r.match.status.Chance {
		return r.decideMove(rules.Chance, r.match.state.Roll(random), now)
	}
	return nil, nil
}

// timeout returns the entry that ends the match on time, or nil if that is not due.
func (r *Room) timeout(now Moment) *Entry {
	at, outcome, ok := r.clocks.firstDeadline(r.match.status.ToAct)
	if !ok || now.Uptime < at+maxLag {
		return nil
	}
	return now.ending(rules.Nobody, outcome.Winner, outcome.Reason)
}

// BotCommand returns what the bot in a seat is to send, without an id, and without the move if the
// kind is [Play]. A bot accepts every offer but that of a draw.
func (r *Room) BotCommand(seat rules.Seat) Command {
	c := Command{Kind: Play, Match: r.match.number, Turn: r.turns[seat]}
	switch offer := r.offers.open; {
	case offer.Kind == Draw:
		c.Kind = Decline
	case offer != Offer{}:
		c.Kind = offer.Kind
	}
	return c
}

// TimeLeft returns what a seat had on its clock as its turn began. It reports false unless the seat
// is a player's and the clocks run.
func (r *Room) TimeLeft(seat rules.Seat) (time.Duration, bool) {
	if !seat.IsPlayer() || !r.clocks.started() {
		return 0, false
	}
	return r.clocks.left[seat], true
}

// IsLegal reports whether the rules would take a move.
func (r *Room) IsLegal(seat rules.Seat, move string) bool {
	_, _, err := r.match.state.Play(seat, move)
	return err == nil
}

// Suggest returns the move of the bot in a seat. It thinks until ctx ends at the latest.
func (r *Room) Suggest(ctx context.Context, seat rules.Seat, random *rand.Rand) string {
	return r.match.state.Suggest(ctx, BotLevel(r.Players[seat]), seat, random)
}
