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
	lines  []string
}

// add takes a line, and returns the move once it is whole. The rules are left to judge it.
func (d *draft) add(line string) (move string, whole bool) {
	if line == "" && len(d.lines) == 0 {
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
		d.lines = nil
		return d.random(), true
	}
	if d.Rows > 0 {
		if d.collect(rest) && line != "" {
			return "", false
		}
		rest, d.lines = strings.Join(d.lines, "/"), nil
	}
	return strings.TrimSpace(verb + " " + rest), true
}

// collect adds a line, and reports whether more are to come. A bad row does not end the
// list, or the rows pasted after it would be taken for the next try.
func (d *draft) collect(line string) (more bool) {
	if line != "" {
		d.lines = append(d.lines, line)
	}
	return d.rows() == 0 || d.rows() < d.Rows && strings.ContainsFunc(strings.Join(d.lines, ""), unicode.IsDigit)
}

func (d *draft) rows() int { return d.Counter.CountRows(strings.Join(d.lines, "/")) }
