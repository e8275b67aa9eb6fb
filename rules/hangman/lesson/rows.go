package lesson

import (
	"encoding/csv"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/parlour/parlour/rules/internal/lazy"
)

// wideSpace is the separator that stands for two spaces or more.
const wideSpace = "  "

// row has single spaces in its cells, and its last cell is not empty.
type row struct {
	line  int
	cells []string
	// heading marks a line that shows itself to be a title, and ruled one that has a Markdown table's rule under it.
	heading, ruled   bool
	indented, tabbed bool
}

// cell counts from 1.
func (r row) cell(column int) string {
	if column < 1 || column > len(r.cells) {
		return ""
	}
	return r.cells[column-1]
}

var (
	wideSpaces = lazy.Regexp(`[ \x{a0}]{2,}`)
	// headingLine is a Markdown heading or fence, a comment, or a label with nothing or a blank after it.
	headingLine = lazy.Regexp("^\\s*(#|```|[^,;|\t]*:\\s*($|_{3}))")
	ruleLine    = lazy.Regexp(`^[\s|:]*([-=_*]{3}|-[-:\s]*\|)[-=_*\s|:]*$`)

	breakingTag = lazy.Regexp(`(?i)</?(br|div|p|li|tr|td)\b[^<>]*>`)
	// otherTag includes Anki's own for a sound.
	otherTag = lazy.Regexp(`</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]`)
	emphasis = lazy.Regexp(`\*\*([^*\s][^*]*)\*\*|\B\*(\pL[^*]*\pL)\*\B|\b__?(\pL[^_]*\pL)__?\b|\x60([^\x60]+)\x60`)
	// boldLead is a word in bold that its hint follows with no mark between.
	boldLead = lazy.Regexp(`^(\P{L}*\*\*[^*]*\pL\*\*) +(\pL)`)
)

// rows cuts the text into cells. It leaves out empty rows, rules, and the columns that Anki reserves.
func (doc document) rows(layout Layout) (rows []row, err error) {
	if doc.namesLine > 0 {
		cells, _ := firstRecord(doc.names, layout.Separator)
		rows = append(rows, row{line: doc.namesLine, cells: doc.clean(cells, false), ruled: true})
	}
	for text, line := doc.text, doc.firstLine; text != ""; {
		cells, size := firstRecord(text, layout.Separator)
		record := strings.TrimSuffix(text[:size], "\n")
		if ruleLine().MatchString(record) {
			if len(rows) > 0 && rows[len(rows)-1].line == line-1 {
				above := &rows[len(rows)-1]
				above.ruled = strings.Contains(record, "|")
				above.heading = above.heading || !above.ruled && len(rows) == 1
			}
		} else if cells = doc.clean(cells, layout.HTML); len(cells) > 0 {
			rows = append(rows, row{
				line: line, cells: cells, heading: headingLine().MatchString(record),
				indented: record != strings.TrimLeft(record, " \t"), tabbed: strings.Contains(record, "\t"),
			})
		}
		if len(rows) > maxRows || len(cells) > maxRows {
			return nil, refuseLength()
		}
		line, text = line+strings.Count(text[:size], "\n"), text[size:]
	}
	return rows, nil
}

// clean empties the reserved columns, so that the others keep their numbers, and drops the last empty cells.
func (doc document) clean(cells []string, isHTML bool) []string {
	filled := 0
	for i, cell := range cells {
		if isHTML {
			cell = html.UnescapeString(otherTag().ReplaceAllString(breakingTag().ReplaceAllString(cell, " "), ""))
		}
		cell = boldLead().ReplaceAllString(cell, "$1: $2")
		cells[i] = strings.Join(strings.Fields(emphasis().ReplaceAllString(cell, "$1$2$3$4")), " ")
		if doc.reserved[i+1] {
			cells[i] = ""
		} else if cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled]
}

// firstRecord takes a line that is not well quoted as it stands, so that one stray quotation mark
// cannot swallow the rest of the list.
func firstRecord(text, separator string) (cells []string, size int) {
	line, rest, _ := strings.Cut(text, "\n")
	size = len(text) - len(rest)
	if separator == "" {
		separator = "\x00" // a list has none, but its one column may be quoted
	}
	if comma, width := utf8.DecodeRuneInString(separator); width == len(separator) && strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.TrimLeadingSpace = max(comma, '\x01'), comma != '\t' && comma != ' '
		if cells, err := reader.Read(); err == nil {
			return cells, int(reader.InputOffset())
		}
	}
	switch separator {
	case wideSpace:
		return wideSpaces().Split(strings.TrimSpace(line), -1), size
	case "|": // a Markdown table's rows start with it
		line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	}
	return strings.Split(line, separator), size
}
