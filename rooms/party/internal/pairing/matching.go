package pairing

import "slices"

// match returns each vertex's mate, or Nobody, in a largest matching of a graph. It pairs neighbours
// from the top down, and then makes room for those left over by Edmonds's blossom algorithm, which
// it leads from the bottom up so that the top pairs are the last to be broken.
func match(vertices int, joined func(a, b int) bool) []int {
	mates := slices.Repeat([]int{Nobody}, vertices)
	for a := range vertices {
		for b := a + 1; b < vertices && mates[a] == Nobody; b++ {
			if mates[b] == Nobody && joined(a, b) {
				mates[a], mates[b] = b, a
			}
		}
	}
	for root := range vertices {
		if mates[root] == Nobody {
			newTree(mates, root).augment(joined)
		}
	}
	return mates
}

// tree holds the paths from an unmatched root whose edges are by turns out of and in the matching.
type tree struct {
	mates []int
	// from is the vertex from which one was reached by an edge outside the matching.
	from []int
	// base is the vertex that stands for the odd cycle which one has been shrunk into.
	base []int
	// outer marks the vertices at an even distance from the root, of which queue holds those still to be visited.
	outer []bool
	queue []int
}

func newTree(mates []int, root int) *tree {
	n := len(mates)
	t := &tree{mates: mates, from: slices.Repeat([]int{Nobody}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range n {
		t.base[v] = v
	}
	t.reach(root)
	return t
}

func (t *tree) reach(v int) {
	if !t.outer[v] {
		t.outer[v], t.queue = true, append(t.queue, v)
	}
}

// augment grows the tree until it meets another unmatched vertex, and then flips the path to it.
func (t *tree) augment(joined func(a, b int) bool) {
	for len(t.queue) > 0 {
		v := t.queue[0]
		t.queue = t.queue[1:]
		for w := len(t.mates) - 1; w >= 0; w-- {
			switch {
			case t.base[v] == t.base[w] || t.mates[v] == w || !joined(v, w):
			case t.outer[w]:
				t.shrink(v, w)
			case t.from[w] == Nobody:
				t.from[w] = v
				if t.mates[w] == Nobody {
					t.flip(w)
					return
				}
				t.reach(t.mates[w])
			}
		}
	}
}

func (t *tree) flip(end int) {
	for end != Nobody {
		v := t.from[end]
		next := t.mates[v]
		t.mates[v], t.mates[end] = end, v
		end = next
	}
}

// shrink makes one outer vertex of the odd cycle that an edge between two outer vertices closes.
func (t *tree) shrink(v, w int) {
	stem, inCycle := t.fork(v, w), make([]bool, len(t.mates))
	for _, edge := range [][2]int{{v, w}, {w, v}} {
		for at, across := edge[0], edge[1]; t.base[at] != stem; at = t.from[across] {
			inCycle[t.base[at]], inCycle[t.base[t.mates[at]]] = true, true
			t.from[at], across = across, t.mates[at]
		}
	}
	for u, base := range t.base {
		if inCycle[base] {
			t.base[u] = stem
			t.reach(u)
		}
	}
}

// fork returns where the paths from the root to two outer vertices part.
func (t *tree) fork(v, w int) int {
	above := make([]bool, len(t.mates))
	for v = t.base[v]; t.mates[v] != Nobody; v = t.base[t.from[t.mates[v]]] {
		above[v] = true
	}
	above[v] = true
	for w = t.base[w]; !above[w]; {
		w = t.base[t.from[t.mates[w]]]
	}
	return w
}
