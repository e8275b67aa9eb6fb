package figure

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
)

// maxTitles is how many lines may be passed over before the first figure.
const maxTitles = 20

// LineError is a fault in one line of a file.
type LineError struct {
	// Line counts from 1.
	Line int
	// Err is a [*rules.Refusal].
	Err error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// Refusal gives the line and the cause as one refusal. explain puts the cause into words.
func (e *LineError) Refusal(explain func(cause *rules.Refusal) string) *rules.Refusal {
	cause, _ := errors.AsType[*rules.Refusal](e.Err)
	return rules.Refuse("figure-on-line", "line", e.Line, "cause", explain(cause))
}

// Read sums up a file of figures, one a line as for [Parse], in memory that does not grow with it.
//
// The file may be UTF-8, UTF-16, or in a Windows or DOS code page. It may have blank lines, comments
// after # or //, and titles or a header above the first figure. Any other line is a [*LineError].
// A file that is too large or has no figures is a [*rules.Refusal]. With an error comes no summary.
func Read(src io.Reader, keep Keep) (Summary, error) {
	file := reader{tally: tally{keep: keep}}
	lines := scanLines(src)
	for lines.Scan() {
		file.numbers.line++
		// A failed read cuts its line short, and the failure is then the true cause.
		if err := file.take(lines.Text()); err != nil && lines.Err() == nil {
			return Summary{}, &LineError{file.numbers.line, err}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, errLongLine):
		return Summary{}, &LineError{file.numbers.line + 1, rules.Refuse("figure-long-line", "limit", MaxLine)}
	case err != nil:
		return Summary{}, err
	case file.Count == 0:
		return Summary{}, rules.Refuse("figure-none")
	}
	if line, err := file.numbers.checkAmbiguous(); err != nil {
		return Summary{}, &LineError{line, err}
	}
	return file.finish(), nil
}

type reader struct {
	tally
	numbers notation
	// headings holds the cells of each title, to know it again where files have been joined.
	headings [][]string
}

func (r *reader) take(line string) error {
	var room [1 + mostLengths]string
	cells, separator := cellsOf(uncomment(line), room[:0])
	if len(cells) == 0 {
		return nil
	}
	// "Square" also opens titles such as "Square metres".
	if k := kindOf(cells[0]); k == unknown || k == square && r.Count == 0 && digitsOf(line) == "" {
		return r.skipTitle(line, slices.Clone(cells))
	}
	f, err := build(cells, separator, &r.numbers)
	if err != nil {
		return err
	}
	r.add(Entry{f, r.numbers.line})
	return nil
}

// skipTitle notes a line that names no figure as a title, or refuses it.
func (r *reader) skipTitle(line string, cells []string) error {
	switch {
	case isBinary(line):
		return rules.Refuse("figure-not-text")
	case slices.ContainsFunc(r.headings, func(heading []string) bool { return slices.Equal(heading, cells) }):
		return nil
	case r.Count > 0 || len(r.Titles) == maxTitles:
		return refuseName(cells)
	case isTitle(cells):
		r.headings = append(r.headings, cells)
		r.Titles = append(r.Titles, Title{excerpt(strings.TrimSpace(line)), r.numbers.line})
		return nil
	case nearest(cells[0]) != "" || lengthLike().MatchString(cells[0]) || len(cells) > 1 && !slices.ContainsFunc(cells[1:], isNoLength):
		return refuseName(cells)
	default:
		return rules.Refuse("figure-or-title", "text", excerpt(cells[0]))
	}
}
