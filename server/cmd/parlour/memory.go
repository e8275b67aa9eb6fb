package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// The heap may grow by headroom between collections, or double if that is more. With Go's own 4 MB,
	// a busy server with few rooms would spend a quarter of its time collecting. Each collection also
	// scans and shrinks every socket's stack, which its next message grows again.
	headroom = 80 << 20
	// With so many more goroutines than a second ago, a crowd is arriving. Garbage among what the crowd
	// keeps would leave pages that cannot be given back, so it is collected early.
	crowd, arrivalPercent = 100, 30
	// A second in which less than quietRate is allocated is a quiet one. After restAfter of them the
	// server is at rest, and the pages' caches have been dropped.
	quietRate, restAfter = 512 << 10, 3
	// worthTrimming is how much must have been allocated since the last trim to call for another.
	worthTrimming = 16 << 20
)

// pacer is what the collector's pace is chosen by.
type pacer struct {
	quietSeconds atomic.Int64
	// goroutinesBefore is how many there were between one and two seconds ago.
	goroutinesBefore atomic.Int64
}

// paceCollector paces the collector until ctx ends, and gives back to the system what a burst of work
// has left behind, which Go would keep for minutes. An operator's GOGC turns it off.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var p pacer
	p.quietSeconds.Store(restAfter)
	p.setPace(ctx)
	var trimmed uint64
	before, goroutines := readMetric("/gc/heap/allocs:bytes"), 0
	for seconds := time.Tick(time.Second); ; {
		allocated := readMetric("/gc/heap/allocs:bytes")
		if allocated-before >= quietRate {
			p.quietSeconds.Store(0)
		} else if p.quietSeconds.Add(1) >= restAfter && allocated-trimmed > worthTrimming {
			// Each collection halves the stacks that have grown, and the second empties the pools.
			for range 3 {
				debug.FreeOSMemory()
			}
			trimmed = allocated
		}
		p.goroutinesBefore.Store(int64(goroutines))
		before, goroutines = allocated, runtime.NumGoroutine()
		select {
		case <-seconds:
		case <-ctx.Done():
			return
		}
	}
}

// setPace runs again after each collection. The percentage that suits a small heap would let one that
// a crowd has just filled grow twentyfold.
func (p *pacer) setPace(ctx context.Context) {
	switch {
	case ctx.Err() != nil:
		return
	case int64(runtime.NumGoroutine()) > p.goroutinesBefore.Load()+crowd:
		debug.SetGCPercent(arrivalPercent)
	case p.quietSeconds.Load() >= restAfter:
		debug.SetGCPercent(100) // so that a collection comes soon enough to notice a crowd
	default:
		debug.SetGCPercent(max(100, int(100*headroom/max(readMetric("/gc/heap/live:bytes"), 4<<20))))
	}
	// The object is garbage at once, and so found by the next collection.
	runtime.AddCleanup(new(*byte), p.setPace, ctx)
}

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
