package lesson

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rules/internal/lazy"
)

// document is a list's text, and what it declares about itself in its first lines.
type document struct {
	// text follows the declarations, and starts on firstLine.
	text      string
	firstLine int

	separator string
	html      bool
	// names is the line that names the columns, without its prefix, and namesLine its number.
	names     string
	namesLine int
	// reserved marks the columns, from 1, that hold Anki's own data.
	reserved map[int]bool
}

var (
	excelSeparator = lazy.Regexp(`^"?sep=([,;|\t])"?[,;\t]*$`)
	// ankiHeader is as in the Anki manual's "Text Files".
	ankiHeader     = lazy.Regexp(`^#(separator|html|columns|tags|notetype|deck|if matches|(?:tags|notetype|deck|guid) column):(.*)`)
	ankiSeparators = map[string]string{"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
)

func parseDocument(text string) document {
	doc := document{text: text, firstLine: 1, reserved: map[int]bool{}}
	for doc.text != "" {
		line, rest, _ := strings.Cut(doc.text, "\n")
		if excel := excelSeparator().FindStringSubmatch(line); excel != nil {
			doc.separator = excel[1]
		} else if anki := ankiHeader().FindStringSubmatch(line); anki != nil {
			doc.declare(anki[1], anki[2])
		} else {
			break
		}
		doc.text, doc.firstLine = rest, doc.firstLine+1
	}
	return doc
}

func (doc *document) declare(key, value string) {
	switch word := strings.ToLower(strings.TrimSpace(value)); {
	case key == "separator":
		doc.separator = cmp.Or(ankiSeparators[word], word, value)
	case key == "html":
		doc.html = word == "true"
	case key == "columns":
		doc.names, doc.namesLine = value, doc.firstLine
	case strings.HasSuffix(key, " column"):
		column, _ := strconv.Atoi(word)
		doc.reserved[column] = true
	}
}
