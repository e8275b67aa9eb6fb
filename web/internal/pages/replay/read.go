package replay

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/movetree"
	"github.com/parlour/parlour/web/tty"
)

// Read reads a match out of the query of a replay's address, and checks it against the rules.
func Read(lang *i18n.Lang, game *rules.Game, query url.Values) (rooms.Transcript, error) {
	const longestName = 80
	given := rules.Options{}
	for _, option := range game.Options() {
		given[option.Name] = query.Get(option.Name)
	}
	var moves []rules.Move
	for _, text := range query["m"] {
		moves = append(moves, rules.Move{By: rules.Nobody, Text: text})
	}
	var match rooms.Transcript
	state, options, err := game.Replay(given, moves, func(by rules.Seat, played rules.Played) {
		match.Moves = append(match.Moves, rooms.Move{Number: len(match.Moves) + 1, By: by, Text: played.Move, Answer: played.Answer})
	})
	if err != nil {
		return rooms.Transcript{}, err
	}
	match.Settings = rooms.Settings{Game: game.Name(), Options: options}
	var names [2]string
	copy(names[:], query["name"])
	for seat := range rules.Seat(game.Players(options)) {
		name := cmp.Or(tty.Plain.Line(fmt.Sprintf("%.*s", longestName, names[seat])).Render(false), lang.T("replay.player", "n", int(seat)+1))
		match.Players = append(match.Players, rooms.Player{Name: name})
	}
	match.Outcome = cmp.Or(state.Status().Outcome, movetree.ResultIn(query))
	return match, nil
}
