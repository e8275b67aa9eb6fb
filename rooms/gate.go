package rooms

import (
	"context"
	"sync"
)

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

// turnstiles admits one at a time for each key. The zero value is ready.
type turnstiles struct {
	mu    sync.Mutex
	byKey map[string]*turnstile
}

type turnstile struct {
	gate
	users int
}

func (t *turnstiles) enter(ctx context.Context, key string) (leave func(), err error) {
	own := t.count(key, 1)
	if err := own.enter(ctx); err != nil {
		t.count(key, -1)
		return nil, err
	}
	return func() {
		own.leave()
		t.count(key, -1)
	}, nil
}

// count keeps a key's turnstile for as long as anyone is in it or waits for it.
func (t *turnstiles) count(key string, users int) *turnstile {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byKey == nil {
		t.byKey = map[string]*turnstile{}
	}
	own := t.byKey[key]
	if own == nil {
		own = &turnstile{gate: make(gate, 1)}
		t.byKey[key] = own
	}
	if own.users += users; own.users == 0 {
		delete(t.byKey, key)
	}
	return own
}

// signal wakes one receiver, and never blocks the sender.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
