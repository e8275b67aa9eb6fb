// Package region is the game of judging areas by eye.
//
// The setter plays "set Circle,2 / Rect,3,4 / Triangle,3,4,5 / …" with 6 to 20 figures, which are
// lettered from A. The guesser sees a drawing of them, and plays one to three totals such as
// "total 123.4". Each is answered "close", "higher" or "lower", and none follows a close one.
// Then "rank C,A,F,B,D" names the five largest, is answered with the points, and ends the attempt.
//
// The options are:
//
//   - mode: in "one-way" seat 1 judges the region of seat 0. In "two-way" both set a region and
//     judge at their own pace, and more points win.
//   - par: the points that a one-way guesser needs.
//
// A drawing can be measured, so the game is one for friends and not for ratings.
package region

import (
	"slices"
	"strconv"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/figure"
)

// Game is Region.
var Game = rules.Define(rules.Definition[state, View]{
	Name:     "region",
	Revision: 1,
	Unrated:  true, // a drawing can be measured
	Options: []rules.Option{
		rules.Mode(rules.OneWay),
		{Name: "par", Default: "60", Min: 40, Max: 90},
	},
	Start:       start,
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy.move, rules.Medium: medium.move, rules.Hard: hard.move},
	Commentator: comment,
	Quiz:        rules.Quiz{Seconds: 60},
})

const (
	// tries is how many totals a guesser may offer.
	tries = 3
	// Ranked is how many figures a guesser puts in order.
	Ranked = 5
)

const (
	setWord   = "set"
	totalWord = "total"
	rankWord  = "rank"
)

type state = rules.Contest[puzzle, Board]

func start(options rules.Options) (state, error) {
	var blank puzzle
	if options["mode"] == rules.OneWay {
		blank.par = options.Int("par")
	}
	return rules.NewContest(blank, options["mode"]), nil
}

// puzzle is one region and the guesses at it.
type puzzle struct {
	par     int // 0 in a two-way match, so that the points alone decide
	figures []figure.Figure
	totals  []Total
	rank    []int // indexes of figures
}

func (p puzzle) Stage() rules.Stage {
	switch {
	case p.figures == nil:
		return rules.Unset
	case p.rank == nil:
		return rules.Open
	case p.Score() >= p.par:
		return rules.Solved
	default:
		return rules.Failed
	}
}

func (p puzzle) Set(move string) (puzzle, rules.Played, error) {
	word, rest := cutWord(move)
	if word != setWord {
		return p, rules.Played{}, rules.Refuse("set-first", "example", setWord+" Circle,2 / Rect,3,4 / …")
	}
	figures, err := parseFigures(rest)
	if err != nil {
		return p, rules.Played{}, err
	}
	if err := check(figures); err != nil {
		return p, rules.Played{}, err
	}
	p.figures = figures
	return p, rules.Played{Move: setMove(figures), Public: setWord}, nil
}

func (p puzzle) Guess(move string) (puzzle, rules.Played, error) {
	switch word, rest := cutWord(move); word {
	case totalWord:
		return p.guessTotal(rest)
	case rankWord:
		return p.guessRank(rest)
	default:
		return p, rules.Played{}, rules.Refuse("total-or-rank", "total", totalWord+" 123.4", "rank", rankWord+" C,A,F,B,D")
	}
}

func (p puzzle) guessTotal(text string) (puzzle, rules.Played, error) {
	if p.totalsLeft() == 0 {
		return p, rules.Played{}, rules.Refuse("no-more-totals")
	}
	value, err := parseTotal(text)
	if err != nil {
		return p, rules.Played{}, err
	}
	total := Total{Value: value, Answer: answer(value, figure.Total(p.figures))}
	p.totals = append(slices.Clip(p.totals), total)
	return p, rules.Openly(totalMove(value), total.Answer), nil
}

func (p puzzle) guessRank(text string) (puzzle, rules.Played, error) {
	if len(p.totals) == 0 {
		return p, rules.Played{}, rules.Refuse("total-first").Pointing(totalWord)
	}
	rank, err := parseRank(text, len(p.figures))
	if err != nil {
		return p, rules.Played{}, err
	}
	p.rank = rank
	return p, rules.Openly(rankMove(rank), strconv.Itoa(p.Score())), nil
}

func (p puzzle) totalsLeft() int {
	if n := len(p.totals); p.rank != nil || n > 0 && p.totals[n-1].Answer == Close {
		return 0
	}
	return tries - len(p.totals)
}

// Score is the points, which are 0 until the rank is in.
func (p puzzle) Score() int {
	if p.rank == nil {
		return 0
	}
	tally := p.tally()
	points := tally.ForTotal
	for _, place := range tally.ForRank {
		points += place
	}
	return points
}

// Gauge implements [rules.Gauge]. An attempt that has no rank yet has the points of its last total.
func (p puzzle) Gauge() (reach, lives int) {
	if p.rank == nil && len(p.totals) > 0 {
		return p.tally().ForTotal, -1
	}
	return p.Score(), -1
}

// Letter names the figure with this index.
func Letter(index int) string { return string(rune('A' + index)) }

func letters(indexes []int) []string {
	names := make([]string, len(indexes))
	for i, index := range indexes {
		names[i] = Letter(index)
	}
	return names
}
