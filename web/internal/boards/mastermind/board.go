// Package mastermind draws Mastermind: a tray of guesses under each code, and a keypad.
package mastermind

import (
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/mastermind"
	"github.com/parlour/parlour/web/internal/boards"
)

// Board draws Mastermind.
var Board = boards.Define(boards.Definition[mastermind.View]{
	Setup: boards.Setup{
		Game:       mastermind.Game,
		Cover:      cover(),
		Analysable: true,
		Role:       boards.ContestRole,
		Headline:   []string{"places", "symbols"},
	},
	Draw:     draw,
	Prompt:   prompt,
	Attempts: boards.ContestAttempts(readAttempt),
	News:     news,
	Note:     note,
	Text:     drawText,
	Entry:    entry,
	Rules:    []int{1, 2, 4},

	Question: question,
	Reveal:   reveal,
})

type side = rules.Side[mastermind.Board]

func prompt(s boards.Scene, view mastermind.View) string {
	if boards.Setting(view) {
		return s.Awaited("mastermind.setting")
	}
	return s.Awaited("mastermind.guessing")
}

func news(s boards.Scene, view mastermind.View, last rooms.Move) string {
	exact, misplaced, isGuess := strings.Cut(last.Answer, ",")
	answer := s.T("mastermind.answer", "guess", last.Text, "exact", exact, "misplaced", misplaced) + "."
	switch {
	case !isGuess:
		return s.About(last.By, "mastermind.set")
	case view.Task(last.By).Stage == rules.Solved:
		return s.About(last.By, "mastermind.cracks", "n", len(view.Task(last.By).Puzzle.Rows))
	case view.Task(last.By).Stage == rules.Failed && last.By == s.Seat:
		return s.T("mastermind.reason.unsolved")
	case last.By == s.Seat || len(view.Sides) == 1:
		return answer
	default:
		return s.Names[last.By] + ", " + answer
	}
}

// note writes an answer with the signs of the legend, since a line in the list of moves is short.
func note(s boards.Scene, move rooms.Move) string {
	exact, misplaced, isGuess := strings.Cut(move.Answer, ",")
	if !isGuess {
		return s.T("mastermind.sets")
	}
	return move.Text + " ●" + exact + " ○" + misplaced
}

// spoken parts a code's digits, so that a screen reader does not take them for one number.
func spoken(code string) string { return strings.Join(strings.Split(code, ""), " ") }

// hasKeypad reports whether the viewer has a code to enter, now or once the other has set theirs.
func hasKeypad(s boards.Scene, task side) bool {
	awaited := task.Guesser == s.Seat && task.Stage == rules.Unset
	return !s.Over() && !s.Past && (s.Acting() || awaited)
}

// owner is the seat that a tray's heading speaks of.
func owner(s boards.Scene, side side) rules.Seat {
	if side.Setter == s.Seat {
		return side.Setter
	}
	return side.Guesser
}

func heading(s boards.Scene, side side) string {
	if side.Setter == s.Seat {
		return s.T("mastermind.own-code")
	}
	return s.About(side.Guesser, "mastermind.guesses")
}

// lid says how a code's lid stands for the viewer.
func lid(s boards.Scene, side side) string {
	switch {
	case side.Stage == rules.Unset:
		return "unset"
	case s.Over():
		return "open"
	case side.Puzzle.Code != "":
		return "glass"
	default:
		return "shut"
	}
}

// answerPeg is the kind of an answer's i-th peg. Exact ones come first, whatever their places.
func answerPeg(row mastermind.Row, i int) string {
	switch {
	case i < row.Exact:
		return "exact"
	case i < row.Exact+row.Misplaced:
		return "misplaced"
	default:
		return "none"
	}
}
