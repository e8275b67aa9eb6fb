// Package gcpace paces the garbage collector for a server with many sockets, and gives back to the system
// what a burst of work has left behind, which Go would keep for minutes.
package gcpace

import (
	"context"
	"net"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// Start paces the collector until ctx ends. Connections must be accepted through the listener that it
// returns. An operator's GOGC turns it off.
func Start(ctx context.Context, inner net.Listener) net.Listener {
	if os.Getenv("GOGC") != "" {
		return inner
	}
	p := &pacer{policy: policy{goroutines: runtime.NumGoroutine()}}
	p.afterCollection(ctx)
	go p.everySecond(ctx)
	return listener{inner, p}
}

type listener struct {
	net.Listener
	pacer *pacer
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	l.pacer.accepted()
	return conn, err
}

// pacer applies a [policy] to the runtime.
type pacer struct {
	mu      sync.Mutex
	policy  policy
	percent int
}

func (p *pacer) accepted() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.policy.noticeCrowd(runtime.NumGoroutine(), time.Now()) {
		p.setPercent()
	}
}

func (p *pacer) afterCollection(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.setPercent()
	// The object is garbage at once, and so found by the next collection.
	runtime.AddCleanup(new(*byte), p.afterCollection, ctx)
}

// setPercent needs mu. It calls the runtime only for a change, since that stops the world.
func (p *pacer) setPercent() {
	if percent := p.policy.percent(readMetric("/gc/heap/live:bytes"), time.Now()); percent != p.percent {
		p.percent = percent
		debug.SetGCPercent(percent)
	}
}

func (p *pacer) everySecond(ctx context.Context) {
	for seconds := time.Tick(time.Second); ; {
		select {
		case <-seconds:
		case <-ctx.Done():
			return
		}
		p.mu.Lock()
		trim := p.policy.endSecond(runtime.NumGoroutine(), readMetric("/gc/heap/allocs:bytes"))
		p.setPercent()
		p.mu.Unlock()
		if trim {
			// Each collection halves the stacks that have grown, and the second empties the pools.
			for range 3 {
				debug.FreeOSMemory()
			}
		}
	}
}

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
