package figure

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// separators part cells. Where none follows a line's first word, spaces do.
const separators = ",;\t|"

// cellsOf appends the cells of a line that are not empty, without padding and quotes.
func cellsOf(line string, room []string) (cells []string, separator byte) {
	if cells, separator = split(line, room); len(cells) == 1 {
		// A spreadsheet quotes a whole line that was typed into one cell.
		return split(strings.ReplaceAll(cells[0], "\u00a0", " "), room)
	}
	return cells, separator
}

// split parts a line at its own separator: the one that follows its first cell.
func split(line string, cells []string) (_ []string, separator byte) {
	line = strings.TrimLeft(line, separators+" ")
	separator = separatorOf(line)
	for line != "" {
		from := 0
		if quoted := strings.TrimLeft(line, " "); quoted != "" && quoted[0] == '"' {
			from = len(line) - len(quoted) + 1
			from += strings.IndexByte(line[from:], '"') + 1
		}
		cell := line
		line = ""
		if end := strings.IndexByte(cell[from:], separator); end >= 0 {
			cell, line = cell[:from+end], cell[from+end+1:]
		}
		if cell = bare(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells, separator
}

func separatorOf(line string) byte {
	for i := range len(line) {
		switch c := line[i]; {
		case c == ',' || c == ';' || c == '|':
			return c
		case c == '\t':
			// Tabs may also be padding before another separator.
			if rest := strings.TrimLeft(line[i:], "\t "); rest != "" && strings.IndexByte(separators, rest[0]) >= 0 {
				return rest[0]
			}
			return c
		case isDigit(c) && i > 0 && strings.Contains(line[:i], " "):
			return ' '
		}
	}
	return ' '
}

// bare strips padding, quotes, and the punctuation of a typed list such as "Rect: 3, 4;".
// A quote that closes nothing stays, since it may mean feet or inches.
func bare(cell string) string {
	if cell == "" || isAlphanumeric(cell[0]) && isAlphanumeric(cell[len(cell)-1]) {
		return cell
	}
	cell = strings.TrimFunc(cell, isPadding)
	if opened := strings.TrimLeftFunc(cell, isQuote); opened != cell {
		cell = strings.TrimFunc(strings.TrimRightFunc(opened, isQuote), isPadding)
	}
	return strings.TrimRight(cell, ",;: ")
}

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

func isQuote(r rune) bool {
	return r == '"' || r == '\'' || r >= '«' && strings.ContainsRune("«»“”„‘’", r)
}

// isPadding includes stray byte order marks, direction marks, and the Ctrl-Z that ends a DOS file.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\x1a' || r == '\ufeff' || '\u200b' <= r && r <= '\u200f' || '\u202a' <= r && r <= '\u202e'
}

// excerpt makes a user's text fit to quote: short, and with nothing that a terminal would obey.
func excerpt(text string) string {
	const most = 60
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return utf8.RuneError
		}
		return r
	}, text)
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
