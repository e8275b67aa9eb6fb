// Package lexicon works out which letters a half-hidden word may hold. It filters a list of words,
// and as the words that fit run out it leans on a 5-gram model of the same list, and on
// its stems.
package lexicon

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// Blank stands for a hidden letter in a pattern.
const Blank = '_'

const (
	// fewWords is how many listed words may fit before the model stops being worth asking.
	fewWords = 12
	// unlistedOdds are the odds that a word is not in the list, before anything of it is seen.
	unlistedOdds = 0.3
	// boldOdds replace them while there are misses to spare for trying the listed words later.
	boldOdds = 10
	// negligible is a weight too small to divide by.
	negligible = 1e-200
)

// A symbol numbers a character of the list, from 1.
const (
	edge    = 0 // comes before and after a word
	symbols = 34
	blank   = 0xff
)

// symbolSet has one bit for each symbol.
type symbolSet uint64

func (s symbolSet) has(symbol byte) bool       { return s>>symbol&1 != 0 }
func (s symbolSet) with(symbol byte) symbolSet { return s | 1<<symbol }

// tally is a weight for each symbol.
type tally [symbols]float64

func (t *tally) add(set symbolSet, weight float64) {
	for ; set != 0; set &= set - 1 {
		t[bits.TrailingZeros64(uint64(set))] += weight
	}
}

func (t *tally) mix(other *tally, weight float64) {
	for symbol := range t {
		t[symbol] += weight * other[symbol]
	}
}

// sameLength holds the words of one length.
type sameLength struct {
	spellings []byte // end to end
	sets      []symbolSet
}

// Lexicon is a list of words and a model of their spelling. It is safe for concurrent use.
type Lexicon struct {
	symbolOf map[rune]byte
	runes    [symbols]rune
	byLength map[int]sameLength
	size     int
	model    *model
}

// New learns words, which between them may use at most 33 different characters.
func New(words []string) *Lexicon {
	l := &Lexicon{symbolOf: map[rune]byte{}, byLength: map[int]sameLength{}, size: len(words), model: newModel()}
	var spelling []byte
	for _, word := range words {
		var set symbolSet
		spelling = spelling[:0]
		for _, r := range word {
			symbol, known := l.symbolOf[r]
			if !known {
				symbol = byte(len(l.symbolOf) + 1)
				l.symbolOf[r], l.runes[symbol] = symbol, r
			}
			spelling, set = append(spelling, symbol), set.with(symbol)
		}
		same := l.byLength[len(spelling)]
		l.byLength[len(spelling)] = sameLength{append(same.spellings, spelling...), append(same.sets, set)}
		// A possessive would count the spelling of its noun twice.
		if !strings.HasSuffix(word, "'s") {
			l.model.count(spelling)
		}
	}
	l.model.smooth()
	return l
}

// Clue is what is known of one word.
type Clue struct {
	// Pattern is the word with a [Blank] for each hidden letter.
	Pattern string
	// Unasked holds the letters that a blank may hide.
	Unasked string
	// Not lists words that have been ruled out.
	Not []string
	// Spare is how many misses the guesser can afford on this word. With enough of them, the
	// chances lean towards its not being listed.
	Spare int
}

// Reading is what a lexicon makes of a clue.
type Reading struct {
	// Chance is how likely each unasked letter is to be in the word.
	Chance map[rune]float64
	// Fitting counts the listed words that fit.
	Fitting int
	// Word is the first of them. If it is the only one, Certainty is how likely it is to be right.
	Word      string
	Certainty float64
}

// Read weighs the listed words that fit a clue against the unlisted ones that the model expects.
func (l *Lexicon) Read(clue Clue) Reading {
	pattern, unasked := l.encode(clue)
	var reading Reading
	var listed tally
	for word, set := range l.fitting(clue) {
		if reading.Fitting++; reading.Fitting == 1 {
			reading.Word = l.decode(word)
		}
		listed.add(set, 1)
	}

	// Weights are in listed words.
	var imagined, unlisted tally
	var likelihood, weight float64
	if reading.Fitting <= fewWords {
		imagined, likelihood = l.model.fill(pattern, unasked, order-1)
		unlisted, weight = l.relatives(pattern, unasked)
		unlisted.mix(&imagined, likelihood*float64(l.size))
		weight += likelihood * float64(l.size)
	}
	if reading.Fitting == 1 {
		// The model imagines the listed word too, which is no rival to itself.
		word, _ := l.encode(Clue{Pattern: reading.Word})
		_, itself := l.model.fill(word, 0, order-1)
		reading.Certainty = 1 / (1 + unlistedOdds*max(0, likelihood-itself)*float64(l.size))
	}
	odds := unlistedOdds
	if reading.Fitting <= clue.Spare {
		odds = boldOdds
	}
	chances := imagined // for a word so long and strange that its likelihood underflows
	if total := float64(reading.Fitting) + odds*weight; total > negligible {
		chances = tally{}
		chances.mix(&listed, 1/total)
		chances.mix(&unlisted, odds/total)
	}
	reading.Chance = l.byLetter(&chances, clue)
	return reading
}

// Count returns how many listed words fit a clue.
func (l *Lexicon) Count(clue Clue) (n int) {
	for range l.fitting(clue) {
		n++
	}
	return n
}

// fitting yields the listed words that fit a clue, each with the set of its symbols.
func (l *Lexicon) fitting(clue Clue) iter.Seq2[[]byte, symbolSet] {
	pattern, unasked := l.encode(clue)
	same, allowed := l.byLength[len(pattern)], unasked
	for _, symbol := range pattern {
		allowed = allowed.with(symbol) // a blank is beyond the set, and adds nothing
	}
	return func(yield func([]byte, symbolSet) bool) {
		for i, set := range same.sets {
			if set&^allowed != 0 {
				continue
			}
			word := same.spellings[i*len(pattern):][:len(pattern)]
			if fits(word, pattern, unasked) && (len(clue.Not) == 0 || !slices.Contains(clue.Not, l.decode(word))) && !yield(word, set) {
				return
			}
		}
	}
}

// Skim reads a clue by the model alone, without the 5-grams that all but memorise the list.
func (l *Lexicon) Skim(clue Clue) Reading {
	pattern, unasked := l.encode(clue)
	chances, _ := l.model.fill(pattern, unasked, order-2)
	return Reading{Chance: l.byLetter(&chances, clue)}
}

func fits(word, pattern []byte, unasked symbolSet) bool {
	for i, want := range pattern {
		if word[i] != want && (want != blank || !unasked.has(word[i])) {
			return false
		}
	}
	return true
}

// encode reads a character that the list never uses as a break between words.
func (l *Lexicon) encode(clue Clue) (pattern []byte, unasked symbolSet) {
	for _, r := range clue.Pattern {
		symbol := l.symbolOf[r]
		if r == Blank {
			symbol = blank
		}
		pattern = append(pattern, symbol)
	}
	for _, r := range clue.Unasked {
		if symbol, known := l.symbolOf[r]; known {
			unasked = unasked.with(symbol)
		}
	}
	return pattern, unasked
}

func (l *Lexicon) decode(word []byte) string {
	var text strings.Builder
	for _, symbol := range word {
		text.WriteRune(l.runes[symbol])
	}
	return text.String()
}

func (l *Lexicon) byLetter(bySymbol *tally, clue Clue) map[rune]float64 {
	chances := make(map[rune]float64, symbols)
	for _, r := range clue.Unasked {
		chances[r] = bySymbol[l.symbolOf[r]]
	}
	return chances
}
