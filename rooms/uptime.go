package rooms

import "time"

const (
	// A crash loses the uptime since the last pulse, to the benefit of whoever was thinking.
	timedPulse = time.Second
	idlePulse  = 15 * time.Second
	// restartRefund is given back at a start, for the time that pages take to reconnect.
	restartRefund = 3 * time.Second
)

// uptime is the clock of the game clocks. It follows the monotonic clock, and stands still while
// the server is down.
type uptime struct {
	base  Uptime
	since time.Time
}

func resumeUptime(pulse Uptime) *uptime {
	return &uptime{base: max(0, pulse-restartRefund), since: time.Now()}
}

// now has the precision of the journal, so that a replay gives the same clocks.
func (u *uptime) now() Uptime { return (u.base + time.Since(u.since)).Truncate(time.Millisecond) }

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
