package region

import (
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/tty"
)

// The drawing is as large as fits these.
const textColumns, textRows = 78, 32

func drawText(s boards.Scene, view region.View) []tty.Line {
	return boards.TextSides(s, view, "region.terminal.whose", func(side side) (lines []tty.Line) {
		board := side.Puzzle
		if side.Stage == rules.Open || s.Over() {
			sheet := board.Drawing
			// A character is twice as high as it is wide.
			for row := range strings.SplitSeq(sheet.Text(min(textColumns, 2*textRows*sheet.Width/sheet.Height)), "\n") {
				lines = append(lines, tty.Plain.Line(row))
			}
			lines = append(lines, tty.Faint.Line("#: "+s.T("region.unit")))
		}
		for _, total := range board.Totals {
			lines = append(lines, tty.Plain.Line(s.T("region.told."+total.Answer, "total", exact(s.Lang, total.Value))))
		}
		if len(board.Rank) > 0 {
			rank := s.T("region.largest") + ": " + strings.Join(board.Rank, ",")
			lines = append(lines, tty.Plain.Line(rank+" · ").Add(tty.Strong, s.T("region.points", "n", board.Points)))
		}
		if truth := board.Truth; truth != nil {
			text := s.T("region.terminal.truth", "total", rounded(s.Lang, truth.Total), "rank", strings.Join(truth.Largest, ","))
			lines = append(lines, tty.Good.Line(text))
		}
		return lines
	})
}

func entry(s boards.Scene, view region.View) tty.Entry {
	switch task := view.Task(s.Seat); {
	case task.Stage == rules.Unset:
		hint := s.T("region.terminal.set") + " " + s.T("terminal.or-random")
		return tty.Entry{Hint: hint, Secrecy: tty.Secret, Verbs: []string{"set"}, Random: true}
	case task.Puzzle.TotalsLeft > 0:
		return tty.Entry{Hint: s.Example(decimal(s.Lang, "123.4")), Verbs: []string{"total", "rank"}}
	default:
		return tty.Entry{Hint: s.T("region.terminal.rank"), Verbs: []string{"rank", "total"}}
	}
}
