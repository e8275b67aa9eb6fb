package rules

import "strings"

// Games is a list of games with different names.
type Games []*Game

// Find returns the game with this name, in either case, or a refusal that lists the names.
func (games Games) Find(name string) (*Game, error) {
	names := make([]string, len(games))
	for i, game := range games {
		if strings.EqualFold(game.name, name) {
			return game, nil
		}
		names[i] = game.name
	}
	return nil, Refuse("unknown-game", "known", strings.Join(names, ", "))
}
