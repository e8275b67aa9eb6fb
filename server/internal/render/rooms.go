// Package render draws what sockets are sent. Sockets that see the same share one drawing, and each
// gets only what it lacks. A [Room] does this for a room, a [Quiz] for a quiz, and [Pages] for the lobby
// and other live pages.
//
// Those pages are panels that are drawn again after any change, at most four times a second. Each has its own
// lock, so a slow one holds up no other. A new reader never gets a drawing older than their page: a few get a
// fresh one at once, and the rest of a crowd shares the next.
package render

import (
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Audience is the connections that are sent the same bytes. It has a language only if it gets HTML.
type Audience struct {
	Seat rules.Seat
	Lang *i18n.Lang
}

// Room draws a room once for each audience, however many connections that has.
type Room struct {
	// audiences is a list that only grows at its head, so a delivery takes no lock.
	audiences atomic.Pointer[slot]
}

// slot holds an audience's latest output. It has its own lock, so that drawing for spectators never
// holds up a player.
type slot struct {
	who  Audience
	next *slot

	drawing sync.Mutex
	latest  atomic.Pointer[Output]
}

func (r *Room) slotOf(who Audience) *slot {
	for {
		head := r.audiences.Load()
		for found := head; found != nil; found = found.next {
			if found.who == who {
				return found
			}
		}
		r.audiences.CompareAndSwap(head, &slot{who: who, next: head})
	}
}

// Draw returns the audience's output of a snapshot, and draws it unless that has just been done.
func (r *Room) Draw(snapshot *rooms.Snapshot, who Audience) (*Output, error) {
	found := r.slotOf(who)
	if last := found.latest.Load(); last.isFreshFor(snapshot) {
		return last, nil
	}
	found.drawing.Lock()
	defer found.drawing.Unlock()
	if last := found.latest.Load(); last.isFreshFor(snapshot) {
		return last, nil
	}
	next, err := Draw(snapshot, who, nil)
	if err == nil {
		found.latest.Store(next)
	}
	return next, err
}
