package pairing_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms/party/internal/pairing"
)

func randomWaiters(random *rand.Rand) []pairing.Waiter {
	n := random.IntN(9)
	waiters := make([]pairing.Waiter, n)
	for i, place := range random.Perm(n + 3)[:n] {
		waiters[i] = pairing.Waiter{Player: i, Place: place, Last: pairing.Nobody, Waited: time.Duration(random.IntN(60)) * time.Second}
	}
	// Matches in any order, some against players who are not free, leave each their last opponent.
	for range 2 * n {
		if a, b := random.IntN(n), random.IntN(n+2); a != b {
			if waiters[a].Last, waiters[a].Repeats = b, 1+random.IntN(2); b < n {
				waiters[b].Last, waiters[b].Repeats = a, waiters[a].Repeats
			}
		}
	}
	return waiters
}

func met(a, b pairing.Waiter) bool { return a.Last == b.Player || b.Last == a.Player }

// mostFresh is the size of the largest pairing without last opponents, by trying them all.
func mostFresh(waiters []pairing.Waiter) (most int) {
	if len(waiters) < 2 {
		return 0
	}
	for i, other := range waiters[1:] {
		if !met(waiters[0], other) {
			most = max(most, 1+mostFresh(slices.Delete(slices.Clone(waiters[1:]), i, i+1)))
		}
	}
	return max(most, mostFresh(waiters[1:]))
}

func TestAnArenaPairsAllWhoCanPlayAndAvoidsLastOpponents(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		waiters, othersPlay := randomWaiters(random), random.IntN(2) == 0
		pairs, seen, fresh := pairing.Arena(waiters, othersPlay), map[int]bool{}, 0
		for _, pair := range pairs {
			if seen[pair[0]] || seen[pair[1]] || pair[0] == pair[1] {
				t.Fatalf("%+v: somebody plays twice in %v", waiters, pairs)
			}
			if seen[pair[0]], seen[pair[1]] = true, true; !met(waiters[pair[0]], waiters[pair[1]]) {
				fresh++
			}
		}
		if want := mostFresh(waiters); fresh != want {
			t.Fatalf("%+v: %v has %d pairs of new opponents, and %d are possible", waiters, pairs, fresh, want)
		}
		left := slices.DeleteFunc(slices.Clone(waiters), func(w pairing.Waiter) bool { return seen[w.Player] })
		if len(left) < 2 {
			continue
		}
		overdue := slices.ContainsFunc(left, func(w pairing.Waiter) bool { return w.Waited >= 40*time.Second })
		if overdue || !othersPlay && len(pairs) == 0 {
			t.Fatalf("%+v: %v leaves %+v waiting", waiters, pairs, left)
		}
	}
}

func TestAnArenaGivesTheLongestWaiterTheirNearestOpponent(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		waiters := randomWaiters(random)
		if len(waiters) < 2 {
			continue
		}
		for i := range waiters {
			waiters[i].Last = pairing.Nobody
		}
		waiters[0].Waited = time.Hour
		gap := func(w pairing.Waiter) int { return max(w.Place-waiters[0].Place, waiters[0].Place-w.Place) }
		first := pairing.Arena(waiters, true)[0]
		if first[0] != 0 || slices.ContainsFunc(waiters[1:], func(w pairing.Waiter) bool { return gap(w) < gap(waiters[first[1]]) }) {
			t.Fatalf("%+v: the first pair is %v", waiters, first)
		}
	}
}
