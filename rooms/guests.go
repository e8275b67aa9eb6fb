package rooms

import (
	"context"
	"fmt"
	"slices"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rules"
)

// NewGuest admits a guest and returns the token that proves who they are. Only its hash is kept.
func (h *Hub) NewGuest(ctx context.Context, name string) (guest Guest, token string, err error) {
	if h.House().Locked {
		return Guest{}, "", rules.Refuse("locked")
	}
	guest, token, err = h.guests.Add(ctx, name)
	guest.Face = h.FaceOf(guest.ID)
	return guest, token, err
}

// Welcome is NewGuest for a person, who is given a name that no other guest has.
func (h *Hub) Welcome(ctx context.Context, name string) (guest Guest, token string, err error) {
	if h.House().Locked {
		return Guest{}, "", rules.Refuse("locked")
	}
	guest, token, err = h.guests.AddUnique(ctx, name)
	guest.Face = h.FaceOf(guest.ID)
	return guest, token, err
}

// ErrRemoved is the [ErrNotFound] for the token of a guest whom the host has removed.
var ErrRemoved = fmt.Errorf("the guest has been removed: %w", ErrNotFound)

// Identify returns the guest that a token belongs to, or an error that is [ErrNotFound].
func (h *Hub) Identify(ctx context.Context, token string) (Guest, error) {
	guest, err := h.guests.Identify(ctx, token)
	if err == nil && slices.Contains(h.house.Get().Removed, guest.ID) {
		return Guest{}, ErrRemoved
	}
	if err == nil && h.returns.NeedsNoting(guest.ID, token) && h.Ready() == nil {
		_ = h.returns.Note(ctx, guest.ID) // their next request tries again
	}
	return h.shown(guest), err
}

// Guest returns the guest with an id, or [ErrNotFound].
func (h *Hub) Guest(ctx context.Context, id string) (Guest, error) {
	guest, err := h.config.Store.GuestByID(ctx, id)
	return h.shown(guest), err
}

// NewestGuests returns up to limit guests, the last to come first.
func (h *Hub) NewestGuests(ctx context.Context, limit int) ([]Guest, error) {
	newest, err := h.config.Store.NewestGuests(ctx, limit)
	for i, guest := range newest {
		newest[i] = h.shown(guest)
	}
	return newest, err
}

// NameOf returns the name that [Hub.Guest] gives, from a cache, for lists that are drawn again and
// again. It is "" for a bot, and for a guest who cannot be looked up.
func (h *Hub) NameOf(ctx context.Context, guest string) string {
	return house.ShownName(h.house.Get(), guest, h.guests.CachedName(ctx, guest))
}

// shown gives a stored guest their face, and the name that the host's settings let everybody see.
func (h *Hub) shown(guest Guest) Guest {
	guest.Name = house.ShownName(h.house.Get(), guest.ID, guest.Name)
	guest.Face, guest.ChoseFace = h.FaceOf(guest.ID), h.faces.Get(guest.ID) != 0
	return guest
}

// Rename changes a guest's name, at once in every room where they sit, and returns it as kept.
// A name that another guest has gets a number, so that thirty pupils can be told apart.
func (h *Hub) Rename(ctx context.Context, guest, name string) (kept string, err error) {
	if kept, err = h.guests.Rename(ctx, guest, name); err == nil {
		h.nodes.Send(cluster.News{Renamed: guest})
	}
	return kept, err
}

// FaceOf returns the face that a guest has chosen, or else one that follows from their id. It is 0 for a bot.
func (h *Hub) FaceOf(guest string) int { return h.faces.Of(guest) }

// ChooseFace gives a guest a face from 1 to [Faces], at once wherever they are shown.
func (h *Hub) ChooseFace(ctx context.Context, guest string, face int) error {
	return h.guardEraseFor(ctx, guest,
		func() error { return h.faces.Choose(ctx, guest, face) },
		func(ctx context.Context) error { return h.faces.Set(ctx, guest, 0) })
}

func (h *Hub) showFace(guest string) {
	h.tasks.Go(func() { h.guests.Reload(h.tasks.Context(), guest) })
}

// PlayerOf returns how a guest or a bot is shown, from a cache.
func (h *Hub) PlayerOf(ctx context.Context, guest string) Player {
	return Player{ID: guest, Name: h.NameOf(ctx, guest), Face: h.FaceOf(guest), Bot: fold.BotLevel(guest)}
}

func (h *Hub) showName(guest, name string) {
	h.rooms.ShowName(guest, name)
	h.quizzes.Redraw(guest)
	h.directory.Changed.Raise()
}
