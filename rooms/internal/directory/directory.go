// Package directory keeps the open rooms in memory, for the lobby and for pairing. It has them in
// each order in which they are asked for, so a query costs what its answer does.
package directory

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/btree"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/task"
)

// Directory is safe for concurrent use.
type Directory struct {
	// Changed is raised once the lobby may differ.
	Changed task.Signal
	put     func(before, after fold.Listing)

	mu sync.Mutex
	// Only add and remove change these six.
	rooms   map[string]*openRoom
	byGuest map[string][]*openRoom
	byRival map[string][]*openRoom
	listed  btree.Map[string, *openRoom]       // by code
	groups  map[group]*btree.BTreeG[*openRoom] // oldest first; none is empty
	timed   int
	// sweep marks the rooms that nobody has come back to as empty.
	sweep *time.Timer
}

// openRoom never changes once it is in the directory.
type openRoom struct {
	fold.Listing
	attended bool
	// left is set if the room is unattended because a player went, and not because none has come
	// yet: a program may well open a room long before it connects.
	left bool
	// assumed is set until a node that has the room in memory has said who is in it.
	assumed bool
}

func (r *openRoom) isTimed() bool { return r.Phase == fold.Playing && fold.IsQuick(r.Clock) }

// older breaks ties so that the lobby, which reads backwards, has them in order of code.
func older(a, b *openRoom) bool {
	return cmp.Or(a.Created.Compare(b.Created), strings.Compare(b.Code, a.Code)) < 0
}

// New returns an empty directory, which calls put after each Put, outside its lock. before is zero for
// a room that was not open.
func New(put func(before, after fold.Listing)) *Directory {
	return &Directory{
		Changed: task.NewSignal(), rooms: map[string]*openRoom{}, byGuest: map[string][]*openRoom{},
		put: put, byRival: map[string][]*openRoom{}, groups: map[group]*btree.BTreeG[*openRoom]{},
	}
}

// Put takes in the latest of a room, which leaves the directory unless it is open. attended says that
// a player is in it, and visited that one has come and gone.
func (d *Directory) Put(listing fold.Listing, attended, visited bool) {
	var before fold.Listing
	d.mu.Lock()
	if known := d.rooms[listing.Code]; known != nil {
		before, visited = known.Listing, visited || known.left
		d.remove(known)
	}
	if listing.Phase == fold.Waiting || listing.Phase == fold.Playing {
		d.add(&openRoom{Listing: listing, attended: attended, left: visited && !attended})
	}
	d.mu.Unlock()
	d.put(before, listing)
	d.Changed.Raise()
}

// Delete takes a room out.
func (d *Directory) Delete(code string) { d.Put(fold.Listing{Code: code}, false, false) }

// Replace swaps the rooms for those of the store's index. Who is in each is then a guess: as before,
// or else that someone is. A room that has had no Put after the grace counts as empty.
func (d *Directory) Replace(open []fold.Listing, grace time.Duration) {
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
	if d.sweep != nil {
		d.sweep.Stop()
	}
	if len(open) > 0 {
		d.sweep = time.AfterFunc(grace, d.markAssumedEmpty)
	}
	d.Changed.Raise()
}

// Clear empties the directory, and stops its timer.
func (d *Directory) Clear() { d.Replace(nil, 0) }

func (d *Directory) markAssumedEmpty() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, room := range d.rooms {
		if room.assumed {
			d.remove(room)
			d.add(&openRoom{Listing: room.Listing, left: true})
		}
	}
	d.Changed.Raise()
}

// add needs mu.
func (d *Directory) add(room *openRoom) {
	d.rooms[room.Code] = room
	for _, guest := range room.Players {
		if fold.IsPerson(guest) {
			d.byGuest[guest] = append(d.byGuest[guest], room)
		}
	}
	if room.Rival != "" {
		d.byRival[room.Rival] = append(d.byRival[room.Rival], room)
	}
	if room.Listed && (!room.left || room.Phase == fold.Playing) {
		d.listed.Set(room.Code, room)
	}
	for _, g := range room.groups() {
		if d.groups[g] == nil {
			d.groups[g] = btree.NewBTreeGOptions(older, btree.Options{NoLocks: true})
		}
		d.groups[g].Set(room)
	}
	if room.isTimed() {
		d.timed++
	}
}

// remove needs mu.
func (d *Directory) remove(room *openRoom) {
	delete(d.rooms, room.Code)
	for _, guest := range room.Players {
		removeFrom(d.byGuest, guest, room)
	}
	removeFrom(d.byRival, room.Rival, room)
	d.listed.Delete(room.Code)
	for _, g := range room.groups() {
		if d.groups[g].Delete(room); d.groups[g].Len() == 0 {
			delete(d.groups, g)
		}
	}
	if room.isTimed() {
		d.timed--
	}
}

func removeFrom(index map[string][]*openRoom, guest string, room *openRoom) {
	if rest := slices.DeleteFunc(index[guest], func(r *openRoom) bool { return r == room }); len(rest) > 0 {
		index[guest] = rest
	} else {
		delete(index, guest)
	}
}
