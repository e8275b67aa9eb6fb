package hangman

import (
	"strings"

	"github.com/parlour/parlour/rules"
)

// View holds one [Board] for each secret in the match.
type View = rules.ContestView[Board]

// Board is one secret and the guesses at it, as a viewer may know them.
type Board struct {
	// Alphabet is the value of the option, which is also the language tag of the letters.
	Alphabet string `json:"alphabet"`
	// Keys is the alphabet in its order. While the puzzle is open, any unasked key is a legal move.
	Keys []Key `json:"keys"`
	// Form is there only until the secret is set.
	Form *Form `json:"form,omitempty"`
	// Cells is the text as the guesser sees it, the same for every viewer. It is empty until the
	// secret is set.
	Cells []Cell `json:"cells"`
	// Secret holds the text of every cell, blanks included, for a viewer who may know it.
	Secret    []string `json:"secret,omitempty"`
	Hint      string   `json:"hint,omitempty"`
	Lives     int      `json:"lives"`
	LivesLeft int      `json:"livesLeft"`
	// WrongSolves lists the solutions that cost a life, oldest first.
	WrongSolves []string `json:"wrongSolves,omitempty"`
	// Last is the latest guess.
	Last *Guess `json:"last,omitempty"`
}

// Key is one letter that can be asked for.
type Key struct {
	// Letter is the move, in lower case. It is two characters long for lj, nj and dž.
	Letter string `json:"letter"`
	// Also is a second letter on the same key: ё on е.
	Also  string   `json:"also,omitempty"`
	State KeyState `json:"state"`
}

// KeyState is what the guesser knows of a key.
type KeyState string

// A key is Unasked until it has its answer. Solving changes no key.
const (
	Unasked KeyState = "unasked"
	Hit     KeyState = "hit"
	Miss    KeyState = "miss"
)

// Cell is one place in the text.
type Cell struct {
	Kind CellKind `json:"kind"`
	// Text is as the setter wrote it, with its capital and accent. A blank has none.
	Text string `json:"text,omitempty"`
	// Key is the key that an uncovered letter belongs to.
	Key string `json:"key,omitempty"`
}

// CellKind says how to draw a cell.
type CellKind string

// A Blank becomes a Letter when it is uncovered. A Space, where a line may break, and a Sign,
// which is a digit or punctuation, show from the start.
const (
	Blank  CellKind = "blank"
	Letter CellKind = "letter"
	Space  CellKind = "space"
	Sign   CellKind = "sign"
)

// Guess is a guess that has been answered. It has either a Letter or a Solve.
type Guess struct {
	Letter string `json:"letter,omitempty"`
	Solve  string `json:"solve,omitempty"`
	Hit    bool   `json:"hit"`
}

// Form holds what a setter's form needs, beside the keys, to preview the blanks: each longest
// match of a key is one blank, a bar takes no cell, and a run of spaces takes one. A form should
// keep "//" out of the secret, since what follows " // " is public.
type Form struct {
	// MaxText and MaxHint are in characters.
	MaxText int `json:"maxText"`
	MaxHint int `json:"maxHint"`
	// Accents says which accents a letter that is no key may carry and still match one: "any", "stress"
	// (an acute or a grave on a vowel) or "none".
	Accents string `json:"accents"`
	// Expands lists the characters that are first written out as several letters, each before those: "œ oe æ ae".
	Expands string `json:"expands,omitempty"`
	// Dictionary is set when every word must be in the word list.
	Dictionary bool `json:"dictionary"`
}

func (p puzzle) View(withSecret bool) Board {
	board := Board{
		Alphabet:  p.alphabet.name,
		Keys:      make([]Key, len(p.alphabet.keys)),
		Cells:     make([]Cell, len(p.secret)),
		Hint:      p.hint,
		Lives:     p.lives,
		LivesLeft: p.lives - p.misses(),
	}
	if p.secret == nil {
		board.Form = &Form{
			MaxText: maxText, MaxHint: maxHint, Accents: p.alphabet.accents, Expands: strings.Join(p.alphabet.expands, " "), Dictionary: p.dictionary,
		}
	}
	for i, key := range p.alphabet.keys {
		board.Keys[i] = Key{Letter: key, Also: p.alphabet.also[key], State: p.keyState(key)}
	}
	for i, c := range p.secret {
		board.Cells[i] = p.cell(c)
		if withSecret {
			board.Secret = append(board.Secret, c.text)
		}
	}
	for _, g := range p.guesses {
		board.Last = &Guess{Letter: g.key, Solve: g.solution.String(), Hit: g.hit}
		if g.solution != nil && !g.hit {
			board.WrongSolves = append(board.WrongSolves, board.Last.Solve)
		}
	}
	return board
}

func (p puzzle) cell(c character) Cell {
	switch {
	case p.covers(c):
		return Cell{Kind: Blank}
	case c.isLetter():
		return Cell{Kind: Letter, Text: c.text, Key: c.key}
	case c.text == " ":
		return Cell{Kind: Space, Text: c.text}
	default:
		return Cell{Kind: Sign, Text: c.text}
	}
}
