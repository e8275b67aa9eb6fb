package lesson

import (
	"encoding/csv"
	"regexp"
	"strings"

	"github.com/parlour/parlour/rules"
)

// row has single spaces in its cells, and its last cell is not empty.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

var (
	// declaration is how a file tells Excel its separator.
	declaration = regexp.MustCompile(`^"?sep=([,;|\t])"?[,;\t]*\n`)
	quoted      = regexp.MustCompile(`"[^"]*"`)
	// firstMark finds the first separator on each line.
	firstMark = regexp.MustCompile(`(?m)^[^\t;,\n]*([\t;,])`)
)

// separatorOf returns the mark that comes first on the most lines, since hints hold the others.
func separatorOf(text string) string {
	votes, best := map[string]int{}, "\t"
	for _, found := range firstMark.FindAllStringSubmatch(quoted.ReplaceAllString(text, ""), -1) {
		votes[found[1]]++
	}
	for _, mark := range []string{";", ","} {
		if votes[mark] > votes[best] {
			best = mark
		}
	}
	return best
}

func splitRows(text string) (rows []row, err error) {
	line, separator := 1, separatorOf(text)
	if found := declaration.FindStringSubmatch(text); found != nil {
		line, separator, text = 2, found[1], text[len(found[0]):]
	}
	for text != "" {
		cells, size := firstRecord(text, separator)
		filled := 0
		for i, cell := range cells {
			if cells[i] = strings.Join(strings.Fields(cell), " "); cells[i] != "" {
				filled = i + 1
			}
		}
		if filled > 0 {
			rows = append(rows, row{line, cells[:filled]})
		}
		if len(rows) > maxRows || filled > maxRows {
			return nil, rules.Refuse("list-too-long", "limit", maxRows)
		}
		line, text = line+strings.Count(text[:size], "\n"), text[size:]
	}
	return rows, nil
}

// firstRecord takes a line that is not well quoted as it stands, so that one stray quotation mark
// cannot swallow the rest of the list.
func firstRecord(text, separator string) (cells []string, size int) {
	line, rest, _ := strings.Cut(text, "\n")
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.TrimLeadingSpace = rune(separator[0]), separator != "\t"
		if cells, err := reader.Read(); err == nil {
			return cells, int(reader.InputOffset())
		}
	}
	return strings.Split(line, separator), len(text) - len(rest)
}
