package gcpace

import "time"

const (
	// The heap may grow by headroom between collections, or double if that is more. With Go's own 4 MB,
	// a busy server with few rooms would spend a quarter of its time collecting.
	headroom, leastHeap = 80 << 20, 4 << 20
	// A crowd is so many more goroutines within a second. For arrivalTime after each, garbage is collected
	// early. Left among what the newcomers keep, it would leave pages that cannot be given back.
	crowd, arrivalTime, arrivalPercent = 32, 200 * time.Millisecond, 30
	// A second in which less than quietRate is allocated is a quiet one. After restAfter of them the
	// server is at rest, and the pages' caches have been dropped.
	quietRate, restAfter = 512 << 10, 3
	// worthTrimming is how much must have been allocated since the last trim to call for another.
	worthTrimming = 16 << 20
)

// policy decides when to collect, from the figures that it is given.
type policy struct {
	// goroutines is how many there were when the second began or a crowd last arrived.
	goroutines int
	arrived    time.Time
	// allocated and trimmed are the bytes ever allocated when the second began, and at the last trim.
	allocated, trimmed uint64
	quietSeconds       int
}

// noticeCrowd reports whether another crowd has arrived.
func (p *policy) noticeCrowd(goroutines int, now time.Time) bool {
	if goroutines < p.goroutines+crowd {
		return false
	}
	p.goroutines, p.arrived = goroutines, now
	return true
}

// percent returns how much a heap of so many live bytes may grow before the next collection.
func (p *policy) percent(live uint64, now time.Time) int {
	if now.Sub(p.arrived) < arrivalTime {
		return arrivalPercent
	}
	return max(100, int(100*headroom/max(live, leastHeap)))
}

// endSecond reports whether to trim.
func (p *policy) endSecond(goroutines int, allocated uint64) (trim bool) {
	if p.quietSeconds++; allocated-p.allocated >= quietRate {
		p.quietSeconds = 0
	}
	p.goroutines, p.allocated = goroutines, allocated
	if trim = p.quietSeconds >= restAfter && allocated-p.trimmed > worthTrimming; trim {
		p.trimmed = allocated
	}
	return trim
}
