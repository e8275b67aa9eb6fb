package draughts

import (
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules/draughts/pdn"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/movetree"
)

var pdnExport = &boards.Export{
	Extension: "pdn",
	MediaType: "application/x-pdn; charset=utf-8",
	Write: func(match rooms.Transcript, names [2]string) ([]byte, error) {
		game := pdn.Game{
			Event: "Parlour " + match.Code, Date: match.Started.Local().Format("2006.01.02"), Round: strconv.Itoa(match.Match),
			Players: names, Options: match.Settings.Options, Outcome: match.Outcome, TimeControl: pdnTimeControl(match.Settings.Clock),
		}
		for _, move := range match.Moves {
			game.Moves = append(game.Moves, move.Text)
		}
		return pdn.Write(game)
	},
	WriteTree: func(a movetree.Address) ([]byte, error) {
		var tags [4]string
		copy(tags[:], a.Tags)
		return pdn.Write(pdn.Game{
			Event: tags[0], Site: tags[1], Date: tags[2], Round: tags[3], Players: a.Names, Options: a.Options, Tree: a.Root, Outcome: a.Result,
		})
	},
}

// pdnTimeControl follows the grammar of PDN 3.0, in which "1/30" is one move in 30 seconds.
func pdnTimeControl(clock rooms.TimeControl) string {
	seconds := func(d time.Duration) string { return strconv.Itoa(int(d / time.Second)) }
	switch {
	case clock.IsZero():
		return "-"
	case clock.PerMove:
		return "1/" + seconds(clock.Bank)
	case clock.Increment == 0:
		return seconds(clock.Bank)
	default:
		return seconds(clock.Bank) + "+" + seconds(clock.Increment)
	}
}
