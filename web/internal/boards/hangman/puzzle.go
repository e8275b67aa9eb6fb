package hangman

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/web/internal/boards"
)

// puzzle is one side of the contest, in the scene that it is drawn in.
type puzzle struct {
	hangman.Board
	scene           boards.Scene
	setter, guesser rules.Seat
	stage           rules.Stage
}

func newPuzzle(s boards.Scene, side rules.Side[hangman.Board]) puzzle {
	return puzzle{Board: side.Puzzle, scene: s, setter: side.Setter, guesser: side.Guesser, stage: side.Stage}
}

func (p puzzle) id(part string) string { return part + "-" + p.setter.String() }

// private reports whether the puzzle shows a secret that the viewer alone knows.
func (p puzzle) private() bool { return p.setter == p.scene.Seat && p.Secret != nil && !p.scene.Over() }

// playable reports whether the viewer may guess at the puzzle now.
func (p puzzle) playable() bool {
	return p.guesser == p.scene.Seat && p.stage == rules.Open && p.scene.Acting()
}

// slot is a cell of a word. A blank has its text only for a viewer who may know it.
type slot struct {
	id, text string
	kind     hangman.CellKind
	last     bool
}

func (s slot) wide() bool { return utf8.RuneCountInString(s.text) > 1 }

func (p puzzle) words() [][]slot {
	words := [][]slot{nil}
	for i, c := range p.Cells {
		if c.Kind == hangman.Space {
			words = append(words, nil)
			continue
		}
		next := slot{id: p.id("slot") + "-" + strconv.Itoa(i), text: c.Text, kind: c.Kind}
		next.last = c.Kind == hangman.Letter && c.Key == p.Last.Letter
		if p.Secret != nil {
			next.text = p.Secret[i]
		}
		words[len(words)-1] = append(words[len(words)-1], next)
	}
	return words
}

// length tells the style sheet how large the letters may be.
func (p puzzle) length() string {
	switch n := len(p.Cells); {
	case n <= 8:
		return "short"
	case n <= 12:
		return "medium"
	case n <= 28:
		return "long"
	case n <= 48:
		return "longer"
	default:
		return "longest"
	}
}

// spelling reads out the cells as the guesser sees them.
func (p puzzle) spelling() string {
	said := make([]string, len(p.Cells))
	for i, c := range p.Cells {
		said[i] = c.Text
		if c.Kind == hangman.Blank || c.Kind == hangman.Space {
			said[i] = p.scene.T("hangman.cell." + string(c.Kind))
		}
	}
	return strings.Join(said, ", ")
}

// missedLetters lists the letters that cost a life.
func (p puzzle) missedLetters() (all []string) {
	for _, key := range p.Keys {
		if key.State == hangman.Miss {
			all = append(all, key.Letter)
		}
	}
	return all
}

// advice tells the setter what a secret may be made of.
func (p puzzle) advice() string {
	text := p.scene.T("hangman.advice." + p.Alphabet)
	if p.Form.Dictionary {
		text += " " + p.scene.T("hangman.advice.dictionary")
	}
	return text
}

// flaws holds what the setter's preview may complain of, by the code of the refusal. The script fills in {letter}.
func (p puzzle) flaws() map[string]string {
	s := p.scene
	return map[string]string{
		"foreign-letter":  s.T("hangman.refusal.foreign-letter", "letter", "{letter}"),
		"latin-letter":    s.T("hangman.refusal.latin-letter", "letter", "{letter}"),
		"cyrillic-letter": s.T("hangman.refusal.cyrillic-letter", "letter", "{letter}"),
		"text-too-long":   s.T("hangman.refusal.text-too-long", "n", p.Form.MaxText),
		"no-letters":      s.T("hangman.refusal.no-letters"),
		"bad-character":   s.T("hangman.bad-character"),
		"double-slash":    s.T("hangman.no-slashes"),
	}
}

// letters lists the alphabet for the setter's preview.
func (p puzzle) letters() string {
	var all []string
	for _, key := range p.Keys {
		all = append(all, key.Letter)
		if key.Also != "" {
			all = append(all, key.Also)
		}
	}
	return strings.Join(all, " ")
}
