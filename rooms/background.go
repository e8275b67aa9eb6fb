package rooms

import (
	"context"
	"fmt"
	"runtime"
	"time"
)

// spawn runs work in the background, unless the hub has closed. It may be called under any lock.
func (h *Hub) spawn(work func()) {
	h.spawning.Lock()
	defer h.spawning.Unlock()
	if h.life.Err() == nil {
		h.work.Go(work)
	}
}

// pause waits, and reports false if the hub closed meanwhile.
func (h *Hub) pause(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-h.life.Done():
		return false
	}
}

// contain turns a panic into an error, so that a faulty game or journal costs one room and not
// the server. The panic's value may hold a secret, so only its place is reported.
func contain(work func() error) (err error) {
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
		err = fmt.Errorf("a panic at %v", places)
	}()
	return work()
}

// gate admits as many at once as its capacity, in order of arrival. Unlike a mutex, it may be
// held across I/O, since a waiter can give up.
type gate chan struct{}

func (g gate) enter(ctx context.Context) error {
	select {
	case g <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g gate) leave() { <-g }
