package hangman

import (
	"context"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/internal/lexicon"
)

// sealedPoints is the most that a spectator earns for the phrase.
const sealedPoints = 300

func comment(view View) rules.Commentary {
	return view.Commentary(commentOn, func(b Board) int { return b.LivesLeft - b.Lives })
}

// commentOn counts the listed words that fit a single word. For a phrase, or a word that is not listed, it counts the blanks.
func commentOn(board Board) rules.Comment {
	a := alphabets()[board.Alphabet]
	if len(shown(board).words()) == 1 {
		count := func(clue lexicon.Clue) lexicon.Reading {
			return lexicon.Reading{Fitting: a.list.Lexicon().Count(clue)}
		}
		if n := a.estimateOf(context.Background(), board, count, 0).fitting; n > 0 {
			return rules.Comment{Topic: "words", N: n}
		}
	}
	blanks := 0
	for _, cell := range board.Cells {
		if cell.Kind == Blank {
			blanks++
		}
	}
	return rules.Comment{Topic: "blanks", N: blanks}
}

// ReadSealed implements [rules.Guessable].
func (p puzzle) ReadSealed(text string) (string, error) {
	g, err := p.alphabet.parseGuess("solve " + text)
	return g.solution.String(), err
}

// JudgeSealed implements [rules.Guessable]. The board has given the phrase away once it has a single blank.
func (p puzzle) JudgeSealed(text string) int {
	guess, err := p.alphabet.read(text)
	if reach, _ := p.Gauge(); err != nil || guess.letters() != p.secret.letters() || reach >= -1 {
		return 0
	}
	return sealedPoints
}
