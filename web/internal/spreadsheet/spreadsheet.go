// Package spreadsheet writes CSV files that are safe to open in a spreadsheet.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"unicode"
	"unicode/utf8"
)

// CSV encodes rows, in which any text of a user's has been through [Text].
func CSV(rows [][]string, separator rune) []byte {
	// Without a byte order mark, Excel reads the file in the machine's code page.
	file := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(file)
	writer.Comma, writer.UseCRLF = separator, true
	_ = writer.WriteAll(rows) // a buffer takes everything
	return file.Bytes()
}

// innerFormula finds what would start a formula in a spreadsheet that expects the other separator.
var innerFormula = regexp.MustCompile(`([,;])([ "]*[-=+@＝＋－＠])`)

// Text keeps a spreadsheet from taking a text for a formula, a number or a date.
func Text(text string) string {
	if first, _ := utf8.DecodeRuneInString(text); text != "" && !unicode.IsLetter(first) {
		text = "'" + text
	}
	return innerFormula.ReplaceAllString(text, "$1'$2")
}
