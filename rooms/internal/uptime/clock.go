// Package uptime is the clock that game clocks and countdowns count in. It follows the monotonic
// clock, and stands still while the server is down or frozen, the store takes no writes, or the host
// has paused it, so none of those is charged to a player. The nodes of a cluster keep the furthest time among them.
//
// It is saved each second while a clock of under an hour runs, and resumes three seconds early, for pages to
// reconnect, so a start repairs nothing. A failed write stops it until the store answers again, and so does a
// gap of three seconds in which the process did not run.
package uptime

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// refund is given back at a start and at an outage, for the time that pages take to reconnect and
// that a fault takes to be noticed.
const refund = 3 * time.Second

// Store is the part of rooms.Store that keeps the uptime.
type Store interface {
	SavePulse(ctx context.Context, now time.Duration) error
	LastPulse(ctx context.Context) (time.Duration, error)
}

// Config is what a clock needs. Its functions are called under none of the clock's locks.
type Config struct {
	Store Store
	// Shared says that other nodes write to the store.
	Shared bool
	Log    *slog.Logger
	// InUse reports whether a timed match is running.
	InUse func() bool
	// Saved is called after each regular pulse that the store has taken, once any outage that it ends is over.
	Saved func()
	// Changed is called when an outage has begun or ended, or the time has jumped.
	Changed func()
}

// Clock is safe for concurrent use. Reading it takes no lock.
type Clock struct {
	config  Config
	current atomic.Pointer[state]
	// aliveAt is when the process was last seen to run, as a time.Duration since began.
	began   time.Time
	aliveAt atomic.Int64
	// froze is set from when a freeze is noticed until it has been reported.
	froze atomic.Bool

	mu sync.Mutex
	// refunded is the latest time that an outage went back to. A store that fails again and again
	// does not wind the clocks further.
	refunded time.Duration
	// others holds the clocks that have lately been heard running, by node.
	others map[string]state
}

// state is a clock between two changes.
type state struct {
	// base was the time at since.
	base  time.Duration
	since time.Time
	// toggled is when the clock last stopped or started.
	toggled time.Time
	paused  bool
	outage  error
}

func (s *state) stopped() bool { return s.paused || s.outage != nil }

// now has the precision of the journal, so that a replay gives the same clocks.
func (s *state) now() time.Duration {
	if s.stopped() {
		return s.base
	}
	return (s.base + time.Since(s.since)).Truncate(time.Millisecond)
}

// Resume returns a clock that goes on from a little before the last pulse.
func Resume(ctx context.Context, config Config) (*Clock, error) {
	pulse, err := config.Store.LastPulse(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the uptime: %w", err)
	}
	c := &Clock{config: config, began: time.Now(), others: map[string]state{}}
	c.current.Store(&state{base: max(0, pulse-refund), since: time.Now(), toggled: time.Now()})
	return c, nil
}

// Now returns how long the server has run, over all its starts.
func (c *Clock) Now() time.Duration { return c.state().now() }

// Stopped reports whether the clock stands still.
func (c *Clock) Stopped() bool { return c.state().stopped() }

// Read returns what Now and Stopped would, at one instant.
func (c *Clock) Read() (now time.Duration, stopped bool) {
	s := c.state()
	return s.now(), s.stopped()
}

// Outage returns nil, or else why the store takes no writes. A freeze counts as one until the next pulse.
func (c *Clock) Outage() error { return c.state().outage }

// RanSince returns how long it has been since a moment or, if that is shorter, since the clock last stood still.
func (c *Clock) RanSince(moment time.Time) time.Duration {
	s := c.state()
	if s.stopped() {
		return 0
	}
	return min(time.Since(moment), time.Since(s.toggled))
}

// change gives edit the state as of now, under mu, and keeps the result if edit reports a change.
func (c *Clock) change(edit func(*state) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.current.Load()
	next := *before
	next.base, next.since = before.now(), time.Now()
	if !edit(&next) {
		return
	}
	if next.stopped() != before.stopped() {
		next.toggled = next.since
	}
	c.current.Store(&next)
}

// SetPaused stops or starts the clock for the host. The caller shows the change.
func (c *Clock) SetPaused(paused bool) {
	c.noticeFreeze()
	c.change(func(s *state) (differs bool) {
		differs, s.paused = s.paused != paused, paused
		return differs
	})
}

// beginOutage stops the clock at a little before the time of a write that has failed, and reports
// whether there was no outage yet.
func (c *Clock) beginOutage(cause error, at time.Duration) (began bool) {
	c.change(func(s *state) bool {
		began = s.outage == nil
		c.stopAt(s, cause, at)
		return true
	})
	return began
}

// stopAt needs mu.
func (c *Clock) stopAt(s *state, cause error, at time.Duration) {
	if !s.stopped() {
		c.refunded = max(c.refunded, at-refund)
		s.base = min(s.base, c.refunded)
	}
	s.outage = cause
}

// endOutage returns its cause, or nil if there was none.
func (c *Clock) endOutage() (cause error) {
	c.change(func(s *state) bool {
		cause, s.outage = s.outage, nil
		if c.forgetSilent(); len(c.others) > 0 && !s.paused {
			// The outage was this node's alone. Of the others, one that was heard earlier may have crashed since.
			latest := slices.MaxFunc(slices.Collect(maps.Values(c.others)), func(a, b state) int { return a.since.Compare(b.since) })
			s.base = max(s.base, latest.now())
		}
		return cause != nil
	})
	return cause
}

// forgetSilent needs mu.
func (c *Clock) forgetSilent() {
	maps.DeleteFunc(c.others, func(_ string, other state) bool { return time.Since(other.since) >= 2*pulseEvery })
}

// Sync catches up with another node's clock, if that is ahead.
func (c *Clock) Sync(node string, theirs time.Duration, running bool) {
	const noticeable = 250 * time.Millisecond
	var behind time.Duration
	c.noticeFreeze()
	c.change(func(s *state) bool {
		c.forgetSilent()
		if delete(c.others, node); running {
			c.others[node] = state{base: theirs, since: s.since}
		}
		behind, s.base = theirs-s.base, theirs
		return behind > 0
	})
	if behind > noticeable {
		c.config.Changed()
	}
}
