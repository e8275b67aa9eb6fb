package server

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tidwall/btree"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

// crowd is the guests who have a page open.
type crowd struct {
	changed func()

	mu   sync.Mutex
	tabs map[string][]*tab // by guest
	// Each guest is in one of these: busy if they sit at a match that is being played. Only put and
	// remove change them.
	free, busy btree.Set[string]
}

// tab is one page's socket.
type tab struct {
	guest string
	room  *rooms.Watch // nil on any other page
	wake  func()
	// playing is what the crowd last heard of isPlaying.
	playing atomic.Bool
	// dismissed tells the socket to close. The page then comes back as whoever its cookie now names.
	dismissed atomic.Bool
}

func (t *tab) isPlaying() bool { return t.room != nil && t.room.Latest().IsPlaying(t.guest) }

func newCrowd(changed func()) *crowd { return &crowd{changed: changed, tabs: map[string][]*tab{}} }

// enter counts a guest as here until their tab leaves. Nobody is counted for an empty guest.
func (c *crowd) enter(guest string, room *rooms.Watch, wake func()) *tab {
	t := &tab{guest: guest, room: room, wake: wake}
	if guest != "" {
		t.playing.Store(t.isPlaying())
		c.mu.Lock()
		defer c.mu.Unlock()
		c.tabs[guest] = append(c.tabs[guest], t)
		c.recount(guest)
	}
	return t
}

// notice takes in whether a tab's match is on. Its socket calls it whenever the room has changed.
func (c *crowd) notice(t *tab) {
	if playing := t.isPlaying(); t.playing.Swap(playing) != playing {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.recount(t.guest)
	}
}

func (c *crowd) leave(t *tab) {
	if t.guest != "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.tabs[t.guest] = slices.DeleteFunc(c.tabs[t.guest], func(other *tab) bool { return other == t })
		c.recount(t.guest)
	}
}

// dismiss sends away the pages of guests who have been signed out.
func (c *crowd) dismiss(chosen func(guest string) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for guest, tabs := range c.tabs {
		if chosen(guest) {
			for _, t := range tabs {
				t.dismissed.Store(true)
				t.wake()
			}
			c.remove(guest)
		}
	}
	c.changed()
}

// recount files a guest by what their tabs say. It needs mu.
func (c *crowd) recount(guest string) {
	if tabs := c.tabs[guest]; len(tabs) == 0 {
		c.remove(guest)
	} else {
		c.put(guest, slices.ContainsFunc(tabs, func(t *tab) bool { return t.playing.Load() }))
	}
	c.changed()
}

// put needs mu.
func (c *crowd) put(guest string, busy bool) {
	from, to := &c.busy, &c.free
	if busy {
		from, to = to, from
	}
	from.Delete(guest)
	to.Insert(guest)
}

// remove needs mu.
func (c *crowd) remove(guest string) {
	delete(c.tabs, guest)
	c.free.Delete(guest)
	c.busy.Delete(guest)
}

// wake has a guest's sockets look for news.
func (c *crowd) wake(guest string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range c.tabs[guest] {
		t.wake()
	}
}

// find asks the guest's rooms themselves, since a socket may not have noticed a start or an end yet.
func (c *crowd) find(guest string) (here, busy bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.tabs[guest]) > 0, slices.ContainsFunc(c.tabs[guest], (*tab).isPlaying)
}

// first returns up to limit guests, without their names: the free ones, and then the busy.
func (c *crowd) first(limit int) (visitors []web.Visitor) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, guests := range []*btree.Set[string]{&c.free, &c.busy} {
		guests.Scan(func(id string) bool {
			if len(visitors) < limit {
				visitors = append(visitors, web.Visitor{Guest: rooms.Guest{ID: id}, Busy: guests == &c.busy})
			}
			return len(visitors) < limit
		})
	}
	return visitors
}
