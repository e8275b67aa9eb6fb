package battleship

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// FleetRows returns the rows in the text of a fleet, right or wrong, so that a form can tell when it has
// them all. Slashes and line ends part rows. So do spaces and punctuation, unless they stand between
// single digits. The numbers or letters of the columns, and of all rows, are passed over.
func FleetRows(text string) (rows []string) {
	var lines [][]string
	for line := range strings.FieldsFuncSeq(norm.NFKC.String(text), func(r rune) bool { return strings.ContainsRune("/\r\n", r) }) {
		parts := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|[](){}"'`+"\ufeff", r) })
		if len(parts) > 0 && !isLegend(parts) {
			lines = append(lines, parts)
		}
	}
	labelled := true
	for i, parts := range lines {
		labelled = labelled && isLabel(parts[0], i) && len(strings.Join(parts[1:], "")) == side
	}
	for _, parts := range lines {
		if labelled {
			parts = parts[1:]
		}
		digits := strings.Join(parts, "")
		if len(digits) != len(parts) && (len(parts) > 1 || len(digits) != squares) {
			rows = append(rows, parts...)
			continue
		}
		for row := range slices.Chunk([]byte(digits), side) {
			rows = append(rows, string(row))
		}
	}
	return rows
}

// isLabel reports whether a text names a row or column, which counts from 0, by its number or its letter.
func isLabel(text string, index int) bool {
	text = strings.ToLower(strings.TrimRight(text, ".:"))
	letter, size := utf8.DecodeRuneInString(text)
	return text == strconv.Itoa(index+1) || size == len(text) && unicode.IsLetter(letter)
}

func isLegend(parts []string) bool {
	if strings.EqualFold(strings.Join(parts, ""), "abcdefghij") {
		return true
	}
	for i, part := range parts {
		if !isLabel(part, i) {
			return false
		}
	}
	return len(parts) == side
}
