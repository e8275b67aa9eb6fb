// Package mastermind is the game of breaking a code of digits.
//
// The setter plays "set 1232", and a guess is a code such as "1324". Its answer, here "1,2", is how
// many digits are right and in place, then how many more are right but misplaced. Each digit of
// the code is counted once.
//
// The options are:
//
//   - places: the length of the code.
//   - symbols: how many digits are in use, from 1, with 0 as the tenth.
//   - repeats: with "no", neither the code nor a guess may hold a digit twice.
//   - guesses: how many the guesser has.
//   - mode: in "one-way" seat 1 guesses the code of seat 0. In "two-way" both set a code and guess
//     at their own pace; solved beats unsolved, and then fewer guesses win.
package mastermind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
)

// Game is Mastermind.
var Game = rules.Define(rules.Definition[state, View]{
	Name:     "mastermind",
	Revision: 1,
	Options: []rules.Option{
		{Name: "places", Default: "4", Min: 3, Max: 6},
		{Name: "symbols", Default: "6", Min: 2, Max: len(allDigits)},
		{Name: "repeats", Default: "yes", Choices: []string{"yes", "no"}},
		{Name: "guesses", Default: "10", Min: 6, Max: 20},
		rules.Mode(rules.OneWay),
	},
	Start:       start,
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy, rules.Medium: medium, rules.Hard: hard},
	Coach:       coach,
	Commentator: comment,
	Quiz:        rules.Quiz{Seconds: 150},
})

const setWord = "set"

// View holds one [Board] for each code in the match.
type View = rules.ContestView[Board]

// Settings are the options of a match.
type Settings struct {
	// Mode is "one-way" or "two-way".
	Mode string `json:"mode"`
	// Places is the length of a code.
	Places int `json:"places"`
	// Symbols is how many digits are in use.
	Symbols int `json:"symbols"`
	// Repeats says that a code or a guess may hold a digit more than once.
	Repeats bool `json:"repeats"`
	// Guesses is how many the guesser has in all.
	Guesses int `json:"guesses"`
}

// Board is one code and the guesses at it. Only Code differs from one viewer to another.
type Board struct {
	Settings Settings `json:"settings"`
	// Digits holds the digits in use, in the order of a keypad: "123456".
	Digits string `json:"digits"`
	// Rows lists the guesses, oldest first. It is never null.
	Rows []Row `json:"rows"`
	// GuessesLeft is how many rows are unused.
	GuessesLeft int `json:"guessesLeft"`
	// Code is the secret. Only its setter gets it before the match is over.
	Code string `json:"code,omitempty"`
}

// Row is a guess and its answer. The answer is two counts, and so ties no peg to a place.
type Row struct {
	Guess string `json:"guess"`
	// Exact counts the digits that are right and in place.
	Exact int `json:"exact"`
	// Misplaced counts the other digits that are right.
	Misplaced int `json:"misplaced"`
}

type state = rules.Contest[puzzle, Board]

func start(options rules.Options) (state, error) {
	s := Settings{
		Mode:    options["mode"],
		Places:  options.Int("places"),
		Symbols: options.Int("symbols"),
		Repeats: options["repeats"] == "yes",
		Guesses: options.Int("guesses"),
	}
	if !s.Repeats && s.Symbols < s.Places {
		return state{}, rules.Refuse("too-few-symbols", "places", s.Places, "symbols", s.Symbols).Pointing("symbols")
	}
	return rules.NewContest(puzzle{settings: s}, s.Mode), nil
}

// puzzle is one code and the guesses at it.
type puzzle struct {
	settings Settings
	code     string
	rows     []Row
}

func (p puzzle) Stage() rules.Stage {
	switch used := len(p.rows); {
	case p.code == "":
		return rules.Unset
	case used > 0 && p.rows[used-1].Guess == p.code:
		return rules.Solved
	case used == p.settings.Guesses:
		return rules.Failed
	default:
		return rules.Open
	}
}

func (p puzzle) Set(move string) (puzzle, rules.Played, error) {
	words := strings.Fields(move)
	if len(words) != 2 || !strings.EqualFold(words[0], setWord) {
		return p, rules.Played{}, rules.Refuse("set-first", "command", setWord)
	}
	if err := p.settings.check(words[1]); err != nil {
		return p, rules.Played{}, err
	}
	p.code = words[1]
	return p, rules.Played{Move: setWord + " " + p.code, Public: setWord}, nil
}

func (p puzzle) Guess(move string) (puzzle, rules.Played, error) {
	if err := p.settings.check(move); err != nil {
		return p, rules.Played{}, err
	}
	row := judge(p.code, move)
	p.rows = append(slices.Clip(p.rows), row)
	return p, rules.Openly(move, fmt.Sprintf("%d,%d", row.Exact, row.Misplaced)), nil
}

func (p puzzle) Score() int { return -len(p.rows) }

// Gauge implements [rules.Gauge]. The best row counts, in which a digit in its place is worth two that are not.
func (p puzzle) Gauge() (reach, lives int) {
	for _, row := range p.rows {
		reach = max(reach, 2*row.Exact+row.Misplaced)
	}
	return reach, p.settings.Guesses - len(p.rows)
}

func (p puzzle) View(withSecret bool) Board {
	board := Board{
		Settings:    p.settings,
		Digits:      p.settings.digits(),
		Rows:        append([]Row{}, p.rows...),
		GuessesLeft: p.settings.Guesses - len(p.rows),
	}
	if withSecret {
		board.Code = p.code
	}
	return board
}
