package rooms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// Two guests who ask two nodes for an opponent at once would each open a room, and wait for ever.
// So each such room is also added to one short stream. That puts them in order, and the later of
// the two guests gives theirs up.

const (
	wishStream = "_wishes"
	// recentWishes is how far back to look. The nodes have heard of anything older.
	recentWishes = 8
)

// meetEarlierWish returns the room in which the guest ends up, who has just opened one. It needs
// the pairing gate.
func (h *Hub) meetEarlierWish(ctx context.Context, guest string, wanted Settings, own string) (code string, err error) {
	// Each round but the last has seated somebody else.
	for range maxConflicts {
		earlier, err := h.addWish(ctx, own)
		if err != nil {
			return "", err
		}
		rival := h.directory.oldest(suiting(wanted), func(room *openRoom) bool {
			return slices.Contains(earlier, room.Code) && !seatAmong(room.Players, guest).IsPlayer()
		})
		if rival == nil {
			return own, nil
		}
		if withdrawn, err := h.withdraw(ctx, own); !withdrawn {
			return own, err
		}
		if code, err := h.joinOldest(ctx, guest, wanted); code != "" {
			return code, err
		}
		if own, err = h.openWish(ctx, guest, wanted); err != nil {
			return "", err
		}
	}
	return own, nil
}

// addWish returns the codes that came just before, once the directory has their rooms.
func (h *Hub) addWish(ctx context.Context, code string) (earlier []string, err error) {
	for range maxConflicts {
		wishes, err := h.store.ReadChat(ctx, wishStream)
		if err == nil {
			var end Position
			if len(wishes) > 0 {
				end = wishes[len(wishes)-1].Position
			}
			_, err = h.store.AddChat(ctx, wishStream, end, []byte(code), time.Now())
		}
		if errors.Is(err, ErrConflict) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("storing a wish to be paired: %w", err)
		}
		for _, wish := range wishes[max(0, len(wishes)-recentWishes):] {
			earlier = append(earlier, string(wish.Data))
			h.learnOfWish(ctx, string(wish.Data))
		}
		return earlier, nil
	}
	return nil, errors.New("the wishes to be paired do not settle")
}

// learnOfWish loads a waiting room whose news is still on its way. If that fails, the two guests
// still see each other's rooms in the lobby.
func (h *Hub) learnOfWish(ctx context.Context, code string) {
	if h.directory.has(code) {
		return
	}
	if r, err := h.peek(ctx, code); err == nil && r.phase == Waiting {
		_, _ = h.Look(ctx, code)
	}
}

// withdraw closes a room, unless somebody has joined it.
func (h *Hub) withdraw(ctx context.Context, code string) (withdrawn bool, err error) {
	err = h.intervene(ctx, code, func(r *room, now moment) (entry, error) {
		if withdrawn = r.phase == Closed; r.phase != Waiting {
			return entry{}, errSettled
		}
		return now.entry(cancelled, rules.Nobody), nil
	})
	return withdrawn, err
}
