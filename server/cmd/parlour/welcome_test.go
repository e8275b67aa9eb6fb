package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode/decoder"
)

func welcomeUnder(env map[string]string) string {
	var out strings.Builder
	welcome(&out, "http://parlour.test:8080", "a&b c", func(name string) string { return env[name] })
	return out.String()
}

func TestTheTerminalsCodeIsBlackOnWhiteAndHoldsTheAddress(t *testing.T) {
	const quietZone = 4
	lines := regexp.MustCompile("\x1b\\[38;5;16;48;5;231m(.*)\x1b\\[0m\n").FindAllStringSubmatch(welcomeUnder(nil), -1)
	if len(lines) == 0 {
		t.Fatal("no line is black on white")
	}
	modules, err := gozxing.NewSquareBitMatrix(len([]rune(lines[0][1])) - 2*quietZone)
	if err != nil {
		t.Fatal(err)
	}
	for row, line := range lines {
		for x, block := range []rune(line[1]) {
			for half, dark := range []string{"▀█", "▄█"} {
				if strings.ContainsRune(dark, block) {
					modules.Set(x-quietZone, 2*row+half-quietZone)
				}
			}
		}
	}
	result, err := decoder.NewDecoder().Decode(modules, nil)
	if err != nil || result.GetText() != "http://parlour.test:8080" {
		t.Errorf("the code reads as %v, %v", result, err)
	}
}

func TestTheWelcomesLinksHaveTheSubPath(t *testing.T) {
	var out strings.Builder
	welcome(&out, "https://games.test/games/", "key", func(string) string { return "" })
	for _, page := range []string{"poster", "tv", "host?key=key"} {
		if !strings.Contains(out.String(), " https://games.test/games/"+page+"\n") {
			t.Errorf("no link to %s in %q", page, &out)
		}
	}
}

func TestATerminalWithoutColourStillGetsTheHostsLink(t *testing.T) {
	for _, env := range []map[string]string{{"NO_COLOR": "1"}, {"TERM": "dumb"}} {
		if text := welcomeUnder(env); strings.Contains(text, "\x1b") || !strings.Contains(text, "http://parlour.test:8080/host?key=a%26b+c\n") {
			t.Errorf("under %v it says %q", env, text)
		}
	}
}
