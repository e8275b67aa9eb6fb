package pairing

import "math/bits"

// KnockoutLength returns the rounds that leave one of a field.
func KnockoutLength(players int) int { return bits.Len(uint(players - 1)) }

// Bracket returns the first round of a knockout, with the better seed first in each pair. The winners
// of neighbouring pairs meet next. The top seeds have the byes, and meet as late as they can. One
// more player, while there is a bye, changes only the pair of the lowest seed who had one.
func Bracket(players int) []Pair {
	size := 1 << KnockoutLength(players)
	tops := []int{0}
	for len(tops) < size/2 {
		var doubled []int
		for _, seed := range tops {
			doubled = append(doubled, seed, 2*len(tops)-1-seed)
		}
		tops = doubled
	}
	pairs := make([]Pair, len(tops))
	for i, seed := range tops {
		if pairs[i] = (Pair{seed, size - 1 - seed}); pairs[i][1] >= players {
			pairs[i][1] = Nobody
		}
	}
	return pairs
}
