// Package breaker finds the Mastermind codes that fit a set of answers, and good guesses at them.
package breaker

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// Digits are the symbols of a code, in order.
const Digits = "1234567890"

const maxPlaces = 6

// Code is a code or a guess, laid out so that an answer is two population counts.
type Code struct {
	pegs  uint64 // for each place, one bit of ten: its symbol
	tally uint64 // for each symbol, as many bits of six as it has pegs
}

// Parse reads a code that the rules have accepted.
func Parse(text string) (code Code) {
	for place := range len(text) {
		code = code.with(place, strings.IndexByte(Digits, text[place]))
	}
	return code
}

func (c Code) String() string {
	var text []byte
	for pegs := c.pegs; pegs != 0; pegs >>= len(Digits) {
		text = append(text, Digits[bits.TrailingZeros64(pegs)])
	}
	return string(text)
}

func (c Code) with(place, symbol int) Code {
	c.pegs |= 1 << (place*len(Digits) + symbol)
	c.tally |= 1 << (symbol*maxPlaces + c.count(symbol))
	return c
}

func (c Code) count(symbol int) int {
	return bits.OnesCount64(c.tally >> (symbol * maxPlaces) & (1<<maxPlaces - 1))
}

// Answer numbers the reply to a guess, from 0 to [Answers]-1.
type Answer uint8

// Answers bounds every [Answer].
const Answers = (maxPlaces + 1) * (maxPlaces + 1)

// Answer replies to a guess at this code.
func (c Code) Answer(guess Code) Answer {
	exact, common := c.match(guess)
	return Answer(exact*(maxPlaces+1) + common)
}

func (c Code) match(guess Code) (exact, common int) {
	return bits.OnesCount64(c.pegs & guess.pegs), bits.OnesCount64(c.tally & guess.tally)
}

// Clue is a guess and what it revealed.
type Clue struct {
	Guess Code
	// Exact counts the pegs in place, and Common those that the code has in any place.
	Exact, Common int
}

// Clue returns what a guess at this code reveals.
func (c Code) Clue(guess Code) Clue {
	exact, common := c.match(guess)
	return Clue{guess, exact, common}
}

// canFit reports false if no way to fill the empty places agrees with the clues. With no place
// empty, it reports whether the code agrees with them.
func (c Code) canFit(clues []Clue, empty int) bool {
	for _, clue := range clues {
		exact, common := c.match(clue.Guess)
		if exact > clue.Exact || exact+empty < clue.Exact || common > clue.Common || common+empty < clue.Common {
			return false
		}
	}
	return true
}

// Space is the set of legal codes, of at most six places.
type Space struct {
	Places, Symbols int
	Repeats         bool
}

// Fitting yields, in order, every code that agrees with the clues.
func (s Space) Fitting(clues []Clue) iter.Seq[Code] {
	return func(yield func(Code) bool) { s.extend(Code{}, 0, clues, yield) }
}

func (s Space) extend(start Code, place int, clues []Clue, yield func(Code) bool) bool {
	if place == s.Places {
		return yield(start)
	}
	for symbol := range s.Symbols {
		if !s.Repeats && start.count(symbol) > 0 {
			continue
		}
		next := start.with(place, symbol)
		if next.canFit(clues, s.Places-place-1) && !s.extend(next, place+1, clues, yield) {
			return false
		}
	}
	return true
}

// Sample draws up to limit of the codes that agree with the clues, each being equally likely.
func (s Space) Sample(clues []Clue, limit int, rng *rand.Rand) (sample []Code) {
	seen := 0
	for code := range s.Fitting(clues) {
		if seen++; seen <= limit {
			sample = append(sample, code)
		} else if i := rng.IntN(seen); i < limit {
			sample[i] = code
		}
	}
	rng.Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	return sample
}
