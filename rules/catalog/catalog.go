// Package catalog lists Parlour's games.
package catalog

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/rules/dice"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/rules/mastermind"
	"github.com/parlour/parlour/rules/potions"
	"github.com/parlour/parlour/rules/region"
	"github.com/parlour/parlour/rules/tictactoe"
)

// Games returns every game, in the order of the lobby.
func Games() rules.Games {
	return rules.Games{
		hangman.Game,
		battleship.Game,
		mastermind.Game,
		tictactoe.Game,
		draughts.Game,
		dice.Game,
		potions.Game,
		region.Game,
	}
}
