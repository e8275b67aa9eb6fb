package rooms

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/parlour/parlour/rules"
)

const (
	// A bot waits from half of botPause to the whole of it, as uneven as a person, so that its
	// opponent sees their own move land before the reply does.
	botPause = 900 * time.Millisecond
	// botBudget bounds the thought for one move.
	botBudget = time.Second
)

// think has a bot send one command, by the same road as a person's. The room goes on meanwhile,
// and if that makes the command stale the bot is simply asked again.
func (l *live) think() error {
	if pause, _ := l.snapshot.Load().room.botPace(); !l.hub.pause(pause/2 + time.Duration(unpredictable.Float64()*float64(pause/2))) {
		return nil
	}
	err := l.actForBot(l.snapshot.Load().room)
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok && overtaken[refusal.Code] {
		return nil
	}
	return err
}

// overtaken holds the refusals that mean only that the room moved on first.
var overtaken = map[string]bool{"stale": true, "match-over": true, "no-offer": true}

// botPace returns the longest that a bot waits and may then think. It hurries as its clock runs down.
func (r *room) botPace() (pause, budget time.Duration) {
	if seat := r.due().bot; seat != rules.Nobody && r.clocks.started() {
		return min(botPause, r.clocks.left[seat]/50), min(botBudget, r.clocks.left[seat]/20)
	}
	return botPause, botBudget
}

func (l *live) actForBot(r *room) error {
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
		move, err := l.hub.suggest(r, seat)
		if err != nil {
			return err
		}
		c.Kind, c.Move = Play, move
	}
	c.ID = strconv.FormatUint(unpredictable.Uint64(), 36)
	_, err := l.do(l.hub.life, r.players[seat], c)
	return err
}

func (h *Hub) suggest(r *room, seat rules.Seat) (string, error) {
	if secrets := h.House().Secrets[r.settings.Game]; len(secrets) > 0 {
		// One that is not legal here, because the secret is set or the alphabet differs, is passed over.
		secret := secrets[unpredictable.IntN(len(secrets))]
		if _, _, err := r.match.state.Play(seat, secret); err == nil {
			return secret, nil
		}
	}
	// A guest with many rooms thus holds one place in the queue, like any other.
	leave, err := h.opponents.enter(h.life, r.players[seat.Other()])
	if err != nil {
		return "", err
	}
	defer leave()
	if err := h.thinkers.enter(h.life); err != nil {
		return "", err
	}
	defer h.thinkers.leave()
	_, budget := r.botPace()
	ctx, cancel := context.WithTimeout(h.life, budget)
	defer cancel()
	level, _ := botLevel(r.players[seat])
	return r.match.state.Suggest(ctx, level, seat, unpredictable), nil
}
