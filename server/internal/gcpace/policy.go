package gcpace

import "time"

const (
	// Between collections the heap may grow by three seconds' allocations or twice its size, within these
	// bounds, and may always double. With Go's default, a busy server with few rooms would spend a
	// quarter of its time collecting.
	leastHeadroom, mostHeadroom = 32 << 20, 80 << 20
	// leastHeap is the runtime's smallest heap goal, which it scales by the percentage.
	leastHeap = 4 << 20
	// A crowd begins with half as many goroutines again within a second, and goes on while crowd more come
	// in each. For arrivalTime after those, garbage is collected early, or it would fragment the memory that
	// the new connections keep, and that could not be given back.
	crowd, arrivalTime, arrivalPercent = 32, 200 * time.Millisecond, 30
	// A second in which less than quietRate is allocated is a quiet one. After restAfter of them the
	// server is at rest, and the caches of rendered HTML have been dropped.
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
	// rate is the bytes that were allocated in the last second.
	rate         uint64
	quietSeconds int
}

// noticeCrowd reports whether another crowd has arrived.
func (p *policy) noticeCrowd(goroutines int, now time.Time) bool {
	least := crowd
	if now.Sub(p.arrived) > time.Second {
		least = max(crowd, p.goroutines/2) // a few newcomers are not worth collecting a large heap for
	}
	if goroutines < p.goroutines+least {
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
	headroom := min(max(3*p.rate, 2*live, leastHeadroom), mostHeadroom)
	return max(100, int(100*headroom/max(live, leastHeap)))
}

// endSecond reports whether to trim: to collect now, and give the free memory back to the system.
func (p *policy) endSecond(goroutines int, allocated uint64) (trim bool) {
	p.goroutines, p.rate, p.allocated = goroutines, allocated-p.allocated, allocated
	if p.quietSeconds++; p.rate >= quietRate {
		p.quietSeconds = 0
	}
	if trim = p.quietSeconds >= restAfter && allocated-p.trimmed > worthTrimming; trim {
		p.trimmed = allocated
	}
	return trim
}
