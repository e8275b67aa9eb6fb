package directory

import (
	"fmt"
	"maps"

	"github.com/parlour/parlour/rooms/internal/fold"
)

// group names some of the listed and attended rooms: all of one phase, or those that wait with the same terms.
type group struct {
	phase fold.Phase
	terms string
}

const anyTerms = "any"

// termsOf relies on fmt, which prints a map in order of key.
func termsOf(game string, options map[string]string, clock string) string {
	return fmt.Sprintf("%s %q %s", game, options, clock)
}

func (r *openRoom) groups() []group {
	switch {
	case !r.Listed || !r.attended:
		return nil
	case r.Phase == fold.Playing:
		return []group{{phase: fold.Playing}}
	case r.Pairing == fold.AnyGame:
		return []group{{phase: fold.Waiting}, {fold.Waiting, anyTerms}}
	default:
		return []group{{phase: fold.Waiting}, {fold.Waiting, termsOf(r.Game, r.Options, r.Clock)}}
	}
}

// Has reports whether a room is open.
func (d *Directory) Has(code string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[code] != nil
}

// IsEmpty reports whether a room is open, and known to have no player in it.
func (d *Directory) IsEmpty(code string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[code] != nil && !d.rooms[code].attended
}

// Len returns how many rooms are open.
func (d *Directory) Len() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.rooms)
}

// AnyTimed reports whether a match is running whose clock is short enough for seconds to matter.
func (d *Directory) AnyTimed() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.timed > 0
}

// All returns every open room, listed or not, in no order.
func (d *Directory) All() (found []fold.Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, room := range d.rooms {
		found = append(found, room.Listing)
	}
	return found
}

// CountOf returns in how many open rooms a guest has a seat.
func (d *Directory) CountOf(guest string) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.byGuest[guest])
}

// Of returns the open rooms in which a guest has a seat, in no order.
func (d *Directory) Of(guest string) []fold.Listing {
	d.mu.Lock()
	defer d.mu.Unlock()
	return listings(d.byGuest[guest])
}

// ChallengesTo returns the rooms that wait for a guest, in no order.
func (d *Directory) ChallengesTo(guest string) []fold.Listing {
	d.mu.Lock()
	defer d.mu.Unlock()
	return listings(d.byRival[guest])
}

func listings(rooms []*openRoom) (found []fold.Listing) {
	for _, room := range rooms {
		found = append(found, room.Listing)
	}
	return found
}

// Newest returns up to limit listed and attended rooms of one phase, the newest first.
func (d *Directory) Newest(phase fold.Phase, limit int) (found []fold.Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if rooms := d.groups[group{phase: phase}]; rooms != nil && limit > 0 {
		rooms.Reverse(func(room *openRoom) bool {
			found = append(found, room.Listing)
			return len(found) < limit
		})
	}
	return found
}

// Page returns up to limit listed rooms whose codes come after the given one, in order of code. It
// leaves out a waiting room whose creator has left.
func (d *Directory) Page(after string, limit int) (found []fold.Listing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listed.Ascend(after, func(code string, room *openRoom) bool {
		if code != after && len(found) < limit {
			found = append(found, room.Listing)
		}
		return len(found) < limit
	})
	return found
}

// OldestMatch returns the room that has waited longest among those that suit what a guest wants, are
// not their own, and have a code that keep accepts. keep is called under the directory's lock.
func (d *Directory) OldestMatch(guest string, wanted fold.Settings, keep func(code string) bool) (_ fold.Listing, ok bool) {
	groups := []group{{phase: fold.Waiting}}
	if wanted.Pairing != fold.AnyGame {
		groups = []group{{fold.Waiting, anyTerms}, {fold.Waiting, termsOf(wanted.Game, wanted.Options, wanted.Clock.String())}}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	var oldest *openRoom
	for _, g := range groups {
		if d.groups[g] == nil {
			continue
		}
		d.groups[g].Scan(func(room *openRoom) bool {
			kept := keep(room.Code) && !fold.SeatAmong(room.Players, guest).IsPlayer()
			if kept && (oldest == nil || older(room, oldest)) {
				oldest = room
			}
			return !kept
		})
	}
	if oldest == nil {
		return fold.Listing{}, false
	}
	return oldest.Listing, true
}

// OwnMatch returns the newest room in which a guest already waits for what they want.
func (d *Directory) OwnMatch(guest string, wanted fold.Settings) (code string, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var newest *openRoom
	for _, room := range d.byGuest[guest] {
		sameGame := room.Game == wanted.Game && maps.Equal(room.Options, wanted.Options) && room.Clock == wanted.Clock.String()
		sameTerms := room.Pairing == wanted.Pairing && (sameGame || room.Pairing == fold.AnyGame)
		if room.Listed && room.Phase == fold.Waiting && sameTerms && (newest == nil || older(newest, room)) {
			newest = room
		}
	}
	if newest == nil {
		return "", false
	}
	return newest.Code, true
}
