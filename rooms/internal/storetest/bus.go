package storetest

import (
	"slices"
	"sync"

	"github.com/parlour/parlour/rooms"
)

// Network joins buses in memory. It has goroutines only while messages are on their way. The zero
// value is ready.
type Network struct {
	mu    sync.Mutex
	buses []*Bus
}

// Bus is one node's [rooms.Bus].
type Bus struct {
	network *Network
	// These are guarded by the network's lock.
	cut        bool
	listeners  []*listener
	deliveries []func()
}

var _ rooms.Bus = (*Bus)(nil)

type listener struct {
	topic string
	hear  func([]byte)
}

// Join adds a node.
func (n *Network) Join() *Bus {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.buses = append(n.buses, &Bus{network: n})
	return n.buses[len(n.buses)-1]
}

// Publish implements [rooms.Bus].
func (b *Bus) Publish(topic string, message []byte) {
	b.network.mu.Lock()
	defer b.network.mu.Unlock()
	for _, other := range b.network.buses {
		for _, l := range other.listeners {
			if other != b && !other.cut && !b.cut && l.topic == topic {
				other.deliver(l, message)
			}
		}
	}
}

// Subscribe implements [rooms.Bus].
func (b *Bus) Subscribe(topic string, hear func([]byte)) (stop func()) {
	added := &listener{topic, hear}
	b.network.mu.Lock()
	defer b.network.mu.Unlock()
	b.listeners = append(b.listeners, added)
	return func() {
		b.network.mu.Lock()
		defer b.network.mu.Unlock()
		b.listeners = slices.DeleteFunc(b.listeners, func(l *listener) bool { return l == added })
	}
}

// Topics returns what the node subscribes to.
func (b *Bus) Topics() (topics []string) {
	b.network.mu.Lock()
	defer b.network.mu.Unlock()
	for _, l := range b.listeners {
		topics = append(topics, l.topic)
	}
	return topics
}

// Cut loses every message to and from the node, until restore is called.
func (b *Bus) Cut() (restore func()) {
	b.network.mu.Lock()
	defer b.network.mu.Unlock()
	b.cut = true
	return func() {
		b.network.mu.Lock()
		defer b.network.mu.Unlock()
		b.cut = false
		for _, l := range b.listeners {
			b.deliver(l, nil)
		}
	}
}

// deliver needs the network's lock.
func (b *Bus) deliver(to *listener, message []byte) {
	if b.deliveries = append(b.deliveries, func() { to.hear(message) }); len(b.deliveries) > 1 {
		return
	}
	go func() {
		b.network.mu.Lock()
		defer b.network.mu.Unlock()
		for ; len(b.deliveries) > 0; b.deliveries = b.deliveries[1:] {
			next := b.deliveries[0]
			b.network.mu.Unlock()
			next()
			b.network.mu.Lock()
		}
	}()
}
