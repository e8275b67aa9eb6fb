package server

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

// crowd is the guests who have a page open.
type crowd struct {
	changed func()

	mu   sync.Mutex
	tabs map[*tab]struct{}
}

// tab is one page's socket.
type tab struct {
	guest string
	room  *rooms.Watch // nil on any other page
	wake  func()
	// dismissed tells the socket to close. The page then comes back as whoever its cookie now names.
	dismissed atomic.Bool
}

// enter counts a guest as here until their tab leaves. Nobody is counted for an empty guest.
func (c *crowd) enter(guest string, room *rooms.Watch, wake func()) *tab {
	t := &tab{guest: guest, room: room, wake: wake}
	if guest != "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.tabs[t] = struct{}{}
		c.changed()
	}
	return t
}

func (c *crowd) leave(t *tab) {
	if t.guest != "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.tabs, t)
		c.changed()
	}
}

// dismiss sends away the pages of guests who have been signed out.
func (c *crowd) dismiss(chosen func(guest string) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for t := range c.tabs {
		if chosen(t.guest) {
			delete(c.tabs, t)
			t.dismissed.Store(true)
			t.wake()
		}
	}
	c.changed()
}

// wake has a guest's sockets look for news.
func (c *crowd) wake(guest string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for t := range c.tabs {
		if t.guest == guest {
			t.wake()
		}
	}
}

// busy returns everyone who is here, and whether they sit at a match that is being played.
func (c *crowd) busy() map[string]bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	busy := map[string]bool{}
	for t := range c.tabs {
		busy[t.guest] = busy[t.guest] || t.room != nil && t.room.Latest().IsPlaying(t.guest)
	}
	return busy
}

// here returns up to limit of the guests who have a page open, the free ones by preference, in
// order of name.
func (s *server) here(ctx context.Context, limit int) (visitors []web.Visitor) {
	for id, busy := range s.crowd.busy() {
		visitors = append(visitors, web.Visitor{Guest: rooms.Guest{ID: id}, Busy: busy})
	}
	slices.SortFunc(visitors, func(a, b web.Visitor) int {
		if a.Busy != b.Busy {
			return map[bool]int{true: 1, false: -1}[a.Busy]
		}
		return strings.Compare(a.ID, b.ID)
	})
	visitors = visitors[:min(limit, len(visitors))]
	for i := range visitors {
		visitors[i].Guest, _ = s.hub.Guest(ctx, visitors[i].ID)
	}
	visitors = slices.DeleteFunc(visitors, func(v web.Visitor) bool { return v.ID == "" })
	slices.SortStableFunc(visitors, func(a, b web.Visitor) int { return strings.Compare(a.Name, b.Name) })
	return visitors
}
