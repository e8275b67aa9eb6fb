// Package hangman is the word game, in any of the alphabets in the folder of that name.
//
// The setter plays "set TEXT" or "set TEXT // PUBLIC HINT". The guesser plays a letter or
// "solve TEXT", and is answered "hit" or "miss". A miss costs a life. Spaces, digits and
// punctuation show from the start, and "solve" ignores them.
//
// In "en", "de", "es" and "fr" an accented letter counts as its base, unless it has a key, as ä and ñ
// do. In "fr" œ and æ are two letters each. In "ru" е and ё share a key, and stress marks are dropped.
// In "sr-Latn" lj, nj and dž are one letter each, unless a bar splits them: "in|jekcija". Any other
// letter is refused by name.
package hangman

import (
	"slices"

	"github.com/parlour/parlour/rules"
)

// Game is hangman.
var Game = rules.Define(rules.Definition[contest, View]{
	Name:     "hangman",
	Revision: 1,
	Options: []rules.Option{
		{Name: "lives", Default: "6", Min: 1, Max: 12},
		{Name: "alphabet", Default: defaultAlphabet, Choices: alphabetNames()},
		rules.Mode(rules.OneWay),
		{Name: "words", Default: "any", Choices: []string{"any", "dictionary"}},
	},
	Start:       start,
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy.move, rules.Medium: medium.move, rules.Hard: hard.move},
	Coach:       coach,
	Commentator: comment,
	Quiz:        rules.Quiz{Seconds: 75},
})

type contest = rules.Contest[puzzle, Board]

type puzzle struct {
	alphabet   *alphabet
	lives      int
	dictionary bool

	secret  phrase
	hint    string
	guesses []guess
}

// guess asks for a key, or else offers a solution.
type guess struct {
	key      string
	solution phrase
	hit      bool
}

func start(options rules.Options) (contest, error) {
	blank := puzzle{
		alphabet:   alphabets()[options["alphabet"]],
		lives:      options.Int("lives"),
		dictionary: options["words"] == "dictionary",
	}
	return rules.NewContest(blank, options["mode"]), nil
}

func (p puzzle) Stage() rules.Stage {
	switch {
	case p.secret == nil:
		return rules.Unset
	case p.misses() == p.lives:
		return rules.Failed
	case slices.ContainsFunc(p.secret, p.covers):
		return rules.Open
	default:
		return rules.Solved
	}
}

func (p puzzle) Set(move string) (puzzle, rules.Played, error) {
	secret, hint, err := p.alphabet.parseSet(move)
	if err == nil && p.dictionary {
		err = p.alphabet.checkListed(secret)
	}
	if err != nil {
		return p, rules.Played{}, err
	}
	p.secret, p.hint = secret, hint
	return p, rules.Played{Move: setMove(p.alphabet.write(secret), hint), Public: setMove("", hint)}, nil
}

// Guess decides every refusal before it looks at the secret.
func (p puzzle) Guess(move string) (puzzle, rules.Played, error) {
	g, err := p.alphabet.parseGuess(move)
	if err != nil {
		return p, rules.Played{}, err
	}
	if g.solution == nil {
		if p.keyState(g.key) != Unasked {
			return p, rules.Played{}, rules.Refuse("already-asked", "letter", g.key).Pointing(g.key)
		}
		g.hit = slices.ContainsFunc(p.secret, func(c character) bool { return c.key == g.key })
	} else {
		letters := g.solution.letters()
		if slices.ContainsFunc(p.guesses, func(old guess) bool { return old.solution.letters() == letters }) {
			return p, rules.Played{}, rules.Refuse("already-tried")
		}
		g.hit = letters == p.secret.letters()
	}
	p.guesses = append(slices.Clip(p.guesses), g)
	return p, rules.Openly(g.move(), string(g.answer())), nil
}

func (p puzzle) Score() int { return -p.misses() }

// Gauge implements [rules.Gauge]. An attempt has come further the fewer blanks it has left.
func (p puzzle) Gauge() (reach, lives int) {
	for _, c := range p.secret {
		if p.covers(c) {
			reach--
		}
	}
	return reach, p.lives - p.misses()
}

func (p puzzle) misses() (n int) {
	for _, g := range p.guesses {
		if !g.hit {
			n++
		}
	}
	return n
}

// covers reports whether c is a letter that the guesser has yet to find.
func (p puzzle) covers(c character) bool {
	return c.isLetter() && !slices.ContainsFunc(p.guesses, func(g guess) bool {
		return g.key == c.key || g.solution != nil && g.hit
	})
}

func (p puzzle) keyState(key string) KeyState {
	for _, g := range p.guesses {
		if g.key == key {
			return g.answer()
		}
	}
	return Unasked
}

func (g guess) answer() KeyState {
	if g.hit {
		return Hit
	}
	return Miss
}
