package hangman_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/hangman"
)

func TestNoticesHoldTheLicenceOfEveryWordList(t *testing.T) {
	t.Parallel()
	const folder = "internal/wordlist"
	lists, err := filepath.Glob(folder + "/*.gz")
	if len(lists) == 0 {
		t.Fatalf("found no word lists (error %v)", err)
	}
	notices := hangman.Notices()
	for _, list := range lists {
		language := strings.TrimSuffix(filepath.Base(list), ".gz")
		licence, err := os.ReadFile(filepath.Join(folder, "licences", language+".txt"))
		if len(licence) == 0 || !strings.Contains(notices, string(licence)) {
			t.Errorf("the notices lack the licence of %s (error %v)", list, err)
		}
	}
}
