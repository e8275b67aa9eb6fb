package figure

import (
	"errors"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
)

// notation reads numbers and remembers how they were written, because only the rest of a file can
// tell whether 1,234 or 1.234 is a fraction or a thousand and more.
type notation struct {
	// line is the line being read.
	line         int
	point, comma mark
}

// mark is what is known about the point or the comma.
type mark struct {
	// decimal says that some number has certainly used it as its decimal mark.
	decimal bool
	// doubtful is the first number that reads both ways, and line is where it stands.
	doubtful  string
	line      int
	separator byte
}

// grouped matches whole parts such as 1 234 and 1'234'567.
var grouped = lazy.Regexp(`^\+?[1-9]\d{0,2}((,\d{3})+|(\.\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+)$`)

// read returns the number in a cell, taking a lone point or comma as the decimal mark.
func (n *notation) read(cell string, separator byte) (float64, error) {
	text, marks, last, plain := cell, 0, -1, true
	for i := range len(cell) {
		switch c := cell[i]; {
		case c == '.' || c == ',':
			marks, last = marks+1, i
		case !isDigit(c) && c != 'e' && c != 'E' && c != '+' && c != '-':
			plain = false // This also keeps Inf, NaN, 0x10 and 1_0 from ParseFloat.
		}
	}
	switch {
	case !plain || marks > 1:
		text = n.ungroup(cell, last)
	case marks == 1:
		n.note(cell, last, separator)
		if cell[last] == ',' {
			text = cell[:last] + "." + cell[last+1:]
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, outOfRange(excerpt(cell))
	}
	if err != nil {
		return 0, rules.Refuse("figure-not-number", "text", excerpt(cell))
	}
	return x, nil
}

// ungroup rewrites a number with thousands separators for ParseFloat, or returns "" if cell is not
// one. Its last point or comma is at index last.
func (n *notation) ungroup(cell string, last int) string {
	if grouped().MatchString(cell) {
		return digitsOf(cell)
	}
	if last < 0 {
		return ""
	}
	whole, fraction := cell[:last], cell[last+1:]
	if !grouped().MatchString(whole) || strings.IndexByte(whole, cell[last]) >= 0 || digitsOf(fraction) != fraction {
		return ""
	}
	n.mark(cell[last]).decimal = true
	return digitsOf(whole) + "." + fraction
}

func (n *notation) mark(c byte) *mark {
	if c == ',' {
		return &n.comma
	}
	return &n.point
}

// note learns from a number whose only mark is at index at.
func (n *notation) note(cell string, at int, separator byte) {
	m := n.mark(cell[at])
	whole, fraction := strings.TrimPrefix(cell[:at], "+"), cell[at+1:]
	switch {
	case len(fraction) != 3 || whole == "" || len(whole) > 3 || whole[0] == '0' || !isDigit(fraction[1]):
		m.decimal = true
	case m.doubtful == "":
		m.doubtful, m.line, m.separator = cell, n.line, separator
	}
}

// checkAmbiguous refuses a number that is still in doubt at the end, and gives its line. A point is decimal
// unless there are decimal commas. A comma is decimal if there are no decimal points, and other
// numbers or the semicolons between cells vouch for it.
func (n *notation) checkAmbiguous() (line int, err error) {
	var m mark
	switch {
	case n.comma.doubtful != "" && (n.point.decimal || !n.comma.decimal && n.comma.separator != ';'):
		m = n.comma
	case n.point.doubtful != "" && (n.comma.decimal || n.comma.doubtful != ""):
		m = n.point
	default:
		return 0, nil
	}
	return m.line, rules.Refuse("figure-thousands", "text", m.doubtful, "whole", digitsOf(m.doubtful), "fraction", m.doubtful+"0")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}
