package rooms

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// directory is the open rooms in memory, for the lobby and for pairing.
type directory struct {
	mu      sync.Mutex
	rooms   map[string]openRoom
	timed   int
	changed chan struct{} // holds a token once the lobby differs
}

type openRoom struct {
	Listing
	attended bool
}

func newDirectory() *directory {
	return &directory{rooms: map[string]openRoom{}, changed: make(chan struct{}, 1)}
}

func (l Listing) isTimed() bool { return l.Phase == Playing && l.Clock != "" }

func (d *directory) put(listing Listing, attended bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.rooms[listing.Code].isTimed() {
		d.timed--
	}
	if listing.isTimed() {
		d.timed++
	}
	if listing.Phase == Waiting || listing.Phase == Playing {
		d.rooms[listing.Code] = openRoom{listing, attended}
	} else {
		delete(d.rooms, listing.Code)
	}
	d.announce()
}

// desert marks the chosen rooms as having nobody in them.
func (d *directory) desert(chosen func(code string) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for code, room := range d.rooms {
		if chosen(code) {
			d.rooms[code] = openRoom{room.Listing, false}
		}
	}
	d.announce()
}

func (d *directory) announce() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

func (d *directory) anyTimed() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.timed > 0
}

// find returns the listed rooms that keep accepts, in no order.
func (d *directory) find(keep func(openRoom) bool) (found []Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, room := range d.rooms {
		if room.Listed && keep(room) {
			found = append(found, room.Listing)
		}
	}
	return found
}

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
	found := h.directory.find(func(room openRoom) bool { return room.Phase == phase && room.attended })
	slices.SortFunc(found, func(a, b Listing) int {
		return cmp.Or(b.Created.Compare(a.Created), strings.Compare(a.Code, b.Code))
	})
	return h.tables(ctx, found[:min(limit, len(found))])
}

// Listed pages through the listed rooms that are playing, or waiting with their creator there.
// It returns up to limit of them whose codes come after the given one, in order of code.
func (h *Hub) Listed(ctx context.Context, after string, limit int) []Table {
	found := h.directory.find(func(room openRoom) bool {
		return room.Code > after && (room.attended || room.Phase == Playing)
	})
	slices.SortFunc(found, func(a, b Listing) int { return strings.Compare(a.Code, b.Code) })
	return h.tables(ctx, found[:min(limit, len(found))])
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
			tables[i].Seated[seat].Name = h.nameOf(ctx, id)
			tables[i].Seated[seat].Bot, _ = botLevel(id)
		}
	}
	return tables
}
