package rooms

import (
	"context"
	"errors"
	"time"
)

const (
	// A crash loses the uptime since the last pulse, to the benefit of whoever was thinking.
	timedPulse = time.Second
	idlePulse  = 15 * time.Second
	// pulsePatience is how long a store may take over a pulse before that counts as an outage.
	pulsePatience = 2 * time.Second
)

// Ready returns nil, or else why the store takes no writes. Clocks stand still meanwhile, and the
// hub tries the store every second.
func (h *Hub) Ready() error { return h.uptime.outage() }

// keepPulse stores the uptime, which is also how an outage is noticed and seen to end.
func (h *Hub) keepPulse() {
	saved, mending := time.Now(), false
	for h.pause(timedPulse) {
		if h.cluster == nil && h.Ready() == nil && !h.directory.anyTimed() && time.Since(saved) < idlePulse {
			continue
		}
		saved = time.Now()
		if h.pulse() != nil {
			mending = false
			continue
		}
		h.tellTime()
		// In a cluster it takes two pulses, so that the other nodes' clocks have been heard meanwhile.
		if mending || h.cluster == nil {
			h.endOutage()
		}
		mending = h.Ready() != nil
	}
}

func (h *Hub) pulse() error {
	ctx, cancel := context.WithTimeout(h.life, pulsePatience)
	defer cancel()
	now := h.uptime.now()
	err := h.store.SavePulse(ctx, now)
	h.noteWrite(err, now)
	return err
}

// noteWrite takes the result of a write that began at a given time. It must be called under no room's mu.
func (h *Hub) noteWrite(err error, began Uptime) {
	if err != nil && !errors.Is(err, ErrConflict) && h.life.Err() == nil && h.uptime.stall(err, began) {
		h.log.Error("the store takes no writes, so clocks stand still", "error", err)
		h.showClocks()
	}
}

func (h *Hub) endOutage() {
	if h.uptime.resume() {
		h.log.Info("the store takes writes again")
		h.showClocks()
	}
}

// showClocks tells the rooms with a countdown that the uptime has stopped, started or jumped.
func (h *Hub) showClocks() {
	h.republish(func(s *Snapshot) bool {
		return s.room.phase == Playing && (!s.room.settings.Clock.IsZero() || s.goneSince != [2]time.Time{})
	})
}
