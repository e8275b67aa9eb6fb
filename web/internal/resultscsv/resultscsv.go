// Package resultscsv writes the results of matches as a CSV file that is safe to open in a spreadsheet.
package resultscsv

import (
	"cmp"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/spreadsheet"
	"github.com/parlour/parlour/web/internal/words"
)

// Encode writes results for a spreadsheet, with times in this machine's zone. names is by guest id.
func Encode(lang *i18n.Lang, results []rooms.Result, names map[string]string, separator rune) []byte {
	var header []string
	for _, column := range []string{"ended", "game", "room", "match", "tournament", "first", "second", "winner", "reason", "why"} {
		header = append(header, lang.T("host.column."+column))
	}
	rows := [][]string{header}
	for _, result := range results {
		var players [2]string
		for seat, id := range result.Players {
			if players[seat] = names[id]; rooms.IsBot(id) {
				players[seat] = cmp.Or(botName(lang, result.Game, id), id)
			}
		}
		outcome, winner := outcomeOf(result), ""
		if outcome.Winner.IsPlayer() {
			winner = players[outcome.Winner]
		}
		id, meant := games.Ending{Game: result.Game, Outcome: result.Outcome, NoShow: result.NoShow, InTournament: result.Event != ""}.Reason(lang)
		text := spreadsheet.Text
		rows = append(rows, []string{
			result.Ended.Local().Format(time.DateTime), games.Title(lang, result.Game), result.Code, strconv.Itoa(result.Match),
			result.Event, text(players[0]), text(players[1]), text(winner), outcome.Reason, text(games.Say(lang, id, meant, players)),
		})
	}
	return spreadsheet.CSV(rows, separator)
}

// outcomeOf agrees with a tournament's table, where a first move that never came is a forfeit.
func outcomeOf(result rooms.Result) rules.Outcome {
	if absent := result.NoShow.List(); result.Event != "" && len(absent) == 1 {
		return rules.Outcome{Winner: absent[0].Other(), Reason: party.ReasonNoShow}
	}
	return result.Outcome
}

func botName(lang *i18n.Lang, game, id string) string {
	for _, level := range games.Board(game).Game.Levels() {
		if rooms.BotGuest(level) == id {
			return words.BotLevel(lang, level)
		}
	}
	return ""
}
