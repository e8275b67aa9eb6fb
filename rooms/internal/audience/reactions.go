package audience

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// BurstLife is how long a burst is shown.
const BurstLife = 3 * time.Second

// Reactions gathers reactions into bursts. The zero value is ready, and its owner guards it.
type Reactions struct {
	// local and remote are of the burst to come, from this node and from the others.
	local, remote fold.ReactionCounts
	reacted       map[string]bool
	bursts        []fold.Burst
	made          []time.Time
	number        int
}

// Add counts a guest once in each burst.
func (r *Reactions) Add(guest, reaction string) error {
	i := slices.Index(fold.Reactions[:], reaction)
	if i < 0 {
		return rules.Refuse("unknown-reaction")
	}
	if r.reacted == nil {
		r.reacted = map[string]bool{}
	}
	if !r.reacted[guest] {
		r.reacted[guest] = true
		r.local[i]++
	}
	return nil
}

// Hear adds another node's reactions.
func (r *Reactions) Hear(counts fold.ReactionCounts) {
	for i, n := range counts {
		r.remote[i] += n
	}
}

// Flush ends a burst. It returns those that are still shown, and what the other nodes are to hear.
func (r *Reactions) Flush(now time.Time) (shown []fold.Burst, local fold.ReactionCounts) {
	old := 0
	for old < len(r.made) && now.Sub(r.made[old]) >= BurstLife {
		old++
	}
	r.bursts, r.made = r.bursts[old:], r.made[old:]
	if r.Hear(r.local); r.remote != (fold.ReactionCounts{}) {
		r.number++
		r.bursts, r.made = append(r.bursts, fold.Burst{Number: r.number, Counts: r.remote}), append(r.made, now)
	}
	local = r.local
	r.local, r.remote, r.reacted = fold.ReactionCounts{}, fold.ReactionCounts{}, nil
	return slices.Clip(r.bursts), local
}
