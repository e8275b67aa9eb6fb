package lesson

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
)

var (
	// oddSign is in ids, markup, whole rows and the wrong code page, but in few words.
	oddSign = lazy.Regexp(`[^\pL\pM '’ʼ.!?¿¡|-]|\.\S|\s-|-\s|\pL[^\P{Lu}A-Z]\p{Ll}`)
	markup  = lazy.Regexp(`</?[a-zA-Z][^<>]*>|&#?\w+;`)
	// titleWord is in the titles of spelling sheets.
	titleWord = lazy.Regexp(`(?i)(words|\blist[ae]?|spelling|vocabulary|wörter|lernwort|vokabeln|palabras|\bmots|слова|список|речи|reči)($|[ :])`)
	language  = lazy.Regexp(`(?i)^(english|englisch|ingl[ée]s|anglais|german|deutsch|alem[áa]n|allemand|spanish|spanisch|espa[ñn]ol|espagnol|` +
		`french|französisch|franc[ée]s|fran[çc]ais|russian|английский|русский|serbian|srpski|engleski|српски|енглески)$`)
	// wordList is three or more single words with commas between them.
	wordList = lazy.Regexp(`^\pL+(, \pL+){2,}$`)
)

func (r *Reading) doubt(what string) {
	if !slices.Contains(r.Doubts, what) {
		r.Doubts = append(r.Doubts, what)
	}
}

// looksLikeHeader reports whether the first row names something, stands apart, or alone is capitalised.
func looksLikeHeader(body []row) bool {
	if len(body) < 3 {
		return false
	}
	first := body[0]
	standsApart := body[1].line > first.line+1 && body[2].line == body[1].line+1
	if standsApart || len(first.cells) > 1 && (count(first.cells, language().MatchString) > 1 || count(first.cells, hintHeading().MatchString) > 0) {
		return true
	}
	capitalised := func(cell string) bool {
		initial, _ := utf8.DecodeRuneInString(cell)
		return unicode.IsUpper(initial)
	}
	for i, cell := range first.cells {
		if capitalised(cell) && !slices.ContainsFunc(body[1:], func(r row) bool { return capitalised(r.cell(i + 1)) }) {
			return true
		}
	}
	return false
}

// doubtLayout looks at what a guessed layout has made of the list.
func (r *Reading) doubtLayout(body []row) {
	kept := slices.DeleteFunc(slices.Clone(r.Words), func(w Word) bool { return w.Fault != nil })
	if most(kept, func(w Word) bool { return wordList().MatchString(w.Hint) }) {
		r.doubt("columns")
	}
	if 3*count(r.Words, func(w Word) bool { return rules.CodeOf(w.Fault) == refusalRepeat }) > len(body) && len(r.Columns) > 1 && r.Word != EveryCell {
		r.doubt("columns")
	}
	if len(kept) > 1 && !slices.ContainsFunc(kept, func(w Word) bool { return !strings.Contains(w.Text, "-") || !strings.Contains(w.Text, " ") }) {
		r.doubt("separator")
	}
	if r.Word != EveryCell && hasHintLines(body) {
		r.doubt("lines")
	}
}

// hasHintLines reports whether some lines seem to go on from the one above.
func hasHintLines(body []row) bool {
	isSome := func(is func(row) bool) bool { return count(body, is) > 0 && count(body, is) < len(body) }
	if isSome(func(r row) bool { return r.indented && marker().MatchString(r.cell(1)) }) || isSome(func(r row) bool { return r.tabbed }) {
		return true
	}
	if len(body) < 4 || len(body)%2 == 1 {
		return false
	}
	inPairs, alternate := true, true
	for i := 0; i < len(body); i += 2 {
		word, below := body[i], body[i+1]
		if len(word.cells) > 1 {
			return false
		}
		inPairs = inPairs && below.line == word.line+1 && (i == 0 || word.line > body[i-1].line+1)
		alternate = alternate && !strings.Contains(unmarked(word.cell(1)), " ") && strings.Contains(unmarked(below.cell(1)), " ")
	}
	return inPairs || alternate
}

// doubtWords marks the words that look like none. A long phrase is odd unless most are long.
func (r *Reading) doubtWords() {
	const longPhrase = 5
	isLong := func(w Word) bool { return len(strings.Fields(w.Text)) >= longPhrase }
	isKept := func(w Word) bool { return w.Fault == nil }
	kept := count(r.Words, isKept)
	phrases := kept > 1 && 2*count(r.Words, func(w Word) bool { return isKept(w) && strings.Count(w.Text, " ") > 2 }) > kept
	for i, w := range r.Words {
		// The rules drop a bar unless it splits a digraph.
		secret, _ := Split(w.Move)
		bare := w.Text
		if phrases {
			bare = strings.ReplaceAll(bare, ", ", " ")
		}
		isTitle := titleWord().MatchString(bare) && (i == 0 || strings.Contains(bare, " ")) && !phrases
		r.Words[i].Odd = isKept(w) && (oddSign().MatchString(bare) || isTitle || isLong(w) && !phrases ||
			markup().MatchString(w.Hint) || strings.Count(w.Text, "|") != strings.Count(secret, "|"))
	}
	if slices.ContainsFunc(r.Words, func(w Word) bool { return w.Odd }) {
		r.doubt("odd-words")
	}
	if count(r.Words, func(w Word) bool { return strings.HasSuffix(rules.CodeOf(w.Fault), "-letter") }) > kept {
		r.doubt("alphabet")
	}
}
