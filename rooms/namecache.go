package rooms

import (
	"context"
	"sync"
)

// cachedNames bounds a nameCache, which starts afresh when it is full.
const cachedNames = 50_000

// nameCache saves a node from making a round trip for every name, each time that it draws a lobby.
type nameCache struct {
	mu      sync.Mutex
	byGuest map[string]string
	// changes tells a lookup that a rename may have overtaken it.
	changes uint64
}

// listedName is nameOf for lists of rooms.
func (h *Hub) listedName(ctx context.Context, guest string) string {
	if h.cluster == nil {
		return h.nameOf(ctx, guest)
	}
	return h.cluster.names.get(guest, func() string { return h.nameOf(ctx, guest) })
}

// get does not keep an empty name, which may come of a fault.
func (c *nameCache) get(guest string, lookUp func() string) string {
	c.mu.Lock()
	name, before := c.byGuest[guest], c.changes
	c.mu.Unlock()
	if name != "" {
		return name
	}
	name = lookUp()
	c.mu.Lock()
	defer c.mu.Unlock()
	if name != "" && c.changes == before {
		if c.byGuest == nil || len(c.byGuest) >= cachedNames {
			c.byGuest = map[string]string{}
		}
		c.byGuest[guest] = name
	}
	return name
}

func (c *nameCache) forget(guest string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.byGuest, guest)
	c.changes++
}

func (c *nameCache) forgetAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byGuest = nil
	c.changes++
}
