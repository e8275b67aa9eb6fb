package limit

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

var twoThenOneAMinute = Rate{Burst: 2, Count: 1, Per: time.Minute}

func is[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAKeyGetsItsBurstAndThenItsRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBuckets[string](twoThenOneAMinute)
		is(t, b.Take("ana")+b.Take("ana"), 0)
		is(t, b.Take("ana"), time.Minute)
		is(t, b.Take("boris"), 0)
		time.Sleep(45 * time.Second)
		is(t, b.Take("ana").Round(time.Second), 15*time.Second)
		time.Sleep(16 * time.Second)
		is(t, b.Take("ana"), 0)
	})
}

func TestChargesBeyondTheBurstAreOwed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBuckets[string](twoThenOneAMinute)
		is(t, b.Wait("ana"), 0)
		is(t, len(b.young), 0)
		for range 4 {
			b.Charge("ana")
		}
		is(t, b.Wait("ana"), 3*time.Minute)
	})
}

func TestAFloodOfKeysTakesBoundedMemoryAndFreesNoActiveKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const noisy = -1
		b := NewBuckets[int](twoThenOneAMinute)
		b.Take(noisy)
		b.Take(noisy)
		for key := range 5 * generation {
			is(t, b.Take(key), 0)
			if key%1000 == 0 {
				is(t, b.Take(noisy), time.Minute)
			}
		}
		if kept := len(b.young) + len(b.older); kept > 2*generation {
			t.Errorf("%d keys are kept", kept)
		}
		for range 2 {
			time.Sleep(3 * time.Minute)
			b.Take(noisy)
		}
		is(t, len(b.young)+len(b.older), 2)
	})
}

func TestPlacesAreCountedByKeyAndInAll(t *testing.T) {
	all := NewPlaces[string](3, twoThenOneAMinute)
	enter := func(key string, want error) *Place[string] {
		t.Helper()
		place, err := all.Enter(key, 2)
		if !errors.Is(err, want) {
			t.Fatalf("%s: got %v, want %v", key, err, want)
		}
		return place
	}
	first, second := enter("ana", nil), enter("ana", nil)
	enter("ana", ErrKeyFull)
	other := enter("boris", nil)
	enter("vera", ErrAllFull)
	first.Leave()
	enter("vera", nil).Leave()
	second.Leave()
	other.Leave()
	is(t, len(all.byKey)+all.taken, 0)
}

func TestAKeysPlacesShareABucketThatComingBackDoesNotFill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := NewPlaces[int](10, twoThenOneAMinute)
		first, _ := all.Enter(0, 2)
		for key := range 2 * generation {
			passing, _ := all.Enter(key+1, 2)
			passing.Leave()
		}
		second, _ := all.Enter(0, 2)
		is(t, first.Spend(1) && second.Spend(1), true)
		is(t, first.Spend(1), false)
		first.Leave()
		second.Leave()
		again, _ := all.Enter(0, 2)
		is(t, again.Spend(1), false)
	})
}

func TestSpendingAllocatesNothing(t *testing.T) {
	place, _ := NewPlaces[int](1, twoThenOneAMinute).Enter(0, 1)
	is(t, testing.AllocsPerRun(10, func() { place.Spend(1) }), 0)
}

func BenchmarkSpend(b *testing.B) {
	place, _ := NewPlaces[int](1, Rate{Burst: 1e9, Count: 1e9, Per: time.Second}).Enter(0, 1)
	for b.Loop() {
		place.Spend(1)
	}
}
