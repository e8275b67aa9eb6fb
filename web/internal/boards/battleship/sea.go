package battleship

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/web/internal/boards"
)

// sea is one fleet's waters as the viewer of a scene knows them.
type sea struct {
	battleship.Sea
	scene boards.Scene
	owner rules.Seat
	stage rules.Stage
}

// The states in which a ship is drawn.
const (
	afloat  = "afloat"
	sunk    = "sunk"
	escaped = "escaped" // still afloat when the match ended
)

type ship struct {
	squares battleship.Ship
	state   string
}

func (w sea) id(part string) string { return part + "-" + w.owner.String() }

func (w sea) title() string { return w.scene.About(w.owner, "battleship.fleet") }

func (w sea) tellsSinkings() bool { return w.Settings.Answers == "sunk" }

// isScore reports whether the shots fired are the result of the match.
func (w sea) isScore() bool {
	return w.stage == rules.Solved && w.Settings.Mode == rules.OneWay && w.ShotsLeft == nil
}

func (w sea) unshot(square string) bool {
	column, row := boards.Place(square)
	return w.Rows[row][column] == '.'
}

// ships lists the ships that the viewer knows of. Where sinkings are not told, even their owner
// sees no wrecks before the end, since the other player may be sitting beside them.
func (w sea) ships() (ships []ship) {
	known := w.Fleet
	if known == nil {
		known = w.Sunk
	}
	for _, squares := range known {
		state := afloat
		switch wrecked := !slices.ContainsFunc(squares, w.unshot); {
		case wrecked && (w.tellsSinkings() || w.scene.Over()):
			state = sunk
		case w.scene.Over():
			state = escaped
		}
		ships = append(ships, ship{squares, state})
	}
	return ships
}

// transform lays a hull, which is drawn from the origin to the right, over the ship's squares.
func (s ship) transform() string {
	column, row := boards.Place(s.squares[0])
	if _, lastRow := boards.Place(s.squares[len(s.squares)-1]); lastRow > row {
		return fmt.Sprintf("translate(%d %d)rotate(90)", column+1, row)
	}
	return fmt.Sprintf("translate(%d %d)", column, row)
}

func (w sea) grid() boards.Grid {
	states := map[string]string{}
	for _, square := range w.Clear {
		states[square] = "clear"
	}
	for _, ship := range w.ships() {
		for _, square := range ship.squares {
			states[square] = ship.state
		}
	}
	target := w.scene.Seat == w.owner.Other()
	return boards.Grid{
		ID: w.id("sea"), Label: w.title(), Size: len(w.Rows), Playable: target, Fine: target,
		Cell: func(column, row int) boards.Cell {
			square := boards.Square(column, row)
			cell := w.cell(w.Rows[row][column], states[square])
			cell.Last = square == w.Last.Square
			if percent := w.heat(column, row); percent > 0 {
				cell.Says += ", " + w.scene.T("battleship.square.heat", "percent", percent)
			}
			return cell
		},
	}
}

// cell draws a mark of the view. state is that of the ship on the square, "clear" or empty.
func (w sea) cell(mark byte, state string) boards.Cell {
	switch {
	case mark == 'o':
		return boards.Cell{State: "miss", Says: w.scene.T("battleship.answer.miss")}
	case mark != '.' && state == sunk:
		return boards.Cell{State: "hit", Says: w.scene.T("battleship.answer.sunk"), Inside: boards.Cross()}
	case mark != '.':
		return boards.Cell{State: "hit", Says: w.scene.T("battleship.answer.hit"), Inside: boards.Cross()}
	case state == "clear":
		return boards.Cell{State: state, Says: w.scene.T("battleship.square.clear")}
	case state == escaped:
		return boards.Cell{Says: w.scene.T("battleship.square.escaped")}
	case state == afloat:
		return boards.Cell{Says: w.scene.T("battleship.square.ship")}
	default:
		return boards.Cell{Says: w.scene.T("battleship.square.water")}
	}
}

// roster reports for each of the fleet's lengths whether that ship is sunk, and says it in words.
func (w sea) roster() (lost []bool, words string) {
	wrecks := map[int]int{}
	for _, ship := range w.Sunk {
		wrecks[len(ship)]++
	}
	var left []string
	for _, length := range w.Lengths {
		lost = append(lost, wrecks[length] > 0)
		if wrecks[length]--; wrecks[length] < 0 {
			left = append(left, fmt.Sprint(length))
		}
	}
	if left == nil {
		return lost, w.scene.T("battleship.reason.solved")
	}
	return lost, w.scene.T("battleship.afloat", "lengths", strings.Join(left, ", "))
}

// hits returns how many squares of the fleet are hit, and how many it has.
func (w sea) hits() (hit, all int) {
	for _, length := range w.Lengths {
		all += length
	}
	return all - w.HitsLeft, all
}
