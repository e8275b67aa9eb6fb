package catalog

import (
	"os"
	"path/filepath"
	"strings"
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

func TestEveryGameWithATranscriptIsListed(t *testing.T) {
	transcripts, err := filepath.Glob(filepath.Join("..", "*", "testdata", "transcript.txt"))
	if err != nil || len(transcripts) == 0 {
		t.Fatalf("found %d transcripts: %v", len(transcripts), err)
	}
	for _, transcript := range transcripts {
		name := filepath.Base(filepath.Dir(filepath.Dir(transcript)))
		if _, err := Games().Find(name); err != nil {
			t.Errorf("rules/%s is not in Games, or its game has another name", name)
		}
	}
}

func TestEveryGameIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "games.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range Games() {
		if heading := "## `" + game.Name() + "`"; !strings.Contains(string(manual), heading) {
			t.Errorf("docs/games.md has no heading %s", heading)
		}
	}
}
