package rules_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

// riddle is the least of puzzles: a word, and some tries at it. Its view is the word or "?".
type riddle struct {
	word, guess string
	tries       int
}

func (r riddle) Stage() rules.Stage {
	switch {
	case r.word == "":
		return rules.Unset
	case r.guess == r.word:
		return rules.Solved
	case r.tries == 0:
		return rules.Failed
	default:
		return rules.Open
	}
}

func (r riddle) Set(move string) (riddle, rules.Played, error) {
	r.word = move
	return r, rules.Played{Move: move, Public: "set"}, nil
}

func (r riddle) Guess(move string) (riddle, rules.Played, error) {
	if move == "" {
		return r, rules.Played{}, rules.Refuse("no-guess")
	}
	r.guess, r.tries = move, r.tries-1
	return r, rules.Openly(move, ""), nil
}

func (r riddle) Score() int { return r.tries }

func (r riddle) View(withSecret bool) string {
	if withSecret {
		return r.word
	}
	return "?"
}

// riddles goes in turns if the option "turns" is given, and its text is the guess that keeps the turn.
var riddles = rules.Define(rules.Definition[rules.Contest[riddle, string], rules.ContestView[string]]{
	Name:    "riddles",
	Options: []rules.Option{rules.Mode(rules.OneWay), {Name: "tries", Default: "2", Min: 1, Max: 9}, {Name: "turns"}},
	Start: func(options rules.Options) (rules.Contest[riddle, string], error) {
		contest := rules.NewContest(riddle{tries: options.Int("tries")}, options["mode"])
		if keeper := options["turns"]; keeper != "" {
			contest = contest.InTurns(func(played rules.Played) bool { return played.Move == keeper })
		}
		return contest, nil
	},
})

var (
	oneWay  = rules.Options{"mode": rules.OneWay}
	twoWay  = rules.Options{"mode": rules.TwoWay}
	inTurns = rules.Options{"mode": rules.TwoWay, "tries": "9", "turns": "again"}
)

// play plays lines that are parted by commas.
func play(t *testing.T, options rules.Options, lines string) rules.Match {
	t.Helper()
	return rulestest.Start(t, riddles, options, strings.FieldsFunc(lines, func(r rune) bool { return r == ',' })...)
}

func TestContestStatus(t *testing.T) {
	for _, test := range []struct {
		options rules.Options
		lines   string
		want    rules.Status
	}{
		{oneWay, "", rules.Turn(0)},
		{oneWay, "0 cat,1 no", rules.Turn(1)},
		{oneWay, "0 cat,1 no,1 cat", rules.Over(1, "solved")},
		{oneWay, "0 cat,1 no,1 no", rules.Over(0, "unsolved")},
		{rules.Options{"turns": "again"}, "0 cat,1 no", rules.Turn(1)},

		{twoWay, "", rules.Turn(0, 1)},
		{twoWay, "0 cat", rules.Turn(1)},
		{twoWay, "1 dog", rules.Turn(0)},
		{twoWay, "0 cat,1 dog,0 cat", rules.Turn(0, 1)},
		{twoWay, "0 cat,1 dog,0 dog", rules.Turn(1)},
		{twoWay, "0 cat,1 dog,1 no,1 no", rules.Turn(0)},
		{twoWay, "0 cat,1 dog,1 no,1 no,0 dog", rules.Over(0, "solved")},
		{twoWay, "0 cat,1 dog,0 no,0 no,1 cat", rules.Over(1, "solved")},
		{twoWay, "0 cat,1 dog,1 no,1 cat,0 dog", rules.Over(0, "better")},
		{twoWay, "0 cat,1 dog,0 no,0 dog,1 cat", rules.Over(1, "better")},
		{twoWay, "0 cat,1 dog,0 dog,1 cat", rules.Over(rules.Nobody, "tie")},
		{twoWay, "0 cat,1 dog,0 no,0 no,1 no,1 no", rules.Over(rules.Nobody, "tie")},

		{inTurns, "", rules.Turn(0, 1)},
		{inTurns, "1 dog,0 cat", rules.Turn(0)},
		{inTurns, "0 cat,1 dog,0 no", rules.Turn(1)},
		{inTurns, "0 cat,1 dog,0 again", rules.Turn(0)},
		{inTurns, "0 cat,1 dog,0 no,1 again", rules.Turn(1)},
		{inTurns, "0 cat,1 dog,0 no,1 no", rules.Turn(0)},
		{inTurns, "0 cat,1 dog,0 dog", rules.Over(0, "solved")},
		{inTurns, "0 cat,1 dog,0 no,1 cat", rules.Over(1, "solved")},
	} {
		if got := play(t, test.options, test.lines).Status(); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%v, %s: %v to act and outcome %v", test.options, test.lines, got.ToAct.List(), got.Outcome)
		}
	}
}

func TestContestRefusals(t *testing.T) {
	rulestest.Refused(t, play(t, oneWay, ""), "1 cat", "not-your-turn")
	rulestest.Refused(t, play(t, oneWay, "0 cat"), "0 cat", "not-your-turn")
	rulestest.Refused(t, play(t, oneWay, "0 cat,1 cat"), "1 cat", "match-over")
	rulestest.Refused(t, play(t, twoWay, ""), "chance cat", "not-your-turn")
	rulestest.Refused(t, play(t, twoWay, "0 cat"), "0 dog", "not-your-turn")
	rulestest.Refused(t, play(t, inTurns, "0 cat,1 dog"), "1 cat", "not-your-turn")
	rulestest.Refused(t, play(t, inTurns, "0 cat,1 dog"), "0 ", "no-guess")
}

func TestASecretShowsToItsSetterUntilTheEnd(t *testing.T) {
	for lines, want := range map[string]string{
		"0 cat,1 dog":             "0:cat,? 1:?,dog spectator:?,? hindsight:cat,dog",
		"0 cat,1 dog,0 no,0 no":   "0:cat,? 1:?,dog spectator:?,? hindsight:cat,dog",
		"0 cat,1 dog,0 dog,1 cat": "0:cat,dog 1:cat,dog spectator:cat,dog hindsight:cat,dog",
	} {
		var got []string
		for _, viewer := range []rules.Seat{0, 1, rules.Spectator, rules.Hindsight} {
			sides := play(t, twoWay, lines).View(viewer).(rules.ContestView[string]).Sides
			got = append(got, fmt.Sprintf("%v:%s,%s", viewer, sides[0].Puzzle, sides[1].Puzzle))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %v, want %s", lines, got, want)
		}
	}
}

func TestTask(t *testing.T) {
	for _, test := range []struct {
		options      rules.Options
		lines        string
		seat, setter rules.Seat
	}{
		{oneWay, "", 0, 0},
		{oneWay, "0 cat", 1, 0},
		{twoWay, "", 1, 1},
		{twoWay, "0 cat", 0, 1},
		{twoWay, "0 cat", 1, 1},
		{twoWay, "0 cat,1 dog", 1, 0},
		{twoWay, "0 cat,1 dog", rules.Spectator, 0},
	} {
		task := play(t, test.options, test.lines).View(test.seat).(rules.ContestView[string]).Task(test.seat)
		if task.Setter != test.setter || task.Guesser != test.setter.Other() {
			t.Errorf("%v, %s: seat %v works on %+v", test.options, test.lines, test.seat, task)
		}
	}
}
