package socket

import "time"

const (
	// A message costs one token, and one more for each bytesPerToken.
	bytesPerToken = 1 << 10
	// FloodPause is how long a socket is not read after a message beyond its budget. Without it, a
	// flood would be refused as fast as it came, at everyone's cost.
	FloodPause = 250 * time.Millisecond
)

// Budget is a socket's place among those that a peer may have, and its share in their rate.
type Budget interface {
	// Spend takes tokens if there are enough.
	Spend(tokens int) bool
	// Leave gives the place back.
	Leave()
}

// Spend charges the peer for the message that is being received.
func (c *Socket) Spend(tokens int) {
	c.overdrawn = c.overdrawn || !c.budget.Spend(tokens)
}

// Overdrawn reports whether the message that is being received went beyond the budget.
func (c *Socket) Overdrawn() bool { return c.overdrawn }

// settle pauses after an overdraft. The caller must hold no lock.
func (c *Socket) settle() {
	if c.overdrawn {
		c.overdrawn = false
		time.Sleep(FloodPause)
	}
}
