package rooms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// The caller of each method in this file checks that the request is the host's.

// House returns what the host has decided. Readers must not change it.
func (h *Hub) House() House { return *h.house.Get() }

// ChangeHouse stores a change, and then brings it to every room. After a race it calls change again.
func (h *Hub) ChangeHouse(ctx context.Context, change func(*House)) error {
	return h.house.Change(ctx, change)
}

// Lists returns the host's named lists of secrets for a game, by name.
func (h *Hub) Lists(game string) []List { return h.lists.Of(game) }

// SaveList adds a list, or replaces the one with its id. A list without moves is deleted.
func (h *Hub) SaveList(ctx context.Context, list List) error { return h.lists.Save(ctx, list) }

func (h *Hub) showHouse(before, after *House) {
	h.clock.SetPaused(after.Paused)
	for _, guest := range after.Removed {
		if !slices.Contains(before.Removed, guest) {
			h.signOut(guest)
		}
	}
	h.rooms.ShowHouse()
	h.quizzes.Redraw("")
	h.directory.Changed.Raise()
}

// Rule is [Hub.RuleMatch] for whichever match is the latest, in a room that is not closed.
func (h *Hub) Rule(ctx context.Context, code string, winner rules.Seat) error {
	var match int // so that a rematch between two tries is not ruled on
	return h.rule(ctx, code, winner, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		if room.Phase == Closed {
			return nil, rules.Refuse(RefusalRoomClosed)
		}
		match = cmp.Or(match, room.Matches())
		return room.DecideRuling(match, winner, now)
	})
}

// RuleMatch gives a match to a winner, or makes it a draw with [rules.Nobody]. It ends one that is
// running, and corrects one that has finished, even in a closed room. It refuses any match but the
// room's latest, since a rematch swaps the seats.
func (h *Hub) RuleMatch(ctx context.Context, code string, match int, winner rules.Seat) error {
	return h.rule(ctx, code, winner, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		return room.DecideRuling(match, winner, now)
	})
}

func (h *Hub) rule(ctx context.Context, code string, winner rules.Seat, decide fold.Decision) error {
	if !winner.IsPlayer() && winner != rules.Nobody {
		return rules.Refuse("bad-seat")
	}
	return h.update(ctx, code, decide)
}

// CloseRoom shuts a room for good, and calls off a match that is running in it.
func (h *Hub) CloseRoom(ctx context.Context, code string) error {
	return h.update(ctx, code, (*fold.Room).DecideClose)
}

// Remove signs a guest out for good, by adding them to [House]'s Removed. They lose their running
// matches, their waiting rooms close, and nobody can have a rematch with them.
func (h *Hub) Remove(ctx context.Context, guest string) error {
	if _, err := h.Guest(ctx, guest); errors.Is(err, ErrNotFound) {
		return rules.Refuse("unknown-guest")
	} else if err != nil {
		return fmt.Errorf("looking up a guest: %w", err)
	}
	err := h.house.Change(ctx, func(house *House) {
		if !slices.Contains(house.Removed, guest) {
			house.Removed = append(house.Removed, guest)
		}
	})
	if err != nil {
		return err
	}
	// Any room does this by itself once it is in memory, and so does one that opens just now.
	return h.updateEach(ctx, append(h.directory.Of(guest), h.directory.ChallengesTo(guest)...), func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		return room.DecideRemoval([]string{guest}, now)
	})
}

// Transfer moves a guest to another device: it returns their new token, and signs out the old one.
// Their open rooms hear of it first, so that nobody can look at a secret this way unnoticed.
func (h *Hub) Transfer(ctx context.Context, guest string) (token string, err error) {
	transfersBefore := map[string]int{} // by room
	err = h.updateEach(ctx, h.directory.Of(guest), func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		if before, asked := transfersBefore[room.Code]; asked && room.Transfers > before {
			return nil, nil
		}
		transfersBefore[room.Code] = room.Transfers
		return room.Transfer(guest, now), nil
	})
	if err != nil {
		return "", err
	}
	if token, err = h.guests.ReplaceToken(ctx, guest); err == nil {
		h.signOut(guest)
		h.nodes.Send(cluster.News{SignedOut: guest})
	}
	return token, err
}

func (h *Hub) signOut(guest string) {
	h.rooms.SignOut(guest)
	h.quizzes.SignOut(guest)
	h.listeners.signedOut(guest)
}

func (h *Hub) updateEach(ctx context.Context, rooms []Listing, decide fold.Decision) error {
	for _, room := range rooms {
		// A room that cannot be opened shows no secret, and has no match to lose.
		if err := h.update(ctx, room.Code, decide); fold.IsFault(err) {
			return err
		}
	}
	return nil
}
