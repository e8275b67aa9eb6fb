// Package resultscsv writes the results of matches as a CSV file that is safe to open in a spreadsheet.
package resultscsv

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/words"
)

// Encode writes results for a spreadsheet, with times in this machine's zone. names is by guest id.
func Encode(lang *i18n.Lang, results []rooms.Result, names map[string]string, separator rune) []byte {
	// Without a byte order mark, Excel reads the file in the machine's code page.
	file := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(file)
	writer.Comma, writer.UseCRLF = separator, true
	var header []string
	for _, column := range []string{"ended", "game", "room", "match", "tournament", "first", "second", "winner", "reason"} {
		header = append(header, lang.T("host.column."+column))
	}
	rows := [][]string{header}
	for _, result := range results {
		var players [2]string
		for seat, id := range result.Players {
			if players[seat] = asText(names[id]); rooms.IsBot(id) {
				players[seat] = cmp.Or(botName(lang, result.Game, id), id)
			}
		}
		outcome, winner := outcomeOf(result), ""
		if outcome.Winner.IsPlayer() {
			winner = players[outcome.Winner]
		}
		rows = append(rows, []string{
			result.Ended.Local().Format(time.DateTime), games.Title(lang, result.Game), result.Code, strconv.Itoa(result.Match),
			result.Event, players[0], players[1], winner, outcome.Reason,
		})
	}
	_ = writer.WriteAll(rows) // a buffer takes everything
	return file.Bytes()
}

// outcomeOf agrees with a tournament's table, where a first move that never came is a forfeit.
func outcomeOf(result rooms.Result) rules.Outcome {
	if absent := result.NoShow.List(); result.Event != "" && len(absent) == 1 {
		return rules.Outcome{Winner: absent[0].Other(), Reason: party.ReasonNoShow}
	}
	return result.Outcome
}

// innerFormula finds what would start a formula in a spreadsheet that expects the other separator.
var innerFormula = regexp.MustCompile(`([,;])([ "]*[-=+@＝＋－＠])`)

// asText keeps a spreadsheet from taking a name for a formula, a number or a date.
func asText(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); name != "" && !unicode.IsLetter(first) {
		name = "'" + name
	}
	return innerFormula.ReplaceAllString(name, "$1'$2")
}

func botName(lang *i18n.Lang, game, id string) string {
	for _, level := range games.Board(game).Game.Levels() {
		if rooms.BotGuest(level) == id {
			return words.BotLevel(lang, level)
		}
	}
	return ""
}
