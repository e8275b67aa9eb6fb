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
	// With so many more goroutines than at the last collection, a crowd is arriving. Garbage among
	// what the crowd keeps would leave pages that cannot be given back, so it is collected early.
	crowd, arrivalPercent = 32, 50
	// A second in which less than quietRate is allocated is a quiet one. After restAfter of them the
	// server is at rest, and the pages' caches have been dropped.
	quietRate, restAfter = 512 << 10, 3
	// worthTrimming is how much must have been allocated since the last trim to call for another.
	worthTrimming = 16 << 20
)

// paceCollector paces the collector until ctx ends, and gives back to the system what a burst of work
// has left behind, which Go would keep for minutes. An operator's GOGC turns it off.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var quietSeconds atomic.Int64
	quietSeconds.Store(restAfter)
	setHeadroom(ctx, &quietSeconds, runtime.NumGoroutine())
	before, trimmed := readMetric("/gc/heap/allocs:bytes"), uint64(0)
	for seconds := time.Tick(time.Second); ; {
		allocated := readMetric("/gc/heap/allocs:bytes")
		if allocated-before >= quietRate {
			quietSeconds.Store(0)
		} else if quietSeconds.Add(1) >= restAfter && allocated-trimmed > worthTrimming {
			// Each collection halves the stacks that have grown, and the second empties the pools.
			for range 3 {
				debug.FreeOSMemory()
			}
			trimmed = allocated
		}
		before = allocated
		select {
		case <-seconds:
		case <-ctx.Done():
			return
		}
	}
}

// setHeadroom runs again after each collection. The percentage that suits a small heap would let
// one that a crowd has just filled grow ninefold.
func setHeadroom(ctx context.Context, quietSeconds *atomic.Int64, goroutinesBefore int) {
	if ctx.Err() != nil {
		return
	}
	goroutines := runtime.NumGoroutine()
	percent := max(100, int(100*headroom/max(readMetric("/gc/heap/live:bytes"), 4<<20)))
	if goroutines > goroutinesBefore+crowd {
		percent = arrivalPercent
	} else if quietSeconds.Load() >= restAfter {
		percent = 100 // so that a collection comes soon enough to notice a crowd
	}
	debug.SetGCPercent(percent)
	// The object is garbage at once, and so found by the next collection.
	runtime.AddCleanup(new(*byte), func(goroutines int) { setHeadroom(ctx, quietSeconds, goroutines) }, goroutines)
}

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
