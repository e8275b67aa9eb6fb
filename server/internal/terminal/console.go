package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"golang.org/x/term"

	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/tty"
)

const usualColumns = 80

// console is the terminal, or the pipes that stand in for it. It belongs to one goroutine.
type console struct {
	*i18n.Lang
	out    io.Writer
	colour bool
	inputs chan input
	// editor is nil unless the input is a keyboard.
	editor *editor
	// failed is the first error in writing.
	failed error
	close  func()

	// shown is what has been printed of the screen, so that no part is repeated unchanged.
	shown tty.Screen
}

func openConsole(config Config) (*console, error) {
	done := make(chan struct{})
	c := &console{Lang: config.language(), out: config.Out, inputs: make(chan input), close: func() { close(done) }}
	_, onScreen := terminalOf(config.Out)
	c.colour = onScreen && EnableColour(config.Out, config.Getenv)
	keyboard, ok := terminalOf(config.In)
	if !ok {
		go pump(linesOf(config.In), c.inputs, done)
		return c, nil
	}
	// Staying raw throughout leaves no instant in which a secret typed early would be echoed.
	cooked, err := term.MakeRaw(keyboard)
	if err != nil {
		return nil, fmt.Errorf("taking over the keyboard: %w", err)
	}
	screen := config.Out
	if !onScreen {
		screen = config.Err
	}
	c.editor = &editor{screen: screen, columns: func() int { return columnsOf(screen) }}
	c.close = func() {
		close(done)
		c.editor.replace("")
		_ = term.Restore(keyboard, cooked)
	}
	go pump(keysOf(config.In), c.inputs, done)
	return c, nil
}

func terminalOf(stream any) (descriptor int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return -1, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func columnsOf(screen io.Writer) int {
	descriptor, _ := terminalOf(screen)
	if columns, _, err := term.GetSize(descriptor); err == nil && columns > 0 {
		return columns
	}
	return usualColumns
}

// print writes lines above the one being typed, which the next ask brings back.
func (c *console) print(lines ...tty.Line) {
	ending := "\n"
	if c.editor != nil {
		c.editor.replace("")
		ending = "\r\n"
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Render(c.colour) + ending)
	}
	if c.failed == nil {
		_, c.failed = io.WriteString(c.out, text.String())
	}
}

// say prints a paragraph, broken between words if it goes to a terminal.
func (c *console) say(tone tty.Tone, text string) {
	if _, onScreen := terminalOf(c.out); onScreen {
		c.print(tty.Wrap(tone, text, columnsOf(c.out)-1)...)
	} else {
		c.print(tone.Line(text))
	}
}

// show prints the parts of a screen that have changed.
func (c *console) show(screen tty.Screen) {
	if !reflect.DeepEqual(screen.Heading, c.shown.Heading) {
		c.print(screen.Heading...)
		if c.shown.Heading == nil {
			c.say(tty.Faint, c.T("terminal.welcome"))
		}
	}
	redrawn := screen.Board != nil && !reflect.DeepEqual(screen.Board, c.shown.Board)
	if redrawn {
		c.print(nil)
		c.print(screen.Board...)
		c.print(nil)
	}
	if redrawn || !reflect.DeepEqual(screen.Status, c.shown.Status) {
		c.print(screen.Status...)
	}
	if hint := screen.Entry.Hint; hint == "" {
		screen.Entry = c.shown.Entry
	} else if hint != c.shown.Entry.Hint {
		c.say(tty.Faint, hint)
	}
	c.shown = screen
}

func (c *console) help() {
	for _, paragraph := range c.shown.Help {
		c.say(tty.Plain, paragraph)
		c.print(nil)
	}
}

// ask shows a keyboard's prompt: whom it is for, if that is not plain, and how far the draft is.
func (c *console) ask(name string, d *draft, hidden bool) {
	if c.editor == nil {
		return
	}
	var notes []string
	if len(d.lines) > 0 {
		notes = append(notes, c.T("terminal.row", "row", d.rows()+1, "rows", d.Rows))
	}
	if hidden {
		notes = append(notes, c.T("terminal.hidden"))
	}
	if notes != nil {
		name = strings.TrimSpace(name + " (" + strings.Join(notes, ", ") + ")")
	}
	c.editor.prompt, c.editor.hidden = name+"> ", hidden
	c.editor.draw()
}

// take applies one of the inputs, and returns the line if that completes one within the limit.
func (c *console) take(in input) (line string, entered bool, err error) {
	line, entered, err = in.line, in.err == nil, in.err
	if entered && c.editor != nil {
		line, entered, err = c.editor.press(in.key)
	}
	if len(line) > maxLine {
		c.say(tty.Bad, c.T("refusal.too-long", "limit", maxLine))
		return "", false, err
	}
	if line = strings.TrimSpace(line); strings.EqualFold(line, quitCommand) {
		return "", false, errLeft
	}
	return line, entered, err
}

// wait is take for a caller with nothing else to wait for.
func (c *console) wait(ctx context.Context) (line string, entered bool, err error) {
	if c.failed != nil {
		return "", false, c.failed
	}
	select {
	case in := <-c.inputs:
		return c.take(in)
	case <-ctx.Done():
		return "", false, errLeft
	}
}

func asksForHelp(line string) bool { return line == "?" || strings.EqualFold(line, "/help") }
