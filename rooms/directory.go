package rooms

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/btree"
)

// directory is the open rooms in memory, for the lobby and for pairing. It keeps them in the orders
// in which they are asked for, so a question costs what its answer does. Only add and remove
// change what it holds.
type directory struct {
	changed signal // raised once the lobby differs

	mu      sync.Mutex
	rooms   map[string]*openRoom
	byGuest map[string][]*openRoom
	offered btree.Map[string, *openRoom]       // by code
	shelves map[shelf]*btree.BTreeG[*openRoom] // oldest first; none is empty
	timed   int
}

// openRoom never changes once it is in the directory.
type openRoom struct {
	Listing
	attended bool
	// left is set if the room is unattended because a player went, and not because none has come
	// yet: a program may well open a room long before it connects.
	left bool
	// assumed is set until a node that has the room in memory has spoken for it.
	assumed bool
}

// shelf names a group of listed and attended rooms: all of one phase, or those that wait with one wish.
type shelf struct {
	phase Phase
	wish  string
}

const anyWish = "any"

// wishFor relies on fmt, which prints a map in order of key.
func wishFor(game string, options map[string]string, clock string) string {
	return fmt.Sprintf("%s %q %s", game, options, clock)
}

func (r *openRoom) shelves() []shelf {
	switch {
	case !r.Listed || !r.attended:
		return nil
	case r.Phase == Playing:
		return []shelf{{phase: Playing}}
	case r.Pairing == AnyGame:
		return []shelf{{phase: Waiting}, {Waiting, anyWish}}
	default:
		return []shelf{{phase: Waiting}, {Waiting, wishFor(r.Game, r.Options, r.Clock)}}
	}
}

// older breaks ties so that the lobby, which reads backwards, has them in order of code.
func older(a, b *openRoom) bool {
	return cmp.Or(a.Created.Compare(b.Created), strings.Compare(b.Code, a.Code)) < 0
}

func (l Listing) isTimed() bool { return l.Phase == Playing && l.Clock != "" }

func newDirectory() *directory {
	return &directory{
		changed: make(signal, 1), rooms: map[string]*openRoom{}, byGuest: map[string][]*openRoom{},
		shelves: map[shelf]*btree.BTreeG[*openRoom]{},
	}
}

// put takes in the latest of a room, which leaves the directory unless it is open.
func (d *directory) put(listing Listing, attended, visited bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if before := d.rooms[listing.Code]; before != nil {
		visited = visited || before.left
		d.remove(before)
	}
	if listing.Phase == Waiting || listing.Phase == Playing {
		d.add(&openRoom{Listing: listing, attended: attended, left: visited && !attended})
	}
	d.changed.raise()
}

// add needs mu.
func (d *directory) add(room *openRoom) {
	d.rooms[room.Code] = room
	for _, guest := range room.Players {
		if guest != "" && !IsBot(guest) {
			d.byGuest[guest] = append(d.byGuest[guest], room)
		}
	}
	if room.Listed && (!room.left || room.Phase == Playing) {
		d.offered.Set(room.Code, room)
	}
	for _, s := range room.shelves() {
		if d.shelves[s] == nil {
			d.shelves[s] = btree.NewBTreeGOptions(older, btree.Options{NoLocks: true})
		}
		d.shelves[s].Set(room)
	}
	if room.isTimed() {
		d.timed++
	}
}

// remove needs mu.
func (d *directory) remove(room *openRoom) {
	delete(d.rooms, room.Code)
	for _, guest := range room.Players {
		d.byGuest[guest] = slices.DeleteFunc(d.byGuest[guest], func(r *openRoom) bool { return r == room })
		if len(d.byGuest[guest]) == 0 {
			delete(d.byGuest, guest)
		}
	}
	d.offered.Delete(room.Code)
	for _, s := range room.shelves() {
		if d.shelves[s].Delete(room); d.shelves[s].Len() == 0 {
			delete(d.shelves, s)
		}
	}
	if room.isTimed() {
		d.timed--
	}
}

// assume replaces the rooms with what the index has. Who is in them is then only a guess: as before,
// or else that someone is.
func (d *directory) assume(open []Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	before := maps.Clone(d.rooms)
	for _, room := range before {
		d.remove(room)
	}
	for _, listing := range open {
		room := &openRoom{Listing: listing, attended: true, assumed: true}
		if known := before[listing.Code]; known != nil {
			room.attended, room.left = known.attended, known.left
		}
		d.add(room)
	}
	d.changed.raise()
}

// desert marks the rooms of which nothing has been heard since assume as having nobody in them.
func (d *directory) desert() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, room := range d.rooms {
		if room.assumed {
			d.remove(room)
			d.add(&openRoom{Listing: room.Listing, left: true})
		}
	}
	d.changed.raise()
}

func (d *directory) has(code string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[code] != nil
}

func (d *directory) isDeserted(code string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[code] != nil && !d.rooms[code].attended
}

func (d *directory) count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.rooms)
}

func (d *directory) anyTimed() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.timed > 0
}

// newest returns up to limit rooms of a shelf, the newest first.
func (d *directory) newest(s shelf, limit int) (found []Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if rooms := d.shelves[s]; rooms != nil && limit > 0 {
		rooms.Reverse(func(room *openRoom) bool {
			found = append(found, room.Listing)
			return len(found) < limit
		})
	}
	return found
}

// oldest returns the oldest room on any of the shelves that keep accepts, or nil.
func (d *directory) oldest(shelves []shelf, keep func(*openRoom) bool) (found *openRoom) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range shelves {
		if d.shelves[s] == nil {
			continue
		}
		d.shelves[s].Scan(func(room *openRoom) bool {
			kept := keep(room)
			if kept && (found == nil || older(room, found)) {
				found = room
			}
			return !kept
		})
	}
	return found
}

// page returns up to limit of the rooms on offer whose codes come after the given one, in order.
func (d *directory) page(after string, limit int) (found []Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.offered.Ascend(after, func(code string, room *openRoom) bool {
		if code != after && len(found) < limit {
			found = append(found, room.Listing)
		}
		return len(found) < limit
	})
	return found
}

// of returns the open rooms in which a guest has a seat, in no order.
func (d *directory) of(guest string) []*openRoom {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.byGuest[guest])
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
