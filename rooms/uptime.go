package rooms

import (
	"sync"
	"sync/atomic"
	"time"
)

// refund is given back at a start and at an outage, for the time that pages take to reconnect and
// that a fault takes to be noticed.
const refund = 3 * time.Second

// uptime is the clock of the game clocks. It follows the monotonic clock, and stands still while
// the server is down, the store takes no writes, or the host has paused it.
type uptime struct {
	stretch atomic.Pointer[stretch]

	changing sync.Mutex
	// refunded is the latest time that an outage went back to. A store that fails again and again
	// does not wind the clocks further.
	refunded Uptime
	// other is the last clock that was heard running, on otherNode, unless that has stood since.
	other     stretch
	otherNode string
}

// stretch is a time of running, or of standing still.
type stretch struct {
	base Uptime
	// base was the time at since. The clock has run, or stood, from began.
	since, began time.Time
	paused       bool
	outage       error
}

func resumeUptime(pulse Uptime) *uptime {
	u := &uptime{}
	u.stretch.Store(&stretch{base: max(0, pulse-refund), since: time.Now(), began: time.Now()})
	return u
}

func (s *stretch) stands() bool { return s.paused || s.outage != nil }

// now has the precision of the journal, so that a replay gives the same clocks.
func (s *stretch) now() Uptime {
	if s.stands() {
		return s.base
	}
	return (s.base + time.Since(s.since)).Truncate(time.Millisecond)
}

func (u *uptime) now() Uptime   { return u.stretch.Load().now() }
func (u *uptime) stands() bool  { return u.stretch.Load().stands() }
func (u *uptime) outage() error { return u.stretch.Load().outage }

// change starts a new stretch from the present time, unless edit reports that there is no need.
func (u *uptime) change(edit func(*stretch) bool) (changed bool) {
	u.changing.Lock()
	defer u.changing.Unlock()
	before := u.stretch.Load()
	next := *before
	next.base, next.since = before.now(), time.Now()
	if !edit(&next) {
		return false
	}
	if next.stands() != before.stands() {
		next.began = next.since
	}
	u.stretch.Store(&next)
	return true
}

func (u *uptime) setPaused(paused bool) {
	u.change(func(s *stretch) (differs bool) {
		differs, s.paused = s.paused != paused, paused
		return differs
	})
}

// stall stops the clock at a little before the time of a write that has failed, and reports whether
// that begins an outage.
func (u *uptime) stall(cause error, at Uptime) (began bool) {
	u.change(func(s *stretch) bool {
		if began = s.outage == nil; began && !s.paused {
			u.refunded = max(u.refunded, at-refund)
			s.base = min(s.base, u.refunded)
		}
		s.outage = cause
		return true
	})
	return began
}

// resume reports whether it has ended an outage.
func (u *uptime) resume() bool {
	return u.change(func(s *stretch) (stalled bool) {
		stalled, s.outage = s.outage != nil, nil
		if !s.paused && time.Since(u.other.since) < 2*timedPulse {
			s.base = max(s.base, u.other.now()) // the outage was this node's alone
		}
		return stalled
	})
}

// advance catches up with another node's clock, and returns by how much it was behind.
func (u *uptime) advance(node string, to Uptime, running bool) (behind time.Duration) {
	u.change(func(s *stretch) bool {
		if running {
			u.other, u.otherNode = stretch{base: to, since: s.since}, node
		} else if node == u.otherNode {
			u.other = stretch{}
		}
		behind, s.base = to-s.base, to
		return behind > 0
	})
	return behind
}

// ranSince returns how long it has been since a moment or, if that is shorter, since the clock last stood.
func (u *uptime) ranSince(moment time.Time) time.Duration {
	s := u.stretch.Load()
	if s.stands() {
		return 0
	}
	return min(time.Since(moment), time.Since(s.began))
}
