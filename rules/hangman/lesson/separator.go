package lesson

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules/internal/lazy"
)

var (
	// notSeparators are quoted text and entities.
	notSeparators = lazy.Regexp(`"[^"]*"|&#?\w+;`)
	// commonMark is any mark that hints and phrases hold too. A dash or colon is the separator "".
	commonMark = lazy.Regexp(`[;,]| (//|[-–—=]) |: |\S[ \x{a0}]{2,}`)
	// rareMark is a tab, a bar, or a sign that somebody has chosen for being in no word.
	rareMark = lazy.Regexp(`\t|\|+|/{3,}|:{2,}|[#~@%]{2,}|={2,}|-{3,}|[-=]+>`)
)

// guessSeparator takes a rare mark that half of the lines have, or else the mark that comes first on the
// most lines, since hints hold the others. It reports whether another is about as likely.
func guessSeparator(text string) (separator string, doubtful bool) {
	rare, first, lines := map[string]int{}, map[string]int{}, 0
	for line := range strings.Lines(notSeparators().ReplaceAllString(text, "x")) {
		if strings.Trim(line, " \t;,\n") == "" || headingLine().MatchString(line) || ruleLine().MatchString(line) {
			continue
		}
		lines++
		line = marker().ReplaceAllString(strings.Trim(wideMarker().ReplaceAllString(line, "$1 "), " \n"), "$3")
		mark := commonMark().FindString(line)
		if found := rareMark().FindString(line); found != "" {
			rare[found]++
			if found == "\t" && (mark == "" || strings.Index(line, found) < strings.Index(line, mark)) {
				mark = found
			}
		}
		switch {
		case len(mark) == 1:
			first[mark]++
		case hintMark().MatchString(mark):
			first[""]++
		case mark != "":
			first[wideSpace]++
		}
	}
	if best, _ := twoBest(rare); 2*rare[best] >= lines && lines > 0 {
		return best, false
	}
	best, second := twoBest(first)
	if best == wideSpace && 2*first[best] < lines {
		return "", false
	}
	// A dash parts a word from its hint under any separator, and so is no rival.
	rivalled := second != "" && 2*first[second] > first[best]
	return best, rivalled || best == "," && 3*first[best] < lines
}

// wideMarker is a number or bullet that is set off by more than one space.
var wideMarker = lazy.Regexp(`^\s*(\d+[.)]|[-*+•]) +`)

// twoBest prefers, among equals, the mark that is less common in text.
func twoBest(votes map[string]int) (best, second string) {
	preferred := []string{wideSpace, ",", "", ";", "\t"}
	marks := slices.SortedFunc(maps.Keys(votes), func(a, b string) int {
		return cmp.Or(votes[b]-votes[a], slices.Index(preferred, b)-slices.Index(preferred, a), cmp.Compare(a, b))
	})
	marks = append(marks, "", "")
	return marks[0], marks[1]
}
