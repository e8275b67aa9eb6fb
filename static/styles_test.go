package static

import (
	"bytes"
	"regexp"
	"testing"
)

func TestAGamesSheetDefinesTheAnimationsAndVariablesThatItUses(t *testing.T) {
	whole := load().files[styleSheet].plain()
	definitions := regexp.MustCompile(`@keyframes ([\w-]+)\{|[{;](--[\w-]+):`).FindAllSubmatch(whole, -1)
	if len(styledGames()) < 8 || len(definitions) < 100 {
		t.Fatalf("only %q, and %d definitions", styledGames(), len(definitions))
	}
	for _, game := range styledGames() {
		sheet := load().files["games/"+game+".css"].plain()
		if 3*len(sheet) > len(whole) {
			t.Errorf("%s has %d bytes of %d", game, len(sheet), len(whole))
		}
		for _, defined := range definitions {
			if name := string(defined[1]); name != "" && !bytes.Contains(sheet, defined[0]) &&
				regexp.MustCompile(`animation[^;}]*[:, ]`+name+`[ ,;}]`).Match(sheet) {
				t.Errorf("%s lacks the animation %s", game, name)
			}
			if name := string(defined[2]); name != "" && !bytes.Contains(sheet, []byte(name+":")) && bytes.Contains(sheet, []byte("var("+name+")")) {
				t.Errorf("%s lacks the variable %s", game, name)
			}
		}
	}
}
