package battleship

import (
	"strings"
	"unicode"

	"github.com/parlour/parlour/rules"
)

const placeWord = "place"

// parsePlacement reads "place ROWS" and returns the squares marked 1, whatever ships they make.
func parsePlacement(move string) (area, error) {
	words := strings.FieldsFunc(move, func(r rune) bool { return r == '/' || unicode.IsSpace(r) })
	if len(words) == 0 || !strings.EqualFold(words[0], placeWord) {
		return area{}, rules.Refuse("place-first", "command", placeWord)
	}
	_, text, _ := strings.Cut(move, words[0])
	rows := FleetRows(text)
	if len(rows) != side {
		return area{}, rules.Refuse("row-count", "have", len(rows))
	}
	var ships area
	for row, text := range rows {
		marks := []rune(text)
		var stray area // every square of a row that is too long or too short
		for column := range side {
			switch square := row*side + column; {
			case len(marks) != side, marks[column] != '0' && marks[column] != '1':
				stray = stray.with(square)
			case marks[column] == '1':
				ships = ships.with(square)
			}
		}
		if !stray.empty() {
			return area{}, rules.Refuse("bad-row", "row", row+1).Pointing(stray.names()...)
		}
	}
	return ships, nil
}

func formatPlacement(ships area) string {
	marks := []byte(strings.Repeat("0", squares))
	for square := range ships.all() {
		marks[square] = '1'
	}
	return placeWord + " " + strings.Join(board.Rows(string(marks)), "/")
}
