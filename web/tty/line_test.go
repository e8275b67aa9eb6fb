package tty

import (
	"strings"
	"testing"
)

func render(lines []Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, line.Render(false))
	}
	return strings.Join(all, "\n")
}

func TestTextCannotSteerTheTerminal(t *testing.T) {
	line := Bad.Line("a\x1b[2J\r\n\a\u009b\x9b\u202e\u2028ж")
	const want = "a�[2J�������ж"
	if got := line.Render(false); got != want {
		t.Errorf("plain: %q", got)
	}
	if got := line.Render(true); got != "\x1b[31m"+want+"\x1b[0m" {
		t.Errorf("in colour: %q", got)
	}
}

func TestBesideCountsColumnsAndNotBytes(t *testing.T) {
	got := render(Beside([]Line{Plain.Line("Жика"), Plain.Line("猫")}, nil, Wrap(Plain, "a b c", 1)))
	if want := "Жика   a\n猫     b\n       c"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWrapKeepsALongWordWhole(t *testing.T) {
	if got := render(Wrap(Plain, "да да да extraordinary да", 5)); got != "да да\nда\nextraordinary\nда" {
		t.Errorf("got %q", got)
	}
}
