package rooms

import (
	"sync/atomic"
	"time"
)

const (
	// A crash loses the uptime since the last pulse, to the benefit of whoever was thinking.
	timedPulse = time.Second
	idlePulse  = 15 * time.Second
	// restartRefund is given back at a start, for the time that pages take to reconnect.
	restartRefund = 3 * time.Second
)

// uptime is the clock of the game clocks. It follows the monotonic clock, and stands still while
// the server is down or the host has paused it.
type uptime struct{ stretch atomic.Pointer[stretch] }

// stretch is a time of running, or of standing still.
type stretch struct {
	base   Uptime
	since  time.Time
	paused bool
}

func resumeUptime(pulse Uptime) *uptime {
	u := &uptime{}
	u.stretch.Store(&stretch{base: max(0, pulse-restartRefund), since: time.Now()})
	return u
}

// now has the precision of the journal, so that a replay gives the same clocks.
func (u *uptime) now() Uptime {
	s := u.stretch.Load()
	if s.paused {
		return s.base
	}
	return (s.base + time.Since(s.since)).Truncate(time.Millisecond)
}

// setPaused is for one caller at a time.
func (u *uptime) setPaused(paused bool) {
	if paused != u.stretch.Load().paused {
		u.stretch.Store(&stretch{base: u.now(), since: time.Now(), paused: paused})
	}
}

// unpausedSince returns how long it has been since a moment or, if that is shorter, the last pause.
func (u *uptime) unpausedSince(moment time.Time) time.Duration {
	s := u.stretch.Load()
	if s.paused {
		return 0
	}
	return min(time.Since(moment), time.Since(s.since))
}

func (h *Hub) keepPulse() {
	saved, failing := h.uptime.now(), false
	for h.pause(timedPulse) {
		now := h.uptime.now()
		if !h.directory.anyTimed() && now-saved < idlePulse {
			continue
		}
		err := h.store.SavePulse(h.life, now)
		if err != nil && !failing && h.life.Err() == nil {
			h.log.Error("cannot store the uptime", "error", err)
		}
		saved, failing = now, err != nil
	}
}
