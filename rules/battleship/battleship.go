// Package battleship is the game of hidden fleets on a 10×10 sea.
//
// A fleet is one ship of 4 squares, two of 3, three of 2 and four of 1, each straight and none
// touching another, not even at a corner. It is set by "place ROWS": ten rows of ten 0s and 1s, top
// row first, parted by slashes, spaces or line ends. A shot is a square such as "e5", with a1 at the
// top left, and is answered "miss", "hit", "sunk" or, for the last square, "won". Whoever first
// hits all 20 squares wins (reason "solved").
//
// The options are:
//
//   - mode: in "two-way" both place a fleet and then shoot in turn, seat 0 first. In "one-way"
//     seat 1 shoots at the fleet of seat 0.
//   - answers: with "hit" there is no "sunk", and nothing in a view gives a sinking away.
//   - again: with "yes" a hit earns another shot. One-way, every shot is seat 1's anyway.
//   - shots: one-way, the setter wins when this many are spent (reason "unsolved"). Two-way, the
//     option is accepted and has no effect.
package battleship

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/grid"
)

// Game is Battleship.
var Game = rules.Define(rules.Definition[state, View]{
	Name:     "battleship",
	Revision: 1,
	Options: []rules.Option{
		rules.Mode(rules.TwoWay),
		{Name: "answers", Default: sunk, Choices: []string{sunk, hit}},
		{Name: "again", Default: "no", Choices: []string{"no", "yes"}},
		{Name: "shots", Default: "unlimited", Choices: []string{"unlimited", "50", "60", "70", "80"}},
	},
	Start:       start,
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy.move, rules.Medium: medium.move, rules.Hard: hard.move},
	Coach:       coach,
	Commentator: comment,
	Quiz:        rules.Quiz{Seconds: 120},
})

const (
	side    = 10
	squares = side * side
	board   = grid.Size(side)
)

// The answers to a shot.
const (
	miss = "miss"
	hit  = "hit"
	sunk = "sunk"
	won  = "won"
)

type state = rules.Contest[puzzle, Sea]

func start(options rules.Options) (state, error) {
	settings := Settings{Mode: options["mode"], Answers: options["answers"], Again: options["again"] == "yes"}
	if settings.Mode == rules.OneWay {
		settings.Shots = options.Int("shots")
	}
	keepsTurn := func(shot rules.Played) bool { return settings.Again && shot.Answer != miss }
	return rules.NewContest(puzzle{settings: settings}, settings.Mode).InTurns(keepsTurn), nil
}

// puzzle is one fleet and the shots at it.
type puzzle struct {
	settings Settings
	fleet    fleet
	shots    area
	last     Shot
}

func (p puzzle) Stage() rules.Stage {
	switch ships := p.fleet.area(); {
	case ships.empty():
		return rules.Unset
	case p.shots.covers(ships):
		return rules.Solved
	case p.settings.Shots > 0 && p.shots.count() == p.settings.Shots:
		return rules.Failed
	default:
		return rules.Open
	}
}

func (p puzzle) Set(move string) (puzzle, rules.Played, error) {
	ships, err := parsePlacement(move)
	if err != nil {
		return p, rules.Played{}, err
	}
	if err := checkFleet(ships); err != nil {
		return p, rules.Played{}, err
	}
	p.fleet = fleetOf(ships)
	return p, rules.Played{Move: formatPlacement(ships), Public: placeWord}, nil
}

func (p puzzle) unshotSquare(text string) (square int, err error) {
	square, ok := board.Parse(text)
	if !ok {
		return 0, rules.Refuse("bad-square", "last", board.Last())
	}
	if name := board.Name(square); p.shots.has(square) {
		return 0, rules.Refuse("already-shot", "square", name).Pointing(name)
	}
	return square, nil
}

func (p puzzle) Guess(move string) (puzzle, rules.Played, error) {
	square, err := p.unshotSquare(move)
	if err != nil {
		return p, rules.Played{}, err
	}
	name := board.Name(square)
	p.shots = p.shots.with(square)
	p.last = Shot{Square: name, Answer: p.answer(square)}
	return p, rules.Openly(name, p.last.Answer), nil
}

// answer replies to a shot that is already among p.shots.
func (p puzzle) answer(square int) string {
	switch {
	case !p.fleet.area().has(square):
		return miss
	case p.Stage() == rules.Solved:
		return won
	case p.sunkSquares().has(square):
		return sunk
	default:
		return hit
	}
}

// sunkSquares returns the squares of the ships that are known to be sunk. Answers and views learn of a
// sinking only here, so that answers=hit has one place to hide it.
func (p puzzle) sunkSquares() (sunkSquares area) {
	if p.settings.Answers != sunk {
		return area{}
	}
	for _, ship := range p.fleet {
		if p.shots.covers(ship) {
			sunkSquares = sunkSquares.or(ship)
		}
	}
	return sunkSquares
}

func (p puzzle) Score() int { return -p.shots.count() }

// Gauge implements [rules.Gauge], by the hits and the shots that are left.
func (p puzzle) Gauge() (reach, lives int) {
	reach = p.shots.and(p.fleet.area()).count()
	if p.settings.Shots == 0 {
		return reach, -1
	}
	return reach, p.settings.Shots - p.shots.count()
}
