package rooms

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/rules"
)

// Watch is one connection to a room. While it is open, its guest is present there.
type Watch struct {
	room    *live
	guest   string
	changed func()
	closing sync.Once
	// unseen marks an observer, who is not counted as present.
	unseen    bool
	dismissal atomic.Pointer[rules.Refusal]
}

// Watch connects a guest, or nobody in particular if guest is empty, to a room. The hub calls
// changed whenever there is a newer snapshot; it must return at once and not call the hub.
func (h *Hub) Watch(ctx context.Context, code, guest string, changed func()) (*Watch, error) {
	return h.connect(ctx, code, &Watch{guest: guest, changed: changed})
}

// Observe is Watch for a part of the server, which does not count as a spectator.
func (h *Hub) Observe(ctx context.Context, code string, changed func()) (*Watch, error) {
	return h.connect(ctx, code, &Watch{unseen: true, changed: changed})
}

func (h *Hub) connect(ctx context.Context, code string, w *Watch) (*Watch, error) {
	l, err := h.acquireRoom(ctx, code)
	if err != nil {
		return nil, err
	}
	l.refresh(ctx)
	w.room = l
	l.mu.Lock()
	defer l.mu.Unlock()
	l.presence.add(w)
	if l.retired { // expelled since it was acquired
		w.dismissal.Store(rules.Refuse("no-room"))
	}
	if seat := l.next.room.seatOf(w.guest); seat.IsPlayer() && !l.snapshot.Load().goneSince[seat].IsZero() {
		l.publish() // a player never sees themselves gone
	} else {
		l.schedule()
	}
	return w, nil
}

// Code returns the room's code in its canonical form.
func (w *Watch) Code() string { return w.room.code }

// Latest returns the newest snapshot. A slow reader skips the ones in between.
func (w *Watch) Latest() *Snapshot { return w.room.snapshot.Load() }

// Do carries out a command of the watch's guest, at most once however often it is sent. When it
// returns nil the command is on disk, Latest shows its effect, and answer is what the game replied.
func (w *Watch) Do(ctx context.Context, c Command) (answer string, err error) {
	if reason := w.dismissal.Load(); reason != nil {
		return "", reason
	}
	return w.room.do(ctx, w.guest, c)
}

// Dismissed reports whether the guest has been signed out, or the room deleted or found unreadable.
// Whoever holds the watch must then show nothing more from it, and close it. The hub calls
// changed when that happens.
func (w *Watch) Dismissed() bool { return w.dismissal.Load() != nil }

func (l *live) dismiss(reason *rules.Refusal, chosen func(guest string) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for w := range l.presence.watches {
		if chosen(w.guest) {
			w.dismissal.Store(reason)
			w.changed()
		}
	}
}

// Close ends the connection. The hub does not call changed after Close returns.
func (w *Watch) Close() {
	w.closing.Do(func() {
		l := w.room
		l.mu.Lock()
		seated := l.next.room.seatOf(w.guest).IsPlayer()
		if l.presence.remove(w, seated); seated {
			l.report(false, false) // at once, since this node may be stopping
		}
		l.schedule()
		l.mu.Unlock()
		l.hub.release(l)
	})
}
