// Package task runs background work: starting it, waking it, surviving its panics, and stopping it.
package task

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

// RetryAfter is the pause before work that the store has failed is tried again.
const RetryAfter = time.Second

// Group is the background work of one owner. It is safe for concurrent use.
type Group struct {
	ctx    context.Context
	cancel context.CancelFunc
	mu     sync.Mutex // keeps work from starting during Stop
	work   sync.WaitGroup
}

// NewGroup returns a group whose context has the values of ctx, but ends only with [Group.Stop].
func NewGroup(ctx context.Context) *Group {
	g := &Group{}
	g.ctx, g.cancel = context.WithCancel(context.WithoutCancel(ctx))
	return g
}

// Context ends when the group stops. Writes run under it and not under a caller's context, so that
// a guest who hangs up cannot leave the server unsure of what was stored.
func (g *Group) Context() context.Context { return g.ctx }

// Stopped reports whether Stop has been called.
func (g *Group) Stopped() bool { return g.ctx.Err() != nil }

// Go starts work, unless the group has stopped. It may be called under any lock.
func (g *Group) Go(work func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.Stopped() {
		g.work.Go(work)
	}
}

// Sleep waits, and reports false if the group stopped meanwhile.
func (g *Group) Sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-g.ctx.Done():
		return false
	}
}

// Retry calls work until it returns nil or the group stops, [RetryAfter] apart.
func (g *Group) Retry(work func(context.Context) error) {
	for work(g.ctx) != nil {
		if !g.Sleep(RetryAfter) {
			return
		}
	}
}

// GoRetry is [Group.Retry] in the background. It may be called under any lock.
func (g *Group) GoRetry(work func(context.Context) error) { g.Go(func() { g.Retry(work) }) }

// Stop ends the context, and waits for the work that has started.
func (g *Group) Stop() {
	g.mu.Lock()
	g.cancel()
	g.mu.Unlock()
	g.work.Wait()
}

// Signal wakes one receiver once, however often it was raised meanwhile.
type Signal chan struct{}

// NewSignal returns a signal that has not been raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never blocks.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// ErrPanic is in the error that [Contain] makes of a panic.
var ErrPanic = errors.New("a panic")

// Contain turns a panic into an error. The panic's value may hold a secret, so only its place is reported.
func Contain(work func() error) (err error) {
	defer func() {
		if recover() == nil {
			return
		}
		var places []string
		var callers [8]uintptr
		frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
		for frame, more := frames.Next(); more; frame, more = frames.Next() {
			places = append(places, fmt.Sprintf("%s:%d", frame.Function, frame.Line))
		}
		err = fmt.Errorf("%w at %v", ErrPanic, places)
	}()
	return work()
}
