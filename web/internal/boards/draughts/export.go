package draughts

import (
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules/draughts/pdn"
	"github.com/parlour/parlour/web/internal/boards"
)

var pdnExport = &boards.Export{
	Extension: "pdn",
	MediaType: "application/x-pdn; charset=utf-8",
	Write: func(match rooms.Transcript, names [2]string) ([]byte, error) {
		game := pdn.Game{
			Event: "Parlour " + match.Code, Date: match.Started.Format("2006.01.02"), Round: strconv.Itoa(match.Match),
			Players: names, Options: match.Settings.Options, Outcome: match.Outcome,
		}
		for _, move := range match.Moves {
			game.Moves = append(game.Moves, move.Text)
		}
		return pdn.Write(game)
	},
}
