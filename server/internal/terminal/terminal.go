// Package terminal plays in a terminal: a match with no server ([Play]), or in a room or a quiz of one ([Join]).
//
// Output only ever scrolls, so it reads the same in a pipe. All of it passes through
// [tty.Line.Render], and a secret is never written, so there is nothing to clear afterwards.
//
// Typing has Backspace, Ctrl-W and Ctrl-U, and no arrows or history. Where two people may both move they take
// turns, and a refusal shows ••• where it would quote a secret. If the input is a keyboard and the output is
// not a terminal, the prompt goes to standard error and lines end in CRLF. Control characters from a server are
// printed as U+FFFD.
package terminal

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/parlour/parlour/web/i18n"
)

// Config is the terminal to play in.
type Config struct {
	// If In is a terminal it is raw while the game lasts, and what is typed shows on Out, or on Err
	// where Out is no terminal. A read of In may be left behind at the end.
	In       io.Reader
	Out, Err io.Writer
	// Lang is a language tag or a locale. If it is empty, the environment's locale is used.
	Lang   string
	Getenv func(string) string
}

func (c Config) language() *i18n.Lang {
	locale := cmp.Or(c.Lang, c.Getenv("LC_ALL"), c.Getenv("LC_MESSAGES"), c.Getenv("LANG"))
	// A locale is language_TERRITORY.encoding@modifier, though some put the encoding last.
	name, modifier, _ := strings.Cut(locale, "@")
	name, _, _ = strings.Cut(name, ".")
	if strings.HasPrefix(name, "sr") && strings.Contains(strings.ToLower(modifier), "latin") {
		name = "sr-Latn"
	}
	return i18n.Match(strings.ReplaceAll(name, "_", "-"))
}

// EnableColour prepares a terminal for colours. It reports false if they are unwanted, or would not show.
func EnableColour(screen io.Writer, getenv func(string) string) bool {
	return getenv("NO_COLOR") == "" && getenv("TERM") != "dumb" && enableEscapes(screen)
}

// errLeft says that the person has chosen to go, which is no failure.
var errLeft = errors.New("left")

func unlessLeft(err error) error {
	if errors.Is(err, errLeft) {
		return nil
	}
	return err
}
