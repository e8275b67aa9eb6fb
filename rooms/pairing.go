package rooms

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/live"
	"github.com/parlour/parlour/rooms/internal/random"
	"github.com/parlour/parlour/rules"
)

// Pair finds a guest an opponent who wants the same game, options and clock. If the game is empty,
// or the pairing is [AnyGame], any will do. The guest is seated in the listed room that has waited
// longest, or else opens one with the wanted settings for the next to come.
//
// That room is the whole record of the request, so a crash cannot pair anyone twice, and a guest who
// asks again never meets themselves. They get the same room back, unless another would suit by then.
func (h *Hub) Pair(ctx context.Context, guest string, wanted Settings) (code string, err error) {
	wanted.Listed, wanted.ByLink, wanted.Bot, wanted.Rival = true, false, "", ""
	wanted.Pairing = cmp.Or(wanted.Pairing, ThisGame)
	if games := h.Games(); wanted.Game == "" {
		wanted.Game, wanted.Options, wanted.Pairing = games[random.Secure.IntN(len(games))].Name(), nil, AnyGame
	}
	wanted, game, err := fold.Resolve(wanted, h.Games())
	if err != nil {
		return "", err
	}
	if game.Players(wanted.Options) == 1 {
		return "", rules.Refuse("solo-room")
	}
	if err := h.checkOpenRooms(guest); err != nil { // or every waiting room would be tried in turn
		return "", err
	}
	err = h.pairing.Do(ctx, func() error {
		code, err = h.pair(ctx, guest, wanted)
		return err
	})
	return code, err
}

// PairAgain is for a guest who comes back to a room that Pair opened for them. Nobody is paired with
// a room whose guest is away, so another who would suit may have opened their own meanwhile. If so, it
// closes this room and seats the guest there. It returns the room that the guest ends up in.
func (h *Hub) PairAgain(ctx context.Context, code, guest string) (now string, err error) {
	var room *fold.Room
	if err := h.withRoom(ctx, code, func(r *live.Room) error { room = r.State(); return nil }); err != nil {
		return "", err
	}
	now = room.Code
	if room.Phase != Waiting || room.Settings.Pairing == "" {
		return now, nil
	}
	err = h.pairing.Do(ctx, func() error {
		// The other guest may have come back too, and have been quicker.
		if own, _ := h.directory.OwnMatch(guest, room.Settings); own == room.Code {
			now, err = h.pair(ctx, guest, room.Settings)
		}
		return err
	})
	return now, err
}

// pair needs the pairing lock, and takes resolved settings.
func (h *Hub) pair(ctx context.Context, guest string, wanted Settings) (code string, err error) {
	if own, waiting := h.directory.OwnMatch(guest, wanted); waiting {
		if closed, err := h.closeIfMatched(ctx, guest, wanted, own, func(string) bool { return true }); !closed {
			return own, err
		}
	}
	// Each round but the last has seated somebody else.
	const mostRounds = 100
	for round := 1; ; round++ {
		if code, err := h.joinOldest(ctx, guest, wanted); code != "" {
			return code, err
		}
		if code, err = h.create(ctx, guest, rules.Seat(random.Secure.IntN(2)), wanted); err != nil || round == mostRounds {
			return code, err
		}
		if closed, err := h.yieldToEarlier(ctx, guest, wanted, code); !closed {
			return code, err
		}
	}
}

// joinOldest returns no code if no room would do.
func (h *Hub) joinOldest(ctx context.Context, guest string, wanted Settings) (code string, err error) {
	refused := map[string]bool{}
	for {
		room, found := h.directory.OldestMatch(guest, wanted, func(code string) bool { return !refused[code] })
		if !found {
			return "", nil
		}
		var change *Settings
		if room.Pairing == AnyGame && wanted.Pairing == ThisGame {
			change = &wanted
		}
		if _, err := h.join(ctx, room.Code, guest, change); rules.CodeOf(err) == "" {
			return room.Code, err
		}
		refused[room.Code] = true
	}
}

// yieldToEarlier closes the room that a guest has just opened, if one that suits them was opened just
// before on another node and nobody has joined theirs. Both guests would otherwise wait for ever.
func (h *Hub) yieldToEarlier(ctx context.Context, guest string, wanted Settings, own string) (closed bool, err error) {
	earlier, err := h.enqueue(ctx, own)
	if len(earlier) == 0 {
		return false, err
	}
	return h.closeIfMatched(ctx, guest, wanted, own, func(code string) bool { return slices.Contains(earlier, code) })
}

// enqueue returns the rooms that any node has opened just before a waiting one. The directory has those that still wait.
func (h *Hub) enqueue(ctx context.Context, own string) (earlier []string, err error) {
	earlier, err = h.nodes.Enqueue(ctx, own)
	for _, code := range earlier {
		h.loadIfWaiting(ctx, code)
	}
	return earlier, err
}

// closeIfMatched closes a guest's own waiting room, if another that keep accepts suits them.
func (h *Hub) closeIfMatched(ctx context.Context, guest string, wanted Settings, own string, keep func(code string) bool) (closed bool, err error) {
	if _, found := h.directory.OldestMatch(guest, wanted, keep); !found {
		return false, nil
	}
	return h.closeIfWaiting(ctx, own)
}

func (h *Hub) closeIfWaiting(ctx context.Context, code string) (closed bool, err error) {
	err = h.update(ctx, code, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		if closed = room.Phase == Closed; room.Phase != Waiting {
			return nil, nil
		}
		return room.DecideAbort(now)
	})
	return closed, err
}

// loadIfWaiting brings a room into the directory whose news is still on its way. If that fails, the
// two guests still see each other's rooms in the lobby.
func (h *Hub) loadIfWaiting(ctx context.Context, code string) {
	if h.directory.Has(code) {
		return
	}
	if room, err := h.rooms.Peek(ctx, code); err == nil && room.Phase == Waiting {
		_, _ = h.Look(ctx, code)
	}
}
