package rooms

import "sync"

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
	// left is set if the room is unattended because a player went, and not because none has come
	// yet: a program may well open a room long before it connects.
	left bool
}

func newDirectory() *directory {
	return &directory{rooms: map[string]openRoom{}, changed: make(chan struct{}, 1)}
}

func (l Listing) isTimed() bool { return l.Phase == Playing && l.Clock != "" }

func (d *directory) put(listing Listing, attended, visited bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.rooms[listing.Code].isTimed() {
		d.timed--
	}
	if listing.isTimed() {
		d.timed++
	}
	if listing.Phase == Waiting || listing.Phase == Playing {
		d.rooms[listing.Code] = openRoom{listing, attended, !attended && (visited || d.rooms[listing.Code].left)}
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
			d.rooms[code] = openRoom{Listing: room.Listing, left: true}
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

// all returns every open room, listed or not, in no order.
func (d *directory) all() (found []Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, room := range d.rooms {
		found = append(found, room.Listing)
	}
	return found
}

func (d *directory) clear() {
	d.mu.Lock()
	defer d.mu.Unlock()
	clear(d.rooms)
	d.timed = 0
}
