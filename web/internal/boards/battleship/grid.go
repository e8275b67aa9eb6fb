package battleship

import (
	"strings"

	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// The marks of a sea's grid. The first two are as in the view, any other of whose marks is a hit.
const (
	markWater   = '.'
	markMiss    = 'o'
	markSunk    = 's'
	markClear   = '-'
	markShip    = '#'
	markEscaped = 'e'
)

var legend = &boards.Legend{Cell: func(lang *i18n.Lang, mark, heat byte) boards.Cell {
	cell := cellOf(lang, mark)
	if heat > 0 {
		cell.Says += ", " + lang.T("battleship.square.heat", "percent", int(heat))
	}
	return cell
}}

func cellOf(lang *i18n.Lang, mark byte) boards.Cell {
	switch mark {
	case markWater:
		return boards.Cell{Says: lang.T("battleship.square.water")}
	case markMiss:
		return boards.Cell{State: "miss", Says: lang.T("battleship.answer.miss")}
	case markSunk:
		return boards.Cell{State: "hit", Says: lang.T("battleship.answer.sunk"), Inside: boards.Cross()}
	case markClear:
		return boards.Cell{State: "clear", Says: lang.T("battleship.square.clear")}
	case markEscaped:
		return boards.Cell{Says: lang.T("battleship.square.escaped")}
	case markShip:
		return boards.Cell{Says: lang.T("battleship.square.ship")}
	default:
		return boards.Cell{State: "hit", Says: lang.T("battleship.answer.hit"), Inside: boards.Cross()}
	}
}

func (w *sea) grid(ships []ship) boards.Grid {
	target := w.scene.Seat == w.owner.Other()
	return boards.Grid{
		Lang: w.scene.Lang, ID: w.id("sea"), Label: w.title(), Rows: w.marks(ships), Legend: legend, Heat: w.heatMap(),
		Last: w.Last.Square, Playable: target, Fine: target,
	}
}

// marks adds to the view's rows what else the viewer knows: the ships, and the water that is clear.
func (w *sea) marks(ships []ship) []string {
	size, marks := len(w.Rows), []byte(strings.Join(w.Rows, ""))
	at := func(square string) *byte {
		column, row := boards.Place(square)
		return &marks[row*size+column]
	}
	for _, ship := range ships {
		for _, square := range ship.squares {
			switch mark := at(square); {
			case ship.state == sunk:
				*mark = markSunk
			case *mark == markWater && ship.state == escaped:
				*mark = markEscaped
			case *mark == markWater:
				*mark = markShip
			}
		}
	}
	for _, square := range w.Clear {
		if mark := at(square); *mark == markWater {
			*mark = markClear
		}
	}
	return rowsOf(marks, size)
}

func rowsOf(squares []byte, size int) []string {
	rows, all := make([]string, size), string(squares)
	for row := range rows {
		rows[row] = all[row*size:][:size]
	}
	return rows
}
