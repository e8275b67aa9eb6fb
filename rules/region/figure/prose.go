package figure

import (
	"slices"
	"strings"
	"unicode"

	"github.com/parlour/parlour/rules/internal/lazy"
)

var (
	// lostFigure matches what only looks like a comment: a numbered line, or a spreadsheet's error.
	lostFigure = lazy.Regexp(`^#(\d|N/A|Н/Д|[\p{Lu}/0]+[!?])`)
	// lengthLike matches a cell that may have been meant as a length.
	lengthLike = lazy.Regexp(`^[-+−(]?[.,]?\d`)
	dateOrTime = lazy.Regexp(`^(\d{1,4}[-./]\d{1,2}[-./]\d{1,4}|\d{1,2}:\d\d)`)
)

// uncomment cuts a line at a # or // that opens a cell or a word.
func uncomment(line string) string {
	for i := range len(line) {
		if line[i] != '#' && (line[i] != '/' || !strings.HasPrefix(line[i:], "//")) {
			continue
		}
		if i > 0 && isAlphanumeric(line[i-1]) {
			continue
		}
		cells, _ := split(line[:i], nil)
		if lacking := len(cells) == 0 || len(cells) <= kindOf(cells[0]).lengths(); lacking && lostFigure().MatchString(line[i:]) {
			return line
		}
		return line[:i]
	}
	return line
}

// isTitle reports whether a line can be passed over with no risk that it was meant as a figure.
func isTitle(cells []string) bool {
	if slices.ContainsFunc(cells, func(cell string) bool { return lengthLike().MatchString(cell) && !dateOrTime().MatchString(cell) }) {
		return false
	}
	text := strings.Join(cells, " ")
	if digitsOf(text) == "" {
		return true
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return !strings.Contains(text, "=") && !slices.ContainsFunc(words, func(word string) bool { return nearest(word) != "" })
}

// isBinary reports whether a line holds the control codes that no text has, as a workbook does.
func isBinary(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool { return r < '\a' })
}

// isNoLength holds for some cell of any line that may be advised to be a title: a word and lengths alone are a figure.
func isNoLength(cell string) bool { return !lengthLike().MatchString(cell) }
