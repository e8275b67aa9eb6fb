package lesson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
)

var (
	wordHeading = regexp.MustCompile(`(?i)^(words?|terms?|phrases?|front|vocabulary|слов[оа]|термины?|фраз[аы]|речи?|re[čc]i?|појам|pojam|` +
		`wort|wörter|begriff|vokabeln?|vorderseite|palabras?|t[ée]rminos?|anverso|mots?|termes?|recto):?$`)
	hintHeading = regexp.MustCompile(`(?i)^(hints?|clues?|definitions?|meanings?|translations?|back|` +
		`подсказк[аи]|определение|значение|перевод|помоћ|наговештај|значење|превод|pomo[ćc]|nagove[šs]taj|zna[čc]enje|prevod|` +
		`hinweis|tipp|bedeutung|übersetzung|rückseite|pistas?|definici[óo]n|significado|traducci[óo]n|reverso|indices?|définition|traduction|verso):?$`)
	// oddSign is in ids, markup and whole rows, but in few words.
	oddSign = regexp.MustCompile(`[\d<>&;,:{}\[\]()=_*/\\#@~+"]|\.\S|\s-|-\s`)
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

func (r *Reading) doubt(what string) { r.Doubts = append(r.Doubts, what) }

// findHeader reports whether a header says which columns to take.
func (r *Reading) findHeader(rows []row) (named bool) {
	const furthestHeader = 10
	for i, candidate := range rows[:min(len(rows), furthestHeader)] {
		word := 1 + slices.IndexFunc(candidate.cells, wordHeading.MatchString)
		hint := 1 + slices.IndexFunc(candidate.cells, hintHeading.MatchString)
		// Further down, "word" alone is more likely one of the words.
		if candidate.ruled || word > 0 && (hint > 0 || i == 0) {
			r.Header = candidate.line
			if named = word > 0 && len(candidate.cells) > 1 && (hint > 0 || len(candidate.cells) > 2); named {
				r.Word, r.Hint = word, hint
			}
			return named
		}
	}
	return false
}

// looksLikeHeader reports whether only the first row is capitalised, as a title or a header is.
func looksLikeHeader(body []row) bool {
	capitalised := func(cell string) bool {
		first, _ := utf8.DecodeRuneInString(cell)
		return unicode.IsUpper(first)
	}
	if len(body) < 3 {
		return false
	}
	for i, cell := range body[0].cells {
		if capitalised(cell) && !slices.ContainsFunc(body[1:], func(r row) bool { return capitalised(r.cell(i + 1)) }) {
			return true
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
	if len(cells) > len(body) && count(cells, marker.MatchString) == len(cells) {
		return true
	}
	isWord := func(cell string) bool { return !oddSign.MatchString(cell) && strings.Count(cell, " ") < 2 }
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
		if slices.ContainsFunc(body, func(row row) bool { return !counter.MatchString(row.cell(i + 1)) }) {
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
			text := hintMark.Split(unmarked(row.cell(column)), 2)[0]
			return text == "" || oddSign.MatchString(text)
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

// doubtWords marks the words that look like none. A long phrase is odd only among short ones.
func (r *Reading) doubtWords() {
	const longPhrase = 4
	isLong := func(w Word) bool { return len(strings.Fields(w.Text)) >= longPhrase }
	isKept := func(w Word) bool { return w.Fault == nil }
	phrases := 2*count(r.Words, func(w Word) bool { return isKept(w) && isLong(w) }) > count(r.Words, isKept)
	for i, w := range r.Words {
		// The rules drop a bar unless it splits a digraph.
		kept, _ := Split(w.Move)
		bare := w.Text
		if phrases {
			bare = strings.ReplaceAll(bare, ", ", " ")
		}
		r.Words[i].Odd = isKept(w) && (oddSign.MatchString(bare) || isLong(w) && !phrases || strings.Count(w.Text, "|") != strings.Count(kept, "|"))
	}
	if slices.ContainsFunc(r.Words, func(w Word) bool { return w.Odd }) {
		r.doubt("odd-words")
	}
	if count(r.Words, func(w Word) bool { return strings.HasSuffix(rules.CodeOf(w.Fault), "-letter") }) > count(r.Words, isKept) {
		r.doubt("alphabet")
	}
}
