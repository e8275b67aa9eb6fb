package rooms

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/parlour/parlour/rules"
)

// Pair finds a guest an opponent who wants the same game, options and clock. If the game is empty,
// or the pairing is [AnyGame], any will do. The guest is seated in the listed room that has waited
// longest, or else opens one with the wanted settings for the next to come.
//
// That room is the whole record of the wish, so a crash cannot pair anyone twice, and a guest who
// asks again gets the same room back and never meets themselves.
func (h *Hub) Pair(ctx context.Context, guest string, wanted Settings) (code string, err error) {
	wanted.Listed, wanted.Bot, wanted.Pairing = true, "", cmp.Or(wanted.Pairing, ThisGame)
	if wanted.Game == "" {
		wanted.Game, wanted.Options, wanted.Pairing = h.games[unpredictable.IntN(len(h.games))].Name(), nil, AnyGame
	}
	wanted, game, err := wanted.resolve(h.games)
	if err != nil {
		return "", err
	}
	if game.Players(wanted.Options) == 1 {
		return "", rules.Refuse("solo-room")
	}
	if err := h.pairing.enter(ctx); err != nil {
		return "", err
	}
	defer h.pairing.leave()

	own := ""
	for _, room := range h.candidates(guest, wanted) {
		if seatAmong(room.Players, guest).IsPlayer() {
			own = room.Code
			continue
		}
		var change *Settings
		if room.Pairing == AnyGame && wanted.Pairing == ThisGame {
			change = &wanted
		}
		err := h.withRoom(ctx, room.Code, func(l *live) error {
			_, err := l.join(ctx, guest, change)
			return err
		})
		if !isRefusal(err) {
			return room.Code, err
		}
	}
	if own != "" {
		return own, nil
	}
	return h.Create(ctx, guest, rules.Seat(unpredictable.IntN(2)), wanted)
}

// candidates returns the rooms of others that would suit, and the guest's own from an earlier
// identical wish, oldest first.
func (h *Hub) candidates(guest string, wanted Settings) []Listing {
	found := h.directory.find(func(room openRoom) bool {
		sameGame := room.Game == wanted.Game && maps.Equal(room.Options, wanted.Options) && room.Clock == wanted.Clock.String()
		switch {
		case room.Phase != Waiting:
			return false
		case seatAmong(room.Players, guest).IsPlayer():
			return room.Pairing == wanted.Pairing && (sameGame || room.Pairing == AnyGame)
		default:
			return room.attended && (sameGame || room.Pairing == AnyGame || wanted.Pairing == AnyGame)
		}
	})
	slices.SortFunc(found, func(a, b Listing) int { return a.Created.Compare(b.Created) })
	return found
}
