package rooms

import (
	"cmp"
	"context"
	"maps"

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
	if err := h.mayOpen(guest); err != nil {
		return "", err
	}
	if err := h.pairing.enter(ctx); err != nil {
		return "", err
	}
	defer h.pairing.leave()

	if code, err := h.joinOldest(ctx, guest, wanted); code != "" {
		return code, err
	}
	if own := h.earlierWish(guest, wanted); own != nil {
		return own.Code, nil
	}
	code, err = h.openWish(ctx, guest, wanted)
	if err != nil || h.cluster == nil {
		return code, err
	}
	return h.meetEarlierWish(ctx, guest, wanted, code)
}

func (h *Hub) openWish(ctx context.Context, guest string, wanted Settings) (code string, err error) {
	return h.Create(ctx, guest, rules.Seat(unpredictable.IntN(2)), wanted)
}

// joinOldest returns no code if no room would do.
func (h *Hub) joinOldest(ctx context.Context, guest string, wanted Settings) (code string, err error) {
	refused := map[string]bool{}
	open := func(room *openRoom) bool { return !refused[room.Code] && !seatAmong(room.Players, guest).IsPlayer() }
	for shelves := suiting(wanted); ; {
		room := h.directory.oldest(shelves, open)
		if room == nil {
			return "", nil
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
		refused[room.Code] = true
	}
}

// suiting returns the shelves on which every room would do.
func suiting(wanted Settings) []shelf {
	if wanted.Pairing == AnyGame {
		return []shelf{{phase: Waiting}}
	}
	return []shelf{{Waiting, anyWish}, {Waiting, wishFor(wanted.Game, wanted.Options, wanted.Clock.String())}}
}

// earlierWish returns the newest room in which the guest already waits with this wish, or nil.
func (h *Hub) earlierWish(guest string, wanted Settings) (own *openRoom) {
	for _, room := range h.directory.of(guest) {
		sameGame := room.Game == wanted.Game && maps.Equal(room.Options, wanted.Options) && room.Clock == wanted.Clock.String()
		sameWish := room.Pairing == wanted.Pairing && (sameGame || room.Pairing == AnyGame)
		if room.Listed && room.Phase == Waiting && sameWish && (own == nil || older(own, room)) {
			own = room
		}
	}
	return own
}
