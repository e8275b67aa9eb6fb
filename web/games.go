package web

import (
	"sync"

	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/boards/battleship"
	"github.com/parlour/parlour/web/internal/boards/dice"
	"github.com/parlour/parlour/web/internal/boards/draughts"
	"github.com/parlour/parlour/web/internal/boards/hangman"
	"github.com/parlour/parlour/web/internal/boards/mastermind"
	"github.com/parlour/parlour/web/internal/boards/potions"
	"github.com/parlour/parlour/web/internal/boards/region"
	"github.com/parlour/parlour/web/internal/boards/tictactoe"
)

// designs has a board for every game in the catalog, in its order.
var designs = []*boards.Board{
	hangman.Board,
	battleship.Board,
	mastermind.Board,
	tictactoe.Board,
	draughts.Board,
	dice.Board,
	potions.Board,
	region.Board,
}

// designOf panics for a game that has no board, which no game of the catalog is.
func designOf(game string) *boards.Board {
	for _, design := range designs {
		if design.Game.Name() == game {
			return design
		}
	}
	panic("web: the game " + game + " has no board among the designs in web/games.go")
}

// scripted says by name whether a game has a script of its own.
var scripted = sync.OnceValue(func() map[string]bool {
	has := map[string]bool{}
	for _, design := range designs {
		has[design.Game.Name()] = static.Has("js/games/" + design.Game.Name() + ".js")
	}
	return has
})
