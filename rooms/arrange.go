package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/live"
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

// Arrange opens a room with both seats taken, unless it has done so already. It returns
// [ErrConflict] if the code is another room's.
func (h *Hub) Arrange(ctx context.Context, a Arrangement) error {
	a.Settings.Bot, a.Settings.Pairing, a.Settings.Rival = "", "", ""
	settings, game, err := fold.Resolve(a.Settings, h.Games())
	if err != nil {
		return err
	}
	if code, err := parseCode(a.Code); err != nil || code != a.Code || a.Players[0] == a.Players[1] || slices.Contains(a.Players[:], "") {
		return errors.New("an arrangement needs a code and two players")
	}
	if game.Players(settings.Options) == 1 {
		return rules.Refuse("solo-room")
	}
	for _, guest := range a.Players {
		if IsBot(guest) {
			if err := fold.CheckLevel(game, fold.BotLevel(guest)); err != nil {
				return err
			}
		}
	}
	err = h.openRoomFor(ctx, a.Code, a.Players, func(r *live.Room) error {
		return r.Update(ctx, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
			return room.DecideArranged(a.Players, a.Secrets, settings, now)
		})
	})
	if errors.Is(err, fold.ErrCodeTaken) || rules.CodeOf(err) == RefusalNoRoom { // a deleted room keeps its code
		return ErrConflict
	}
	return err
}

// openRoomFor opens a room in which both seats are taken at once.
func (h *Hub) openRoomFor(ctx context.Context, code string, players [2]string, open func(*live.Room) error) error {
	err := h.withNewRoom(ctx, code, players[:], open)
	if err == nil {
		h.withdrawChallenges(ctx, players)
	}
	return err
}
