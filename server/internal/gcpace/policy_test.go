package gcpace

import (
	"slices"
	"testing"
	"time"
)

func TestHeadroomFollowsTheHeapAndTheLoad(t *testing.T) {
	for _, c := range []struct {
		liveMB, rateMB uint64
		want           int
	}{{0, 0, 800}, {8, 0, 400}, {8, 10, 400}, {8, 20, 750}, {8, 500, 1000}, {20, 0, 200}, {64, 0, 125}, {1024, 500, 100}} {
		if got := (&policy{rate: c.rateMB << 20}).percent(c.liveMB<<20, time.Now()); got != c.want {
			t.Errorf("%+v: the heap may grow by %d%%", c, got)
		}
	}
}

func TestGarbageIsCollectedEarlyOnlyWhileACrowdArrives(t *testing.T) {
	p, now := &policy{}, time.Now()
	for second := 1; second <= 100; second++ {
		if p.noticeCrowd(10*second, now) {
			t.Fatalf("ten arrivals a second are a crowd after %d s", second)
		}
		p.endSecond(10*second, 0)
	}
	if p.noticeCrowd(1400, now) {
		t.Error("400 who join 1,000 are a crowd")
	}
	if !p.noticeCrowd(1500, now) || !p.noticeCrowd(1500+crowd, now) || p.percent(1<<30, now) != arrivalPercent {
		t.Errorf("a crowd leaves the percentage at %d", p.percent(1<<30, now))
	}
	if p.noticeCrowd(1500+crowd, now.Add(arrivalTime)) || p.percent(1<<30, now.Add(arrivalTime)) != 100 {
		t.Error("a crowd that stays counts as arriving")
	}
}

func TestMemoryIsTrimmedOnceWhenABurstHasEnded(t *testing.T) {
	var p policy
	var trims []int
	allocated := uint64(0)
	for second, megabytes := range []uint64{50, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0} {
		if allocated += megabytes << 20; p.endSecond(0, allocated) {
			trims = append(trims, second)
		}
	}
	if !slices.Equal(trims, []int{6}) {
		t.Errorf("trimmed in the seconds %v", trims)
	}
}
