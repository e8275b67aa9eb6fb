// Package follow tells the followers of a room about appends made in this process.
package follow

import (
	"slices"
	"sync"

	"github.com/parlour/parlour/rooms"
)

// Registry holds the followers of every room. The zero value is ready, and safe for concurrent use.
type Registry struct {
	mu     sync.Mutex
	byRoom map[string][]*follower
}

type follower struct {
	notify func(rooms.Position)
}

// Add follows a room. Once stop has returned, notify is never called again; so notify itself must
// not call stop.
func (r *Registry) Add(code string, notify func(rooms.Position)) (stop func()) {
	added := &follower{notify}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byRoom == nil {
		r.byRoom = map[string][]*follower{}
	}
	r.byRoom[code] = append(r.byRoom[code], added)

	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.byRoom[code] = slices.DeleteFunc(r.byRoom[code], func(f *follower) bool { return f == added })
		if len(r.byRoom[code]) == 0 {
			delete(r.byRoom, code)
		}
	}
}

// Notify tells a room's followers of a new entry.
func (r *Registry) Notify(code string, position rooms.Position) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.byRoom[code] {
		f.notify(position)
	}
}
