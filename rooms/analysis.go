package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// RefusalEngineWithheld is the code for a guest who asks the engine about a game that they are playing against a person.
const RefusalEngineWithheld = "engine-withheld"

// Analyse weighs a position for a guest, with time that no bot needs. If one comes to need it, the
// refusal is "engine-busy". It may also be [RefusalEngineWithheld]. The game must have an analyst.
func (h *Hub) Analyse(ctx context.Context, guest string, game *rules.Game, match rules.Match, effort int) (e rules.Evaluation, err error) {
	if slices.ContainsFunc(h.directory.Of(guest), func(room Listing) bool {
		return room.Game == game.Name() && room.Phase == Playing && fold.IsPerson(room.Players[0]) && fold.IsPerson(room.Players[1])
	}) {
		return e, rules.Refuse(RefusalEngineWithheld)
	}
	err = h.bots.Lend(ctx, guest, func(ctx context.Context) error {
		err := Contain(func() error { e = game.Analyse(ctx, match, effort); return nil })
		if errors.Is(ctx.Err(), context.Canceled) {
			return rules.Refuse("engine-busy")
		}
		return err
	})
	return e, err
}
