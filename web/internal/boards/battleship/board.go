// Package battleship draws Battleship: the editor in which a fleet is placed, and the seas.
package battleship

import (
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/web/internal/boards"
)

// Board draws Battleship.
var Board = boards.Define(boards.Definition[battleship.View]{
	Setup: boards.Setup{
		Game:       battleship.Game,
		Cover:      cover(),
		Analysable: true,
		Role:       boards.ContestRole,
		OnlyWhen:   map[string]string{"shots": "mode=one-way"},
	},
	Draw:     draw,
	Prompt:   prompt,
	Attempts: boards.ContestAttempts(readAttempt),
	News: func(s boards.Scene, _ battleship.View, last rooms.Move) string {
		if isPlacement(last) {
			return s.About(last.By, "battleship.ready")
		}
		return s.About(last.By, "battleship.fires", "square", last.Text, "answer", s.T("battleship.answer."+last.Answer))
	},
	Note: func(s boards.Scene, move rooms.Move) string {
		if isPlacement(move) {
			return s.T("battleship.placed")
		}
		return move.Text + " · " + s.T("battleship.answer."+move.Answer)
	},
	Text:  drawText,
	Entry: entry,
	Rules: []int{1, 4},

	Question: question,
	Reveal:   reveal,
})

func isPlacement(move rooms.Move) bool { return strings.HasPrefix(move.Text, "place") }

func prompt(s boards.Scene, view battleship.View) string {
	if boards.Setting(view) {
		return s.Awaited("battleship.place")
	}
	return s.Awaited("battleship.shoot")
}

func editing(s boards.Scene, view battleship.View) bool {
	return s.Acting() && view.Task(s.Seat).Stage == rules.Unset
}

// arrange returns the name of a layout and its seas. In a duel, the one to shoot at comes first.
func arrange(s boards.Scene, view battleship.View) (layout string, seas []*sea) {
	for _, side := range view.Sides {
		seas = append(seas, &sea{Sea: side.Puzzle, scene: s, owner: side.Setter, stage: side.Stage})
	}
	if s.Heat != nil {
		lastShotAt(seas).heat = s.Heat
	}
	switch {
	case len(seas) == 1:
		return "single", seas
	case s.Seat.IsPlayer():
		return "duel", []*sea{seas[s.Seat.Other()], seas[s.Seat]}
	default:
		return "pair", seas
	}
}
