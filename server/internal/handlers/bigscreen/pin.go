package bigscreen

import (
	"context"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
)

// pinnedResultTime is how long a pinned table keeps the screen after a match. It has it again with the next.
const pinnedResultTime = time.Minute

// pinnedTable follows the room that the host has pinned, through the rooms that its play moves on to.
type pinnedTable struct {
	mu sync.Mutex
	// reached lets the rooms before it leave memory.
	pinned, reached string
}

// find returns the table's present room, or false if it has nothing to show.
func (p *pinnedTable) find(ctx context.Context, hub *rooms.Hub, pinned string) (code string, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pinned != pinned {
		p.pinned, p.reached = pinned, pinned
	}
	snapshot, err := hub.Look(ctx, p.reached)
	if err != nil {
		return "", false
	}
	snapshot = hub.LastOf(ctx, snapshot)
	match, err := snapshot.Outline(snapshot.Matches())
	if err != nil {
		return "", false
	}
	p.reached = match.Code
	return match.Code, match.Outcome == nil || time.Since(match.Ended) < pinnedResultTime
}
