// Package catalog lists Parlour's games.
package catalog

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/tictactoe"
)

// Games returns every game, in the order of the lobby.
func Games() rules.Games {
	return rules.Games{
		tictactoe.Game,
	}
}
