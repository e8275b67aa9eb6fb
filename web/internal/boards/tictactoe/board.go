// Package tictactoe draws tic-tac-toe.
package tictactoe

import (
	"fmt"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/tictactoe"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// Board draws tic-tac-toe.
var Board = boards.Define(boards.Definition[tictactoe.View]{
	Setup: boards.Setup{
		Game:       tictactoe.Game,
		Cover:      cover(),
		Analysable: true,
		Role: func(lang *i18n.Lang, _ rules.Options, seat rules.Seat) string {
			return lang.T("tictactoe.role." + seat.String())
		},
		Presets: []boards.Preset{
			{Name: "three", Options: rules.Options{"size": "3", "line": "3"}},
			{Name: "five", Options: rules.Options{"size": "15", "line": "5"}},
		},
	},
	Draw:   draw,
	Prompt: func(s boards.Scene, _ tictactoe.View) string { return s.Awaited("board.to-move") },
	News: func(s boards.Scene, _ tictactoe.View, last rooms.Move) string {
		return s.About(last.By, "tictactoe.marks", "square", last.Text)
	},
	Note:  func(_ boards.Scene, move rooms.Move) string { return move.Text },
	Text:  drawText,
	Entry: entry,
	Rules: []int{1, 2},
})

// finestByFinger is the largest board whose squares a finger can hit on a small phone.
const finestByFinger = 10

var legend = &boards.Legend{Cell: func(lang *i18n.Lang, mark, _ byte) boards.Cell {
	switch mark {
	case 'X':
		return boards.Cell{State: "x", Says: lang.T("tictactoe.x"), Inside: boards.Cross()}
	case 'O':
		return boards.Cell{State: "o", Says: lang.T("tictactoe.o"), Inside: boards.Ring()}
	default:
		return boards.Cell{Says: lang.T("board.empty")}
	}
}}

func grid(s boards.Scene, view tictactoe.View) boards.Grid {
	return boards.Grid{
		Lang: s.Lang, ID: "sheet", Label: s.T("tictactoe.title"), Rows: view.Rows, Legend: legend, Last: view.Last,
		Playable: s.Seat.IsPlayer(), Fine: view.Size > finestByFinger,
	}
}

// strike returns a stroke through a winning line, a little past the centres of its ends.
func strike(line []string) string {
	x1, y1 := boards.Place(line[0])
	x2, y2 := boards.Place(line[len(line)-1])
	const overshoot = 0.38
	steps := float64(len(line) - 1)
	dx, dy := overshoot*float64(x2-x1)/steps, overshoot*float64(y2-y1)/steps
	return fmt.Sprintf("M%.2f %.2fL%.2f %.2f", float64(x1)+0.5-dx, float64(y1)+0.5-dy, float64(x2)+0.5+dx, float64(y2)+0.5+dy)
}
