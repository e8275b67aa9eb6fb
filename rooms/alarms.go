package rooms

import (
	"context"
	"fmt"
	"time"
)

// setAlarm arranges for a sleeping room to be loaded at a given time, or never if that is 0.
// Loading is enough, since a live room sees to what is due. A visit leaves the alarm set, because
// its load may fail. It needs h.mu.
func (h *Hub) setAlarm(code string, at Uptime) {
	if alarm := h.alarms[code]; alarm != nil {
		alarm.Stop()
		delete(h.alarms, code)
	}
	if at != 0 {
		h.alarms[code] = time.AfterFunc(at-h.uptime.now(), func() { h.spawn(func() { h.wake(code) }) })
	}
}

// readOpenRooms fills the directory from the index, and sets the alarms.
func (h *Hub) readOpenRooms(ctx context.Context) error {
	open, err := h.store.OpenRooms(ctx)
	if err != nil {
		return fmt.Errorf("reading the open rooms: %w", err)
	}
	h.directory.assume(open)
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.life.Err(); err != nil {
		return err
	}
	for _, listing := range open {
		if h.alarms[listing.Code] == nil || listing.Due != 0 {
			h.setAlarm(listing.Code, listing.Due)
		}
	}
	if h.absentees != nil {
		h.absentees.Stop()
	}
	h.absentees = time.AfterFunc(arrivalLease, h.directory.desert)
	return nil
}

func (h *Hub) wake(code string) {
	if h.cluster != nil && h.sleepOn(code) {
		return
	}
	err := h.with(h.life, code, func(*live) error { return nil })
	if err == nil || isRefusal(err) || h.life.Err() != nil {
		return
	}
	h.logFault("cannot wake a room", code, err)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.setAlarm(code, h.uptime.now()+retryAfter)
}

// sleepOn sets a room's alarm anew if nothing is due in it yet, and reports whether it did. Every
// node has alarms for other nodes' rooms, and so does not follow a room for an early one.
func (h *Hub) sleepOn(code string) bool {
	r, err := h.peek(h.life, code)
	if err != nil {
		return false
	}
	at := r.due().wake()
	if at != 0 && at <= h.uptime.now() {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.life.Err() == nil {
		h.setAlarm(code, at)
	}
	return true
}
