package jetstream

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/nats-io/nats.go"
)

// arrivalsKept is how many messages may wait for their listeners before the client drops some.
const arrivalsKept = 1 << 16

// switchboard serves every subscription of a node from one goroutine.
type switchboard struct {
	life     context.Context
	conn     *nats.Conn
	outbox   *outbox
	arrivals chan *nats.Msg
	lost     signal

	mu    sync.Mutex
	lines map[string]*line
}

// line is the one subscription to a subject.
type line struct {
	subscription *nats.Subscription // belongs to the outbox's goroutine
	listeners    []*listener        // is replaced and never changed, so it can be read without the lock
}

type listener struct {
	hear func(*nats.Msg)
}

// subscribe calls hear with each message on a subject without wildcards, and with nil when some may
// have been lost. It never blocks.
func (b *switchboard) subscribe(subject string, hear func(*nats.Msg)) (stop func()) {
	added := &listener{hear}
	b.mu.Lock()
	defer b.mu.Unlock()
	l := b.lines[subject]
	if l == nil {
		l = &line{}
		b.lines[subject] = l
		// This fails only on a closed connection. One that is down subscribes when it is back.
		b.outbox.add(func() { l.subscription, _ = b.conn.ChanSubscribe(subject, b.arrivals) })
	}
	l.listeners = append(slices.Clip(l.listeners), added)

	return sync.OnceFunc(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		l.listeners = slices.DeleteFunc(slices.Clone(l.listeners), func(other *listener) bool { return other == added })
		if len(l.listeners) == 0 {
			delete(b.lines, subject)
			b.outbox.add(func() { _ = l.subscription.Unsubscribe() })
		}
	})
}

func (b *switchboard) reportLoss() { b.lost.raise() }

func (b *switchboard) run() {
	// The client reports only the first of a run of drops. But it drops only when the channel is full,
	// so the next receive can tell. Listeners are told after the messages that were waiting then.
	untilReport := 0
	for {
		select {
		case <-b.life.Done():
			return
		case <-b.lost:
			b.tellOfLoss()
		case msg := <-b.arrivals:
			if untilReport == 0 && len(b.arrivals) >= cap(b.arrivals)-1 {
				untilReport = cap(b.arrivals)
			}
			b.tell(msg.Subject, msg)
			if untilReport > 0 {
				if untilReport--; untilReport == 0 {
					b.tellOfLoss()
				}
			}
		}
	}
}

func (b *switchboard) tellOfLoss() {
	b.mu.Lock()
	subjects := slices.Collect(maps.Keys(b.lines))
	b.mu.Unlock()
	for _, subject := range subjects {
		b.tell(subject, nil)
	}
}

func (b *switchboard) tell(subject string, msg *nats.Msg) {
	var listeners []*listener
	b.mu.Lock()
	if l := b.lines[subject]; l != nil {
		listeners = l.listeners
	}
	b.mu.Unlock()
	for _, l := range listeners {
		l.hear(msg)
	}
}
