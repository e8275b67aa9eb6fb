package rooms

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// idleLife is how long an unused room stays in memory. It outlasts every presence lease and the
// wait for a claim, so a room that comes back can take its players to be long gone.
const idleLife = 2 * time.Minute

// acquire returns the room with this code, loaded, and keeps it in memory until it is released.
// The room may be one that does not exist yet.
func (h *Hub) acquire(ctx context.Context, code string) (*live, error) {
	h.mu.Lock()
	if err := h.life.Err(); err != nil {
		h.mu.Unlock()
		return nil, err
	}
	l := h.live[code]
	if l == nil {
		l = newLive(h, code)
		h.live[code] = l
	}
	l.users++
	h.mu.Unlock()

	if err := l.load(ctx); err != nil {
		h.release(l)
		return nil, err
	}
	return l, nil
}

func (h *Hub) release(l *live) {
	h.mu.Lock()
	defer h.mu.Unlock()
	l.users--
	switch {
	case l.users > 0 || h.life.Err() != nil:
	case l.snapshot.Load() == nil:
		h.evict(l) // wrong codes must not fill memory
	default:
		l.idleSince = time.Now()
		if l.idle == nil {
			l.idle = time.AfterFunc(idleLife, func() { h.evictIfIdle(l) })
		} else {
			l.idle.Reset(idleLife)
		}
	}
}

func (h *Hub) evictIfIdle(l *live) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.live[l.code] == l && l.users == 0 && time.Since(l.idleSince) >= idleLife && h.life.Err() == nil {
		// The alarm comes first, so that work still under way is taken up by the next load.
		h.setAlarm(l.code, l.snapshot.Load().room.due().wake())
		h.evict(l)
	}
}

// evict needs h.mu.
func (h *Hub) evict(l *live) {
	if h.live[l.code] == l {
		delete(h.live, l.code)
	}
	l.retire()
}

func (h *Hub) with(ctx context.Context, code string, use func(*live) error) error {
	l, err := h.acquire(ctx, code)
	if err != nil {
		return err
	}
	defer h.release(l)
	return use(l)
}

// acquireRoom is acquire for a code that a person typed, and a room that must exist.
func (h *Hub) acquireRoom(ctx context.Context, typed string) (*live, error) {
	code, ok := parseCode(typed)
	if !ok {
		return nil, rules.Refuse("no-room")
	}
	l, err := h.acquire(ctx, code)
	if err == nil && l.snapshot.Load() == nil {
		h.release(l)
		return nil, rules.Refuse("no-room")
	}
	return l, err
}

func (h *Hub) withRoom(ctx context.Context, typed string, use func(*live) error) error {
	l, err := h.acquireRoom(ctx, typed)
	if err != nil {
		return err
	}
	defer h.release(l)
	return use(l)
}

// Resident returns how many rooms are in memory.
func (h *Hub) Resident() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.live)
}

// resident returns nil for a room that is not in memory.
func (h *Hub) resident(code string) *live {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.live[code]
}

func (h *Hub) residents() []*live {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.live))
}

// peek reads a room without keeping it in memory or following it.
func (h *Hub) peek(ctx context.Context, code string) (*room, error) {
	records, err := h.store.Read(ctx, code, 0)
	r := &room{charter: &charter{code: code}}
	for i := 0; i < len(records) && err == nil; i++ {
		r, _, err = r.replay(h.games, records[i])
	}
	if err == nil && len(records) == 0 {
		err = rules.Refuse("no-room")
	}
	return r, err
}
