package battleship

import (
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/tty"
)

func drawText(s boards.Scene, view battleship.View) []tty.Line {
	_, seas := arrange(s, view)
	var blocks [][]tty.Line
	for _, w := range seas {
		blocks = append(blocks, w.text())
	}
	return tty.Beside(blocks...)
}

// text keeps the view's own marks, and adds "#" for a square of a known ship that is not shot.
func (w *sea) text() []tty.Line {
	tones := map[rune]tty.Tone{'.': tty.Faint, 'x': tty.Bad, 'X': tty.Bad}
	ships := slices.Concat(w.Fleet...)
	grid := boards.TextGrid(w.Rows, "", func(square string, mark rune) tty.Span {
		if mark == '.' && slices.Contains(ships, square) {
			return tty.Span{Tone: boards.SeatTone(w.owner), Text: "#"}
		}
		return tty.Span{Tone: tones[mark], Text: string(mark)}
	})
	hit, all := w.hits()
	shots := w.scene.T("battleship.fired", "n", w.Fired)
	if w.ShotsLeft != nil {
		shots += ", " + w.scene.T("battleship.left", "n", *w.ShotsLeft)
	}
	lines := slices.Concat([]tty.Line{boards.SeatTone(w.owner).Line(w.title())}, grid)
	return append(lines, tty.Plain.Line(w.scene.T("battleship.hits", "hit", hit, "all", all)), tty.Plain.Line(shots))
}

func entry(s boards.Scene, view battleship.View) tty.Entry {
	task := view.Task(s.Seat)
	if task.Stage != rules.Unset {
		return tty.Entry{Hint: s.Example("e5")}
	}
	return tty.Entry{
		Hint: s.T("battleship.terminal.set"), Secrecy: tty.Secret,
		Verbs: []string{"place"}, Rows: len(task.Puzzle.Rows), Counter: fleetRows{}, Random: true,
	}
}

type fleetRows struct{}

func (fleetRows) CountRows(text string) int { return len(battleship.FleetRows(text)) }
