package rooms

import (
	"context"
	"fmt"
)

// Table is a room as a lobby shows it.
type Table struct {
	Listing
	// Seated is by seat. Only names and bots' levels are filled in.
	Seated [2]Player
}

// LobbyChanged yields after any change to what [Hub.Lobby] returns. It is for one receiver.
func (h *Hub) LobbyChanged() <-chan struct{} { return h.directory.changed }

// Lobby returns up to limit listed rooms of one phase that have a player in them, newest first.
func (h *Hub) Lobby(ctx context.Context, phase Phase, limit int) []Table {
	return h.tables(ctx, h.directory.newest(shelf{phase: phase}, limit))
}

// Listed pages through the listed rooms that are playing, or waiting and not left by their creator.
// It returns up to limit of them whose codes come after the given one, in order of code.
func (h *Hub) Listed(ctx context.Context, after string, limit int) []Table {
	return h.tables(ctx, h.directory.page(after, limit))
}

// RoomsOf returns up to limit rooms in which a guest has a seat, the latest first.
func (h *Hub) RoomsOf(ctx context.Context, guest string, limit int) ([]Table, error) {
	found, err := h.store.RoomsOf(ctx, guest, limit)
	if err != nil {
		return nil, fmt.Errorf("reading a guest's rooms: %w", err)
	}
	return h.tables(ctx, found), nil
}

func (h *Hub) tables(ctx context.Context, listings []Listing) []Table {
	tables := make([]Table, len(listings))
	for i, listing := range listings {
		tables[i].Listing = listing
		for seat, id := range listing.Players {
			tables[i].Seated[seat].Name = h.listedName(ctx, id)
			tables[i].Seated[seat].Bot, _ = botLevel(id)
		}
	}
	return tables
}
