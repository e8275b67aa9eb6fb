package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/parlour/parlour/rules"
)

// Arrangement is a match that somebody other than its players has decided on.
type Arrangement struct {
	// Code comes from [NewCode]. Whoever stores it before arranging can repeat the call after a crash.
	Code string `json:"code"`
	// Players holds guest ids by seat. One may be from [BotGuest].
	Players  [2]string `json:"players"`
	Settings Settings  `json:"settings"`
	// Secrets, where not empty, are played for the seats as their first moves.
	Secrets [2]string `json:"secrets,omitzero"`
}

// BotGuest returns the guest id of the bot of a level.
func BotGuest(level rules.Level) string { return botPrefix + string(level) }

// IsBot reports whether a guest id is a bot's.
func IsBot(guest string) bool {
	_, isBot := botLevel(guest)
	return isBot
}

// Arrange opens a room with both seats taken, unless it has done so already. It returns
// [ErrConflict] if the code is another room's.
func (h *Hub) Arrange(ctx context.Context, a Arrangement) error {
	a.Settings.Bot, a.Settings.Pairing = "", ""
	settings, game, err := a.Settings.resolve(h.games)
	if err != nil {
		return err
	}
	if code, ok := parseCode(a.Code); !ok || code != a.Code || a.Players[0] == a.Players[1] || slices.Contains(a.Players[:], "") {
		return errors.New("an arrangement needs a code and two players")
	}
	if game.Players(settings.Options) == 1 {
		return rules.Refuse("solo-room")
	}
	for _, guest := range a.Players {
		if level, isBot := botLevel(guest); isBot {
			if err := checkLevel(game, level); err != nil {
				return err
			}
		}
	}
	return h.with(ctx, a.Code, func(l *live) error {
		err := l.settle(ctx, func(now moment) (entry, error) {
			if l.position != 0 {
				return l.room.decideSecrets(a, now)
			}
			e := now.entry(created, 0)
			e.Guest, e.Opponent, e.Settings = a.Players[0], a.Players[1], &settings
			l.expect(e.Guest)
			l.expect(e.Opponent)
			return e, nil
		})
		if refusal, ok := errors.AsType[*rules.Refusal](err); errors.Is(err, errAnotherRoom) || ok && refusal.Code == "no-room" {
			return ErrConflict
		}
		return err
	})
}

// errAnotherRoom is not ErrConflict, which would have the room catch up and decide again.
var errAnotherRoom = errors.New("the code is another room's")

// decideSecrets returns the next of an arrangement's secrets that is still to be played.
func (r *room) decideSecrets(a Arrangement, now moment) (entry, error) {
	if first, err := r.matchNumber(1); err != nil || first.players != a.Players || r.settings.Event != a.Settings.Event {
		return entry{}, errAnotherRoom
	}
	for _, seat := range r.match.status.ToAct.List() {
		moved := slices.ContainsFunc(r.match.moves, func(m Move) bool { return m.By == seat })
		if a.Secrets[seat] != "" && r.match.number == 1 && !moved {
			return r.decideMove(seat, a.Secrets[seat], now)
		}
	}
	return entry{}, errSettled
}
