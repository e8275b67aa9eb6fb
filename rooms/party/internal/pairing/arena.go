package pairing

import (
	"cmp"
	"slices"
	"time"
)

// Waiter is a player in an arena who is free and present.
type Waiter struct {
	Player int
	// Place is theirs in the standings.
	Place int
	// Last is their last opponent, or [Nobody], and Repeats how many times in a row they have met.
	Last, Repeats int
	Waited        time.Duration
}

// Two who have just met wait so long for somebody else, and four times as long after meeting again.
const repeatWait = 10 * time.Second

// Arena pairs waiters. Whoever has waited longest gets the nearest in the standings who is not their
// last opponent. Last opponents meet again only if nobody else is free. If others are still playing,
// they also wait a little first, or the same couples would meet all evening.
func Arena(waiters []Waiter, othersPlay bool) (pairs []Pair) {
	left := slices.Clone(waiters)
	slices.SortStableFunc(left, func(a, b Waiter) int { return cmp.Compare(b.Waited, a.Waited) })
	var couples [][2]Waiter
	for i := 0; i < len(left); {
		if j := nearest(left[i], left[i+1:]); j < 0 {
			i++
		} else {
			couples = append(couples, [2]Waiter{left[i], left[i+1+j]})
			left = slices.Delete(slices.Delete(left, i+1+j, i+2+j), i, i+1)
		}
	}
	// Any two who are left have just met.
	if len(left) >= 2 {
		couples = placeLast(couples, left[0], left[1], othersPlay)
	}
	for _, couple := range couples {
		pairs = append(pairs, Pair{couple[0].Player, couple[1].Player})
	}
	return pairs
}

func justMet(a, b Waiter) bool { return a.Last == b.Player || b.Last == a.Player }

// nearest returns an index of others, or -1. Of two as near it takes the earlier, who has waited longer.
func nearest(w Waiter, others []Waiter) int {
	best, distance := -1, func(other Waiter) int { return max(w.Place-other.Place, other.Place-w.Place) }
	for i, other := range others {
		if !justMet(w, other) && (best < 0 || distance(other) < distance(others[best])) {
			best = i
		}
	}
	return best
}

// placeLast has two who have just met change partners with another couple, or else play again or wait.
func placeLast(couples [][2]Waiter, a, b Waiter, othersPlay bool) [][2]Waiter {
	for i, couple := range slices.Backward(couples) {
		for first := range 2 {
			if c, d := couple[first], couple[1-first]; !justMet(a, c) && !justMet(b, d) {
				couples[i] = [2]Waiter{a, c}
				return append(couples, [2]Waiter{b, d})
			}
		}
	}
	wait := repeatWait
	if min(a.Repeats, b.Repeats) > 1 {
		wait *= 4
	}
	if (othersPlay || len(couples) > 0) && max(a.Waited, b.Waited) < wait {
		return couples
	}
	return append(couples, [2]Waiter{a, b})
}
