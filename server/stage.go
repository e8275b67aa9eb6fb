package server

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

// audience is the connections that are sent the same bytes. It has a language only if it gets HTML.
type audience struct {
	seat rules.Seat
	lang *i18n.Lang
}

// stages holds a stage for each room that has a socket.
type stages struct {
	mu     sync.Mutex
	byRoom map[string]*stage
}

// stage draws a room once for each audience, however many connections that has.
type stage struct {
	sockets int // guarded by stages.mu

	// slots is a list that only grows at its head, so a delivery takes no lock.
	slots atomic.Pointer[slot]
}

// slot has its own lock, so that drawing for spectators never holds up a player.
type slot struct {
	who  audience
	next *slot

	drawing sync.Mutex
	latest  atomic.Pointer[showing]
}

func (all *stages) enter(code string) *stage {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byRoom == nil {
		all.byRoom = map[string]*stage{}
	}
	if all.byRoom[code] == nil {
		all.byRoom[code] = &stage{}
	}
	all.byRoom[code].sockets++
	return all.byRoom[code]
}

func (all *stages) leave(code string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byRoom[code].sockets--; all.byRoom[code].sockets == 0 {
		delete(all.byRoom, code)
	}
}

// shelfLife is how long a showing may be handed out, since the times on its clocks are as of its making.
const shelfLife = 200 * time.Millisecond

func (s *stage) slotOf(who audience) *slot {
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

func (s *stage) show(snapshot *rooms.Snapshot, who audience) (*showing, error) {
	place := s.slotOf(who)
	if last := place.latest.Load(); last.serves(snapshot) {
		return last, nil
	}
	place.drawing.Lock()
	defer place.drawing.Unlock()
	if last := place.latest.Load(); last.serves(snapshot) {
		return last, nil
	}
	next, err := newShowing(snapshot, who, nil)
	if err == nil {
		place.latest.Store(next)
	}
	return next, err
}

// showing is a snapshot as one audience is sent it: a picture, or the parts of the JSON.
type showing struct {
	snapshot *rooms.Snapshot
	made     time.Time
	picture  *picture

	state    []byte
	presence presenceMessage
	chat     []rooms.ChatLine
}

func newShowing(snapshot *rooms.Snapshot, who audience, past *rooms.Past) (*showing, error) {
	next, view := &showing{snapshot: snapshot, made: time.Now()}, snapshot.View(who.seat)
	if who.lang == nil {
		next.state, next.presence, next.chat = encode(stateOf(view)), presenceOf(view), view.Chat
		return next, nil
	}
	frame, err := web.RoomFrame(who.lang, view, past)
	next.picture = newPicture(frame)
	return next, err
}

func (s *showing) serves(snapshot *rooms.Snapshot) bool {
	return s != nil && s.snapshot == snapshot && time.Since(s.made) < shelfLife
}

// since returns the messages for a connection that was last sent an earlier showing, or none.
func (s *showing) since(earlier *showing, withPresence bool) (messages [][]byte) {
	if earlier == nil {
		earlier = &showing{}
	}
	if s.picture != nil {
		return s.picture.since(earlier.picture)
	}
	if earlier.snapshot == nil || earlier.snapshot.Version() != s.snapshot.Version() {
		messages = append(messages, s.state)
	}
	if withPresence && s.presence != earlier.presence {
		messages = append(messages, encode(s.presence))
	}
	heard := map[bool]int{} // the last number in each channel
	for _, line := range earlier.chat {
		heard[line.Spectators] = line.Number
	}
	for _, line := range s.chat {
		if line.Number > heard[line.Spectators] {
			messages = append(messages, encode(chatMessage{"chat", line}))
		}
	}
	return messages
}
