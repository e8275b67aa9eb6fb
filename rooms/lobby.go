package rooms

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Table is a room as a lobby shows it.
type Table struct {
	Listing
	// Seated is by seat. Only who they are is filled in.
	Seated [2]Player
}

// LobbyChanged yields after any change to what [Hub.Lobby] returns. It is for one receiver.
func (h *Hub) LobbyChanged() <-chan struct{} { return h.directory.Changed }

// Lobby returns up to limit listed rooms of one phase that have a player in them, newest first.
func (h *Hub) Lobby(ctx context.Context, phase Phase, limit int) []Table {
	return h.withNames(ctx, h.directory.Newest(phase, limit))
}

// Listed pages through the listed rooms that are playing, or waiting and not left by their creator.
// It returns up to limit of them whose codes come after the given one, in order of code.
func (h *Hub) Listed(ctx context.Context, after string, limit int) []Table {
	return h.withNames(ctx, h.directory.Page(after, limit))
}

// RoomsOf returns up to limit rooms in which a guest has a seat, the latest first.
func (h *Hub) RoomsOf(ctx context.Context, guest string, limit int) ([]Table, error) {
	found, err := h.config.Store.RoomsOf(ctx, guest, limit)
	if err != nil {
		return nil, fmt.Errorf("reading a guest's rooms: %w", err)
	}
	return h.withNames(ctx, found), nil
}

// OpenCount returns how many rooms are waiting or playing.
func (h *Hub) OpenCount() int { return h.directory.Len() }

// OpenTables returns every room that is waiting or playing, listed or not, oldest first.
func (h *Hub) OpenTables(ctx context.Context) []Table {
	return h.withNames(ctx, slices.SortedFunc(slices.Values(h.directory.All()), byAge))
}

// OpenRoomsOf returns the rooms that are waiting or playing in which a guest has a seat, oldest first.
// Unlike [Hub.RoomsOf] it does not read the store, unless for a name.
func (h *Hub) OpenRoomsOf(ctx context.Context, guest string) []Table {
	return h.withNames(ctx, slices.SortedFunc(slices.Values(h.directory.Of(guest)), byAge))
}

func byAge(a, b Listing) int {
	return cmp.Or(a.Created.Compare(b.Created), strings.Compare(a.Code, b.Code))
}

func (h *Hub) withNames(ctx context.Context, listings []Listing) []Table {
	tables := make([]Table, len(listings))
	for i, listing := range listings {
		tables[i].Listing = listing
		for seat, id := range listing.Players {
			tables[i].Seated[seat] = h.PlayerOf(ctx, id)
		}
	}
	return tables
}
