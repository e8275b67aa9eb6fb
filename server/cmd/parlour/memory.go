package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// The heap may grow by headroom between collections, or double if that is more. With Go's own 4 MB,
	// a busy server with few rooms would spend a quarter of its time collecting. Each collection also
	// scans and shrinks every socket's stack, which its next message grows again.
	headroom = 80 << 20
	// For arrivalTime after each crowd of new goroutines, garbage is collected early. Left among what
	// the newcomers keep, it would leave pages that cannot be given back.
	crowd, arrivalTime, arrivalPercent = 32, 200 * time.Millisecond, 30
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
	p := &pacer{goroutines: runtime.NumGoroutine(), cycles: readMetric(automaticCycles)}
	p.setPace(ctx)
	var before, trimmed uint64
	for quiet, seconds := 0, time.Tick(time.Second); ; {
		allocated := readMetric("/gc/heap/allocs:bytes")
		if quiet++; allocated-before >= quietRate {
			quiet = 0
		}
		if quiet >= restAfter && allocated-trimmed > worthTrimming {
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

const automaticCycles = "/gc/cycles/automatic:gc-cycles"

// pacer is what one collection leaves to the next.
type pacer struct {
	// goroutines is the fewest that there have been since a crowd last arrived.
	goroutines int
	arrived    time.Time
	cycles     uint64
}

// setPace runs again after each collection. The percentage that suits a small heap would let one that
// a crowd has just filled grow twentyfold.
func (p *pacer) setPace(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	goroutines, cycles := runtime.NumGoroutine(), readMetric(automaticCycles)
	if goroutines > p.goroutines+crowd {
		p.goroutines, p.arrived = goroutines, time.Now()
	}
	switch {
	case cycles == p.cycles:
		debug.SetGCPercent(100) // after a start or a trim, so that a collection comes soon enough to notice a crowd
	case time.Since(p.arrived) < arrivalTime:
		debug.SetGCPercent(arrivalPercent)
	default:
		debug.SetGCPercent(max(100, int(100*headroom/max(readMetric("/gc/heap/live:bytes"), 4<<20))))
	}
	p.goroutines, p.cycles = min(p.goroutines, goroutines), cycles
	// The object is garbage at once, and so found by the next collection.
	runtime.AddCleanup(new(*byte), p.setPace, ctx)
}

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
