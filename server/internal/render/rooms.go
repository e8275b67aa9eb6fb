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

// find searches the list that starts at s, and returns nil if the audience is not in it.
func (s *slot) find(who Audience) *slot {
	for s != nil && s.who != who {
		s = s.next
	}
	return s
}

func (r *Room) slotOf(who Audience) *slot {
	for {
		head := r.audiences.Load()
		if found := head.find(who); found != nil {
			return found
		}
		r.audiences.CompareAndSwap(head, &slot{who: who, next: head})
	}
}

// Draw returns the audience's output of a snapshot, and draws it unless that has just been done.
func (r *Room) Draw(snapshot *rooms.Snapshot, who Audience) (*Output, error) {
	if who.Lang == nil && who.Seat.IsPlayer() {
		// Two players' JSON costs less together, since most of the time goes on fetching the room from memory.
		if opponent := r.audiences.Load().find(Audience{Seat: who.Seat.Other()}); opponent != nil {
			_, _ = opponent.draw(snapshot) // only HTML can fail
		}
	}
	return r.slotOf(who).draw(snapshot)
}

func (s *slot) draw(snapshot *rooms.Snapshot) (*Output, error) {
	if last := s.latest.Load(); last.isFreshFor(snapshot) {
		return last, nil
	}
	s.drawing.Lock()
	defer s.drawing.Unlock()
	if last := s.latest.Load(); last.isFreshFor(snapshot) {
		return last, nil
	}
	next, err := Draw(snapshot, s.who, nil)
	if err == nil {
		s.latest.Store(next)
	}
	return next, err
}
