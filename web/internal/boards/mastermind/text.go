package mastermind

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/mastermind"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/tty"
)

var textPegs = map[string]tty.Span{
	"exact":     {Tone: tty.Good, Text: "●"},
	"misplaced": {Text: "○"},
	"none":      {Tone: tty.Faint, Text: "·"},
}

func drawText(s boards.Scene, view mastermind.View) []tty.Line {
	return boards.TextSides(s, view, "mastermind.guesses", func(side side) (lines []tty.Line) {
		board := side.Puzzle
		for n, row := range board.Rows {
			line := tty.Line{}.Addf(tty.Faint, "%2d  ", n+1).Add(tty.Strong, row.Guess).Add(tty.Plain, "  ")
			for i := range len(row.Guess) {
				line = append(line, textPegs[answerPeg(row, i)])
			}
			lines = append(lines, line.Addf(tty.Plain, "  %d,%d", row.Exact, row.Misplaced))
		}
		if board.Code != "" {
			lines = append(lines, tty.Plain.Line(s.T("mastermind.code", "code", board.Code)))
		}
		if !s.Over() {
			lines = append(lines, tty.Faint.Line(s.T("terminal.tries-left", "n", board.GuessesLeft)))
		}
		return lines
	})
}

func entry(s boards.Scene, view mastermind.View) tty.Entry {
	task := view.Task(s.Seat)
	hint := s.T("mastermind.refusal.code-length", "n", task.Puzzle.Settings.Places) + " " +
		s.T("mastermind.refusal.bad-digit", "digits", task.Puzzle.Digits)
	if task.Stage != rules.Unset {
		return tty.Entry{Hint: hint}
	}
	return tty.Entry{Hint: hint + " " + s.T("terminal.or-random"), Secrecy: tty.Secret, Verbs: []string{"set"}, Random: true}
}
