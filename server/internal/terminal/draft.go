package terminal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/parlour/parlour/web/tty"
)

// draft makes a move out of the lines that a person types.
type draft struct {
	tty.Entry
	// random draws the move for someone who leaves it to chance.
	random func() string
	rows   []string
}

// add takes a line, and returns the move once it is whole. The rules are left to judge it.
func (d *draft) add(line string) (move string, whole bool) {
	if line == "" && len(d.rows) == 0 {
		return "", false
	}
	if len(d.Verbs) == 0 {
		return line, true
	}
	verb, rest := d.Verbs[0], line
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	if word := strings.ToLower(line[:end]); slices.Contains(d.Verbs, word) {
		verb, rest = word, strings.TrimSpace(line[end:])
	}
	if d.Random && strings.EqualFold(rest, "random") {
		d.rows = nil
		return d.random(), true
	}
	if d.Rows > 0 {
		if d.collect(rest) && line != "" {
			return "", false
		}
		rest, d.rows = strings.Join(d.rows, "/"), nil
	}
	return strings.TrimSpace(verb + " " + rest), true
}

// collect adds a line's rows, and reports whether more are to come. A bad row does not end the
// list, or the rows pasted after it would be taken for the next try.
func (d *draft) collect(line string) (more bool) {
	rows := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("/,;|[]", r) || unicode.IsSpace(r) })
	if joined := strings.Join(rows, ""); len(joined) == d.Rows {
		rows = []string{joined} // one row, with its digits spaced out
	}
	d.rows = append(d.rows, rows...)
	return len(d.rows) == 0 || len(d.rows) < d.Rows && unicode.IsDigit(rune(d.rows[0][0]))
}
