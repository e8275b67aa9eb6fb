package rooms

import (
	"errors"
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

var errPanic = errors.New("a panic")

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
		err = fmt.Errorf("%w at %v", errPanic, places)
	}()
	return work()
}

// logFault leaves out an outage that has a name, which is logged once and not for every room.
func (h *Hub) logFault(message, code string, err error) {
	if !errors.Is(err, ErrDiskFull) && !errors.Is(err, ErrReadOnly) && !errors.Is(err, ErrNoQuorum) {
		h.log.Error(message, "room", code, "error", err)
	}
}
