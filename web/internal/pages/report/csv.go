package report

import (
	"strconv"
	"strings"

	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/spreadsheet"
)

// CSV has a row for each word, or else one for each pupil's try at a word.
func (r Report) CSV(lang *i18n.Lang, perWord bool, separator rune) []byte {
	header := func(columns ...string) [][]string {
		for i, column := range columns {
			columns[i] = lang.T("report.column." + column)
		}
		return [][]string{columns}
	}
	text, number := spreadsheet.Text, strconv.Itoa
	if perWord {
		rows := header("word", "tried", "solved", "misses", "wrong")
		for _, g := range byWord(r.attempts(lang)) {
			rows = append(rows, []string{text(g[0].Secret), number(len(g)), number(g.solved()), number(g.misses()), text(g.wrongGuesses())})
		}
		return spreadsheet.CSV(rows, separator)
	}
	rows := header("pupil", "word", "outcome", "misses", "wrong", "room")
	for _, g := range byPupil(r.attempts(lang)) {
		for _, a := range g {
			rows = append(rows, []string{text(a.pupil.Name), text(a.Secret), text(a.outcome), number(len(a.Misses)), text(strings.Join(a.Misses, ", ")), text(a.code)})
		}
	}
	return spreadsheet.CSV(rows, separator)
}
