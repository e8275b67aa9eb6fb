// Package stage draws what sockets are sent, once for all who see the same, and gives each socket
// only what it lacks. A [Stage] does so for a room, and [Pages] for the lobby and other live pages.
package stage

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

// Stages holds a stage for each room that has a socket. The zero value is ready.
type Stages struct {
	mu     sync.Mutex
	byRoom map[string]*Stage
}

// Stage draws a room once for each audience, however many connections that has.
type Stage struct {
	sockets int // guarded by Stages.mu

	// slots is a list that only grows at its head, so a delivery takes no lock.
	slots atomic.Pointer[slot]
}

// slot has its own lock, so that drawing for spectators never holds up a player.
type slot struct {
	who  Audience
	next *slot

	drawing sync.Mutex
	latest  atomic.Pointer[Showing]
}

// Enter returns a room's stage, which is kept until all who have entered leave.
func (all *Stages) Enter(code string) *Stage {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byRoom == nil {
		all.byRoom = map[string]*Stage{}
	}
	if all.byRoom[code] == nil {
		all.byRoom[code] = &Stage{}
	}
	all.byRoom[code].sockets++
	return all.byRoom[code]
}

// Leave undoes one Enter.
func (all *Stages) Leave(code string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byRoom[code].sockets--; all.byRoom[code].sockets == 0 {
		delete(all.byRoom, code)
	}
}

func (s *Stage) slotOf(who Audience) *slot {
	for {
		head := s.slots.Load()
		for place := head; place != nil; place = place.next {
			if place.who == who {
				return place
			}
		}
		s.slots.CompareAndSwap(head, &slot{who: who, next: head})
	}
}

// Show returns the audience's showing of a snapshot, and draws it unless that has just been done.
func (s *Stage) Show(snapshot *rooms.Snapshot, who Audience) (*Showing, error) {
	place := s.slotOf(who)
	if last := place.latest.Load(); last.serves(snapshot) {
		return last, nil
	}
	place.drawing.Lock()
	defer place.drawing.Unlock()
	if last := place.latest.Load(); last.serves(snapshot) {
		return last, nil
	}
	next, err := Draw(snapshot, who, nil)
	if err == nil {
		place.latest.Store(next)
	}
	return next, err
}
