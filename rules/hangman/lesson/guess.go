package lesson

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules/internal/lazy"
)

var (
	wordHeading = lazy.Regexp(`(?i)^(words?|terms?|phrases?|front|vocabulary|слов[оа]|термины?|фраз[аы]|речи?|re[čc]i?|појам|pojam|` +
		`wort|wörter|begriff|vokabeln?|vorderseite|palabras?|t[ée]rminos?|anverso|mots?|termes?|recto):?$`)
	hintHeading = lazy.Regexp(`(?i)^(hints?|clues?|definitions?|meanings?|translations?|back|` +
		`подсказк[аи]|определение|значение|перевод|помоћ|наговештај|значење|превод|pomo[ćc]|nagove[šs]taj|zna[čc]enje|prevod|` +
		`hinweis|tipp|erklärung|bedeutung|übersetzung|rückseite|pistas?|definici[óo]n|significado|traducci[óo]n|reverso|indices?|définition|traduction|verso):?$`)
)

// guessLayout fills in the layout and its doubts, and returns the rows that it gives.
func (r *Reading) guessLayout(doc document) ([]row, error) {
	r.Layout = Layout{Separator: doc.separator, Word: 1, Hint: Rest, HTML: doc.html}
	doubtful := false
	if r.Separator == "" {
		r.Separator, doubtful = guessSeparator(doc.text)
	}
	rows, err := doc.rows(r.Layout)
	if err != nil {
		return nil, err
	}
	if r.findHeader(rows) {
		return rows, nil
	}
	body := r.body(rows)
	if r.Header == 0 && looksLikeHeader(body) {
		r.doubt("header")
	}
	if doc.separator == "" && r.Header == 0 && r.isGrid(body) {
		r.Word, r.Hint = EveryCell, 0
		return rows, nil
	}
	if (doubtful || r.Separator == wideSpace) && len(columnsOf(body, row{})) > 1 {
		r.doubt("separator")
	}
	r.chooseColumns(body)
	return rows, nil
}

// findHeader reports whether a header says which columns to take.
func (r *Reading) findHeader(rows []row) (named bool) {
	const furthestHeader = 10
	for i, candidate := range rows[:min(len(rows), furthestHeader)] {
		word := 1 + slices.IndexFunc(candidate.cells, wordHeading().MatchString)
		hint := 1 + slices.IndexFunc(candidate.cells, hintHeading().MatchString)
		// Further down, "word" alone is more likely one of the words.
		underTitles := !slices.ContainsFunc(rows[:i], func(above row) bool { return !above.heading && len(above.cells) >= len(candidate.cells) })
		if candidate.ruled || word > 0 && (hint > 0 && underTitles || i == 0) {
			if r.Header = candidate.line; count(candidate.cells, wordHeading().MatchString) > 1 {
				r.doubt("columns")
			}
			if named = word > 0 && len(candidate.cells) > 1 && (hint > 0 || len(candidate.cells) > 2); named {
				r.Word, r.Hint = word, hint
			}
			return named
		}
	}
	return false
}

// isGrid reports whether the rows hold several words each. It doubts that if they could be a table too.
func (r *Reading) isGrid(body []row) bool {
	var cells []string
	for _, row := range body {
		cells = append(cells, slices.DeleteFunc(slices.Clone(row.cells), func(cell string) bool { return cell == "" })...)
	}
	if len(cells) > len(body) && count(cells, marker().MatchString) == len(cells) {
		return true
	}
	isWord := func(cell string) bool { return !oddSign().MatchString(cell) && strings.Count(cell, " ") < 2 }
	several := most(body, func(row row) bool { return len(row.cells) > 2 })
	if !several || len(body) > 1 && 5*count(cells, isWord) < 4*len(cells) {
		return false
	}
	for i := 1; i < len(body); i++ {
		if body[i].line == body[i-1].line+1 {
			r.doubt("cells")
			break
		}
	}
	if len(body) == 1 && count(cells, isWord) < len(cells) {
		r.doubt("cells")
	}
	return true
}

// chooseColumns takes the first that holds words, and with several after it the longest for the hints.
func (r *Reading) chooseColumns(body []row) {
	var candidates []int
	lengths := map[int]int{}
	for i := range columnsOf(body, row{}) {
		if slices.ContainsFunc(body, func(row row) bool { return !counter().MatchString(row.cell(i + 1)) }) {
			candidates = append(candidates, i+1)
		}
	}
	for _, row := range body {
		for i, cell := range row.cells {
			lengths[i+1] += len(cell)
		}
	}
	if len(candidates) == 0 {
		return
	}
	first := max(0, slices.IndexFunc(candidates, func(column int) bool {
		return !most(body, func(row row) bool {
			text := hintMark().Split(unmarked(row.cell(column)), 2)[0]
			return text == "" || oddSign().MatchString(text)
		})
	}))
	r.Word = candidates[first]
	later := candidates[first+1:]
	// A typed hint may have commas of its own.
	isTable := len(later) > 1 && (r.Separator != "," || most(body, func(row row) bool { return len(row.cells) >= later[1] }))
	if isTable {
		r.Hint = slices.MaxFunc(later, func(a, b int) int { return lengths[a] - lengths[b] })
	}
	if isTable || first > 0 {
		r.doubt("columns")
	}
}
