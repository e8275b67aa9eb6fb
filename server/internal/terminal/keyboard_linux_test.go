package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
)

// atKeyboard plays on a pseudo-terminal, and checks at the end that its modes are as they were.
func atKeyboard(t *testing.T, name string, getenv func(string) string) *person {
	outside, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	must(t, unix.IoctlSetPointerInt(int(outside.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(outside.Fd()), unix.TIOCGPTN)
	must(t, err)
	inside, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	modes := func() unix.Termios {
		termios, err := unix.IoctlGetTermios(int(inside.Fd()), unix.TCGETS)
		must(t, err)
		return *termios
	}
	before := modes()
	t.Cleanup(func() {
		if modes() != before {
			t.Error("the terminal was not restored")
		}
		_, _ = outside.WriteString("\n") // ends the read that was left behind
		inside.Close()
		outside.Close()
	})
	game, err := catalog.Games().Find(name)
	must(t, err)
	p := newPerson(t, outside)
	go func() { _, _ = io.Copy(p, outside) }()
	p.run(func(ctx context.Context) error {
		return Play(ctx, Config{In: inside, Out: inside, Getenv: getenv}, Match{Game: game, Options: rules.Options{}})
	})
	return p
}

func TestASecretIsNotEchoedAndAGuessIs(t *testing.T) {
	p := atKeyboard(t, "mastermind", noVariables)
	p.sees("Player 1 (hidden)> ")
	p.types("99\x15565\x1b[D9\x7f6\r\n1122\r")
	p.sees("Player 2> 1122\r\n")
	p.sees("0,0")
	p.types("\x03")
	must(t, <-p.ended)
	p.saw(0, "565")
	p.saw(0, "99")
	p.saw(1, "\x1b[1mMastermind\x1b[0m")
}

func TestABetIsNotEchoedAndNoColourMeansNoEscapes(t *testing.T) {
	p := atKeyboard(t, "dice", func(name string) string { return map[string]string{"NO_COLOR": "1"}[name] })
	p.sees("Player 1 (hidden)> ")
	p.types("8 37\r")
	p.sees("Player 2 (hidden)> ")
	p.saw(0, "37")
	p.saw(0, "\x1b")
	// The end of the test stands in for a signal.
}

func TestALineBegunHiddenStaysHidden(t *testing.T) {
	var screen strings.Builder
	e := editor{screen: &screen, columns: func() int { return usualColumns }, hidden: true}
	for _, key := range "secret" {
		_, _, _ = e.press(key)
		e.hidden = false
	}
	if line, _, _ := e.press('\r'); line != "secret" || screen.String() != "\r\n" {
		t.Errorf("read %q, showing %q", line, screen.String())
	}
}
