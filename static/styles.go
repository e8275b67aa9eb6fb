package static

import (
	"path"
	"slices"
	"strings"
)

// styleSheet is everything under css, served as one file.
const styleSheet = "parlour.css"

// roomStyles are the files under css that a room needs besides its game's. A browser test fails if a
// rule in any other file would apply to a room.
var roomStyles = []string{
	"banners", "base", "board", "celebration", "coach", "controls", "ending", "outdated", "page", "people",
	"room", "room-header", "room-players", "side-panel", "spectators", "waiting",
}

// sheetsWith returns the served sheets that hold a file of css: the one for every page, and those for
// rooms. A game's is "games/GAME.css", and is a quarter as long.
func sheetsWith(name string, games []string) []string {
	sheets, base := []string{styleSheet}, strings.TrimSuffix(path.Base(name), ".css")
	for _, game := range games {
		isOwn := strings.HasPrefix(base+"-", game+"-") && base != game+"-round" // which is for a quiz
		if isOwn || slices.Contains(roomStyles, base) {
			sheets = append(sheets, "games/"+game+".css")
		}
	}
	return sheets
}

// styledGames returns the games that have a file in css/games. Their further files are named GAME-PART.css.
func styledGames() (games []string) {
	entries, _ := embedded.ReadDir("dist/css/games")
	for _, entry := range entries {
		if game := strings.TrimSuffix(entry.Name(), ".css"); !strings.Contains(game, "-") {
			games = append(games, game)
		}
	}
	return games
}
