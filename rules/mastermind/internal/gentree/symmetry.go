package main

import (
	"slices"

	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
)

// symmetry reorders the places and renames the symbols. If it leaves every guess so far as it was,
// then any next guess is exactly as good as its image.
type symmetry struct{ places, symbols []int }

func symmetries(space breaker.Space) (group []symmetry) {
	renamings := permutations(space.Symbols)
	for _, places := range permutations(space.Places) {
		for _, symbols := range renamings {
			group = append(group, symmetry{places, symbols})
		}
	}
	return group
}

func permutations(n int) (all [][]int) {
	if n == 0 {
		return [][]int{nil}
	}
	for _, shorter := range permutations(n - 1) {
		for at := range n {
			all = append(all, slices.Insert(slices.Clone(shorter), at, n-1))
		}
	}
	return all
}

// image relies on repeats being allowed: an index is then the code, read as a number.
func (y symmetry) image(code index) (image index) {
	base := len(y.symbols)
	var symbols [len(breaker.Digits)]int
	for _, place := range y.places {
		symbols[place] = y.symbols[int(code)%base]
		code /= index(base)
	}
	for _, symbol := range slices.Backward(symbols[:len(y.places)]) {
		image = image*index(base) + index(symbol)
	}
	return image
}

// keeping returns the symmetries that leave a guess as it is.
func keeping(group []symmetry, guess index) (kept []symmetry) {
	for _, y := range group {
		if y.image(guess) == guess {
			kept = append(kept, y)
		}
	}
	return kept
}

// unlike returns one guess from each family that the task's symmetries map onto each other.
func (s *solver) unlike(t task) (guesses []index) {
	if len(t.group) == 1 {
		return t.guesses
	}
	seen := make([]bool, len(s.codes))
	for _, guess := range t.guesses {
		if seen[guess] {
			continue
		}
		guesses = append(guesses, guess)
		for _, y := range t.group {
			seen[y.image(guess)] = true
		}
	}
	return guesses
}

// distinct drops each guess that every code of the set answers as it does an earlier guess.
func (s *solver) distinct(t task) (guesses []index) {
	seen := make(map[string]bool, len(t.guesses))
	answers := make([]byte, len(t.set))
	for _, guess := range t.guesses {
		for i, code := range t.set {
			answers[i] = s.answers[guess][code]
		}
		if !seen[string(answers)] {
			seen[string(answers)] = true
			guesses = append(guesses, guess)
		}
	}
	return guesses
}
