package live

import (
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/task"
)

// alarms loads a room when something is due in it, so that a match which nobody watches still ends.
// Loading is enough, since the room's scheduler does the rest. A visit leaves the alarm set, because
// its load may fail.
type alarms struct {
	set *Set

	mu     sync.Mutex
	byCode map[string]*time.Timer
}

// SetAlarms takes the open rooms of the store's index. It clears no alarm, which may be newer.
func (s *Set) SetAlarms(open []fold.Listing) {
	for _, listing := range open {
		if listing.Due != 0 {
			s.alarms.setAt(listing.Code, listing.Due)
		}
	}
}

// setAt replaces a room's alarm, by none if at is 0.
func (a *alarms) setAt(code string, at fold.Uptime) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if earlier := a.byCode[code]; earlier != nil {
		earlier.Stop()
		delete(a.byCode, code)
	}
	if s := a.set; at != 0 && !s.Tasks.Stopped() {
		a.byCode[code] = time.AfterFunc(at-s.Clock.Now(), func() { s.Tasks.Go(func() { s.wake(code) }) })
	}
}

func (a *alarms) stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, timer := range a.byCode {
		timer.Stop()
	}
}

// wake only sets the alarm anew if nothing is due yet. The index may be early, and every node has
// alarms for the other nodes' rooms, which it need not follow for that.
func (s *Set) wake(code string) {
	room, err := s.Peek(s.Tasks.Context(), code)
	if s.retryIfFault(code, err) {
		return
	}
	var at fold.Uptime
	if err == nil {
		at = room.Due().At()
	}
	switch wait := at - s.Clock.Now(); {
	case err != nil || at != 0 && wait < time.Millisecond: // which is the clock's precision
		s.load(code)
	case at != 0 && s.Clock.Stopped():
		s.alarms.setAt(code, at+task.RetryAfter) // or one that is nearly due would ring without a break
	default:
		s.alarms.setAt(code, at)
	}
}

// load brings a room into memory.
func (s *Set) load(code string) {
	s.retryIfFault(code, s.WithNew(s.Tasks.Context(), code, func(*Room) error { return nil }))
}

// retryIfFault sets a room's alarm for another try, unless err is nil or a refusal.
func (s *Set) retryIfFault(code string, err error) (failed bool) {
	if !fold.IsFault(err) {
		return false
	}
	s.logFault("cannot wake a room", code, err)
	s.alarms.setAt(code, s.Clock.Now()+task.RetryAfter)
	return true
}
