package battleship

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFleetRowsAreTheSameHoweverTheyAreWritten(t *testing.T) {
	want := strings.Fields("1111011100 0000000000 1110110110 0000000000 1101010101 0000000000 0000000000 0000000000 0000000000 0000000000")
	each := func(format func(i int, digits []string) string) (text string) {
		for i, row := range want {
			text += format(i, strings.Split(row, "")) + "\r\n"
		}
		return text
	}
	for name, text := range map[string]string{
		"one run":     strings.Join(want, ""),
		"quoted list": `["` + strings.Join(want, `", "`) + `"]`,
		"full width":  strings.NewReplacer("0", "０", "1", "１").Replace(strings.Join(want, "\n")),
		"spreadsheet": "\ufeff" + each(func(_ int, digits []string) string { return strings.Join(digits, ";") }),
		"numbered":    "   A B C D E F G H I J\n" + each(func(i int, digits []string) string { return fmt.Sprint(i+1, " ", strings.Join(digits, " ")) }),
		"lettered":    "\t1\t2\t3\t4\t5\t6\t7\t8\t9\t10\n" + each(func(i int, digits []string) string { return fmt.Sprintf("%c\t%s", 'A'+i, strings.Join(digits, "\t")) }),
		"listed":      each(func(i int, digits []string) string { return fmt.Sprint(i+1, ". ", strings.Join(digits, "")) }),
	} {
		if got := FleetRows(text); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", name, got)
		}
	}
	// One digit too many is no row's number, unless every row has one.
	if got := FleetRows("1 1 1 1 1 0 1 1 1 0 0/" + strings.Join(want[1:], "/")); len(got) != 11 {
		t.Errorf("a long first row gives %q", got)
	}
}
