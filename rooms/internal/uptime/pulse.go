package uptime

import (
	"context"
	"errors"
	"time"

	"github.com/parlour/parlour/rooms/internal/task"
)

const (
	// A pulse saves the uptime. A crash loses the time since the last, to the benefit of whoever was thinking.
	pulseEvery     = time.Second
	idlePulseEvery = 15 * time.Second
	// pulseTimeout is how long a store may take over a pulse before that counts as an outage.
	pulseTimeout = 2 * time.Second
)

// Run saves the uptime until the group stops. That is also how an outage is noticed, and seen to end.
func (c *Clock) Run(tasks *task.Group) {
	// A node of a cluster takes a second good pulse, so that it has heard the others' clocks meanwhile.
	needed := 1
	if c.config.Shared {
		needed = 2
	}
	saved, good := time.Now(), 0
	for tasks.Sleep(pulseEvery) {
		if !c.config.Shared && c.Outage() == nil && !c.config.InUse() && time.Since(saved) < idlePulseEvery {
			continue
		}
		saved = time.Now()
		if c.pulse(tasks.Context()) != nil {
			good = 0
			continue
		}
		if good++; good >= needed {
			c.resume()
		}
		c.config.Saved()
		if c.Outage() == nil {
			good = 0
		}
	}
}

func (c *Clock) resume() {
	cause := c.endOutage()
	if cause == nil {
		return
	}
	if !errors.Is(cause, errFrozen) {
		c.config.Log.Info("the store takes writes again")
	}
	c.config.Changed()
}

func (c *Clock) pulse(ctx context.Context) error {
	timed, cancel := context.WithTimeout(ctx, pulseTimeout)
	defer cancel()
	now := c.Now()
	err := c.config.Store.SavePulse(timed, now)
	if err != nil && ctx.Err() == nil {
		c.WriteFailed(err, now)
	}
	return err
}

// WriteFailed begins an outage, as of the time at which a write began. It may call Changed.
func (c *Clock) WriteFailed(err error, began time.Duration) {
	if c.noticeFreeze(); c.beginOutage(err, began) {
		c.config.Log.Error("the store takes no writes, so clocks stand still", "error", err)
		c.config.Changed()
	}
}

// CheckWrite refuses an entry on a shared store during an outage. This node's clock has then stepped
// back, and a time from it would be charged to the next to move.
func (c *Clock) CheckWrite() error {
	if !c.config.Shared {
		return nil
	}
	return c.Outage()
}

// CheckTimeout makes sure that a shared store answers, before a match is ended on time. The append
// would otherwise wait out an election, and could then beat a move that had waited longer.
func (c *Clock) CheckTimeout(ctx context.Context) error {
	if !c.config.Shared {
		return nil
	}
	return c.pulse(ctx)
}

// Save is the last pulse before a stop. It does not wait for a store that takes no writes.
func (c *Clock) Save(ctx context.Context) error {
	if c.Outage() != nil {
		return nil
	}
	return c.config.Store.SavePulse(ctx, c.Now())
}
