package rooms

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/parlour/parlour/rules"
)

const (
	// botPause lets a person see their own move land before the reply does.
	botPause = 600 * time.Millisecond
	// botBudget bounds the thought for one move.
	botBudget = time.Second
)

// think has a bot send one command, by the same road as a person's. The room goes on meanwhile,
// and if that makes the command stale the bot is simply asked again.
func (l *live) think() {
	var err error
	if l.hub.pause(l.snapshot.Load().room.botPause()) {
		err = l.actForBot(l.snapshot.Load().room)
	}
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok && overtaken[refusal.Code] {
		err = nil
	}
	l.finish(&l.thinking, err)
}

// overtaken holds the refusals that mean only that the room moved on first.
var overtaken = map[string]bool{"stale": true, "match-over": true, "no-offer": true}

func (r room) botPause() time.Duration {
	if seat := r.due().bot; seat != rules.Nobody && r.clocks.started() {
		return min(botPause, r.clocks.left[seat]/50)
	}
	return botPause
}

func (l *live) actForBot(r room) error {
	seat := r.due().bot
	if seat == rules.Nobody {
		return nil
	}
	c := Command{Match: r.match.number, Turn: r.turns[seat]}
	// A bot grants rematches and takebacks, and plays on when offered a draw.
	switch offer := r.offers.open; {
	case offer.Kind == Draw:
		c.Kind = Decline
	case offer != Offer{}:
		c.Kind = offer.Kind
	default:
		if err := l.hub.thinkers.enter(l.hub.life); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(l.hub.life, botBudget)
		level, _ := botLevel(r.players[seat])
		c.Kind, c.Move = Play, r.match.state.Suggest(ctx, level, seat, unpredictable)
		cancel()
		l.hub.thinkers.leave()
	}
	c.ID = strconv.FormatUint(unpredictable.Uint64(), 36)
	_, err := l.do(l.hub.life, r.players[seat], c)
	return err
}
