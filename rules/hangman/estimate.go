package hangman

import (
	"context"
	"slices"

	"github.com/parlour/parlour/rules/hangman/internal/lexicon"
)

// reader makes what it can of one word.
type reader func(lexicon.Clue) lexicon.Reading

// readAll uses the whole word list and its model.
func (a *alphabet) readAll(clue lexicon.Clue) lexicon.Reading { return a.list.Lexicon().Read(clue) }

// skim knows how words tend to be spelt, but not the words themselves.
func (a *alphabet) skim(clue lexicon.Clue) lexicon.Reading { return a.list.Lexicon().Skim(clue) }

// hidden is a letter that the guesser has yet to find.
var hidden = character{text: string(lexicon.Blank), key: string(lexicon.Blank)}

// estimate is what a guesser can make of a puzzle.
type estimate struct {
	// chance is how likely each unasked key is to be a hit, and likeliest is the best of them.
	chance    map[string]float64
	likeliest string
	// fitting counts the listed words that fit, summed over the words that have blanks.
	fitting int
	// solution has a listed word in place of each of those, and is right with this certainty.
	solution  phrase
	certainty float64
}

// estimateOf reads the words of an open puzzle, taking them to be independent, and shares out among
// them the misses that there are to spare. If ctx ends it leaves the rest unread, and is
// certain of nothing.
func (a *alphabet) estimateOf(ctx context.Context, board Board, read reader, spare int) estimate {
	o := estimate{chance: map[string]float64{}, solution: shown(board), certainty: 1}
	var unasked []string
	var clue lexicon.Clue
	for _, key := range board.Keys {
		if key.State == Unasked {
			unasked = append(unasked, key.Letter)
			clue.Unasked += a.listKey(key.Letter)
		}
	}
	words := o.solution.words()
	clue.Spare = spare / len(words)
	if len(words) == 1 {
		clue.Not = a.listSpellings(board.WrongSolves)
	}
	for _, word := range words {
		if !slices.Contains(word, hidden) {
			continue
		}
		if ctx.Err() != nil {
			o.certainty = 0
			break
		}
		clue.Pattern = a.listSpelling(word)
		reading := read(clue)
		for i, letter := range []rune(clue.Unasked) {
			o.chance[unasked[i]] += (1 - o.chance[unasked[i]]) * reading.Chance[letter]
		}
		o.fitting += reading.Fitting
		o.certainty *= reading.Certainty
		copy(word, a.transliterate(reading.Word))
	}
	for _, key := range unasked {
		if o.likeliest == "" || o.chance[key] > o.chance[o.likeliest] {
			o.likeliest = key
		}
	}
	return o
}

// shown returns the cells as a phrase in lower case.
func shown(board Board) phrase {
	text := make(phrase, len(board.Cells))
	for i, cell := range board.Cells {
		switch cell.Kind {
		case Blank:
			text[i] = hidden
		case Letter:
			text[i] = character{text: cell.Key, key: cell.Key}
		case Space, Sign:
			text[i] = character{text: cell.Text}
		}
	}
	return text
}

func (a *alphabet) listSpellings(texts []string) (spellings []string) {
	for _, text := range texts {
		if p, err := a.read(text); err == nil {
			spellings = append(spellings, a.listSpelling(p))
		}
	}
	return spellings
}
