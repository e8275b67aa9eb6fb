package party

import (
	"slices"

	"github.com/parlour/parlour/rooms"
)

// Spared tells [rooms.Hub.Expire] what the tournaments need: all who ever entered one, whose names
// are in its standings, and the rooms of those that are not over.
func (p *Party) Spared() rooms.Spared {
	inAny := func(needs func(*tournament) bool) bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return slices.ContainsFunc(p.tournaments, needs)
	}
	return rooms.Spared{
		Guest: func(id string) bool { return inAny(func(t *tournament) bool { return t.indexOf(id) != nobody }) },
		Event: func(id string) bool { return inAny(func(t *tournament) bool { return t.id == id && !t.over() }) },
	}
}
