package terminal

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// editor is the line being typed on a raw terminal. The editor of x/term will not do: it cannot
// stop echoing in the middle of a read, and it writes escape codes where colour is unwanted.
type editor struct {
	screen  io.Writer
	columns func() int

	prompt string
	hidden bool
	typed  string
	// concealed keeps a line hidden that was begun so, even if the prompt changes under it.
	concealed bool
	// drawn is what the screen's last line shows.
	drawn string
}

// press applies a key, and returns the line if that ends it.
func (e *editor) press(key rune) (line string, entered bool, err error) {
	switch {
	case key == keyInterrupt, key == keyEnd && e.typed == "":
		return "", false, errLeft
	case key == '\r', key == '\n':
		e.draw()
		_, err = io.WriteString(e.screen, "\r\n")
		line, e.typed, e.drawn, e.concealed = e.typed, "", "", false
		return line, true, err
	case key == keyDelete, key == '\b':
		_, size := utf8.DecodeLastRuneInString(e.typed)
		e.typed = e.typed[:len(e.typed)-size]
	case key == keyEraseWord:
		e.typed = e.typed[:strings.LastIndex(strings.TrimRight(e.typed, " "), " ")+1]
	case key == keyEraseLine:
		e.typed = ""
	case key == '\t':
		return e.press(' ')
	case !unicode.IsControl(key) && len(e.typed) <= maxLine:
		e.typed += string(key)
	}
	e.concealed = e.typed != "" && (e.concealed || e.hidden)
	e.draw()
	return "", false, nil
}

// draw keeps to one row by showing only the end of a long line.
func (e *editor) draw() {
	text := e.prompt
	if !e.hidden && !e.concealed || strings.HasPrefix(e.typed, sayCommand+" ") {
		text += e.typed
	}
	for excess := uniseg.StringWidth(text) - e.columns() + 1; excess > 0 && text != ""; {
		var width int
		_, text, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
		excess -= width
	}
	e.replace(text)
}

func (e *editor) replace(text string) {
	change, grown := strings.CutPrefix(text, e.drawn)
	if !grown {
		change = "\r" + strings.Repeat(" ", uniseg.StringWidth(e.drawn)) + "\r" + text
	}
	_, _ = io.WriteString(e.screen, change) // a terminal that has gone also ends the input
	e.drawn = text
}
