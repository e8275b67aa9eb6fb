package catalog

import (
	"os"
	"path/filepath"
	"testing"
)

// Only rulestest.Run writes a transcript, so a game that has one is held to the suite.
func TestEveryGameHasATranscript(t *testing.T) {
	for _, game := range Games() {
		if _, err := os.Stat(filepath.Join("..", game.Name(), "testdata", "transcript.txt")); err != nil {
			t.Errorf("%s: %v", game.Name(), err)
		}
	}
}

func TestNamesAreDistinct(t *testing.T) {
	for _, game := range Games() {
		if found, err := Games().Find(game.Name()); found != game {
			t.Errorf("Find(%q) gave another game (error %v)", game.Name(), err)
		}
	}
}
