package main

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
)

const (
	// impossible is the cost of a set that cannot be broken in the guesses left.
	impossible = 1 << 20
	// kinds is how many answers a code of four places can give. The answer 0 means "right".
	kinds = 14
)

// index is a code's position in its space.
type index uint16

// task is a set of codes to break within some depth. Its cost is the sum of the guesses they take.
type task struct {
	set     []index
	depth   int
	guesses []index
	group   []symmetry
}

// result is a task's cost and best guess if exact, and otherwise a lower bound on its cost.
type result struct {
	cost  int
	guess index
	exact bool
}

type solver struct {
	codes   []breaker.Code
	answers [][]byte // by guess, then code
	known   map[string]result
}

func newSolver(space breaker.Space) *solver {
	s := &solver{codes: slices.Collect(space.Fitting(nil)), known: map[string]result{}}
	seen := []breaker.Answer{s.codes[0].Answer(s.codes[0])}
	for _, guess := range s.codes {
		row := make([]byte, len(s.codes))
		for i, code := range s.codes {
			if !slices.Contains(seen, code.Answer(guess)) {
				seen = append(seen, code.Answer(guess))
			}
			row[i] = byte(slices.Index(seen, code.Answer(guess)))
		}
		s.answers = append(s.answers, row)
	}
	return s
}

func key(set []index, depth int) string {
	text := append(make([]byte, 0, 1+2*len(set)), byte(depth))
	for _, code := range set {
		text = binary.LittleEndian.AppendUint16(text, uint16(code))
	}
	return string(text)
}

// floor is the cost of n codes if every guess could be right and had this many wrong answers.
func floor(n, depth, branches int) (cost int) {
	for level, width := 1, 1; n > 0; level, width = level+1, width*branches {
		if level > depth {
			return impossible
		}
		cost += level * min(n, width)
		n -= width
	}
	return cost
}

// solve returns a task's cost if that is under the limit, and otherwise a lower bound that is not.
func (s *solver) solve(t task, limit int) int {
	if len(t.set) <= 2 || t.depth <= 1 {
		return floor(len(t.set), t.depth, kinds-1)
	}
	id := key(t.set, t.depth)
	best, ok := s.known[id]
	if !ok || !best.exact && best.cost < limit {
		best = s.search(t, limit)
		s.known[id] = best
	}
	return best.cost
}

func (s *solver) search(t task, limit int) result {
	for _, guess := range t.set {
		if len(t.set) <= kinds && s.separates(t.set, guess) {
			return result{2*len(t.set) - 1, guess, true}
		}
	}
	options, bound := s.rank(t, limit)
	if len(options) > 0 {
		t.guesses = s.distinct(t)
		options, bound = s.rank(t, limit)
	}
	best := result{cost: bound}
	for _, option := range options {
		if option.floor >= limit {
			continue
		}
		if cost := s.try(t, option.guess, limit); cost < limit {
			best, limit = result{cost, option.guess, true}, cost
		} else if !best.exact {
			best.cost = min(best.cost, cost)
		}
	}
	return best
}

// try is solve for a given first guess.
func (s *solver) try(t task, guess index, limit int) int {
	parts, group := s.split(t.set, guess), keeping(t.group, guess)
	var costs [kinds]int
	total := len(t.set)
	for i, part := range parts {
		costs[i] = floor(len(part), t.depth-1, kinds-1)
		total += costs[i]
	}
	// The first pass only tightens each part's bound, which is cheap and rules out most guesses.
	for _, exactly := range []bool{false, true} {
		for i, part := range parts {
			others, room := total-costs[i], 0
			if exactly {
				room = limit - others
			}
			costs[i] = max(costs[i], s.solve(task{part, t.depth - 1, t.guesses, group}, room))
			if total = others + costs[i]; total >= limit {
				return total
			}
		}
	}
	return total
}

type option struct {
	guess         index
	floor, spread int
}

// rank returns the guesses that might cost less than the limit, likeliest first, and a lower bound
// on the cost of the others.
func (s *solver) rank(t task, limit int) (options []option, bound int) {
	guesses := s.unlike(t)
	sizes, branches := make([][kinds]uint16, len(guesses)), 1
	for i, guess := range guesses {
		sizes[i] = s.sizes(t.set, guess)
		wrong := 0
		for _, n := range sizes[i][1:] {
			wrong += int(min(n, 1))
		}
		branches = max(branches, wrong)
	}
	// No guess splits a part of the set more ways than the widest guess splits all of it.
	floors := make([]int, len(t.set)+1)
	for n := range floors {
		floors[n] = floor(n, t.depth-1, branches)
	}
	floors[len(t.set)] = impossible // the guess tells nothing
	bound = impossible
	for i, guess := range guesses {
		o := option{guess: guess, floor: len(t.set)}
		for _, n := range sizes[i][1:] {
			o.floor += floors[n]
			o.spread += int(n) * int(n)
		}
		if o.floor < limit {
			options = append(options, o)
		} else {
			bound = min(bound, o.floor)
		}
	}
	slices.SortFunc(options, func(a, b option) int {
		return cmp.Or(a.floor-b.floor, a.spread-b.spread, cmp.Compare(a.guess, b.guess))
	})
	return options, bound
}

func (s *solver) sizes(set []index, guess index) (sizes [kinds]uint16) {
	answers := s.answers[guess]
	for _, code := range set {
		sizes[answers[code]]++
	}
	return sizes
}

func (s *solver) separates(set []index, guess index) bool {
	sizes := s.sizes(set, guess)
	return slices.Max(sizes[:]) == 1
}

// split groups the codes that a guess misses by their answer, largest group first.
func (s *solver) split(set []index, guess index) [][]index {
	parts := make([][]index, kinds)
	for _, code := range set {
		answer := s.answers[guess][code]
		parts[answer] = append(parts[answer], code)
	}
	parts = slices.DeleteFunc(parts[1:], func(part []index) bool { return part == nil })
	slices.SortStableFunc(parts, func(a, b []index) int { return len(b) - len(a) })
	return parts
}
