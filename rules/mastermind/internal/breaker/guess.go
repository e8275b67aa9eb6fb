package breaker

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// sampleSize bounds the codes that a guess is tried against, and each of the two lists of guesses.
const sampleSize = 2000

// Best returns the strongest guess that it finds. The clues must be true of some code. The last
// guess of a match is always one that could be right.
func (s Space) Best(ctx context.Context, clues []Clue, last bool, rng *rand.Rand) Code {
	if guess, ok := s.fromTree(clues); ok && !last {
		return guess
	}
	if ctx.Err() != nil {
		return s.first(clues)
	}
	codes := s.Sample(clues, sampleSize, rng)
	best, least := codes[0], math.MaxInt
	if last || len(codes) <= 2 {
		return best
	}
	// A guess that cannot be right may still tell the codes apart better than any that can.
	for _, guess := range slices.Concat(codes, s.Sample(nil, sampleSize, rng)) {
		if ctx.Err() != nil {
			break
		}
		if cost := effortAfter(guess, codes); cost < least {
			best, least = guess, cost
		}
	}
	return best
}

func (s Space) first(clues []Clue) Code {
	for code := range s.Fitting(clues) {
		return code
	}
	return Code{}
}

// effort estimates the guesses that n codes take in all, in hundredths. It is exact for one code
// and for two, and grows as entropy does.
var effort = sync.OnceValue(func() []int {
	table := make([]int, sampleSize+1)
	for n := 1; n < len(table); n++ {
		table[n] = 100*n + int(math.Round(50*float64(n)*math.Log2(float64(n))))
	}
	return table
})

func effortAfter(guess Code, codes []Code) (total int) {
	var parts [Answers]int
	for _, code := range codes {
		parts[code.Answer(guess)]++
	}
	parts[guess.Answer(guess)] = 0
	table := effort()
	for _, n := range parts {
		total += table[n]
	}
	return total
}

// Split counts the codes that agree with the clues, by their answer to a guess.
func (s Space) Split(clues []Clue, guess Code) (parts [Answers]int) {
	for code := range s.Fitting(clues) {
		parts[code.Answer(guess)]++
	}
	return parts
}

// Difficulty counts the guesses that a code costs two methodical players: one who always tries the
// first code that fits, and one who follows the decision tree, where there is one.
func (s Space) Difficulty(code Code) int {
	guesses := guessesTaken(code, s.first)
	if s == Classic {
		guesses += guessesTaken(code, func(clues []Clue) Code {
			guess, _ := s.fromTree(clues)
			return guess
		})
	}
	return guesses
}

func guessesTaken(code Code, next func([]Clue) Code) int {
	const longestMatch = 20
	var clues []Clue
	for guess := next(nil); guess != code && len(clues) < longestMatch; guess = next(clues) {
		clues = append(clues, code.Clue(guess))
	}
	return len(clues) + 1
}
