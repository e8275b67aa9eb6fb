package sqlite

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
)

func TestErasedTextIsGoneFromTheFiles(t *testing.T) {
	const text = "a name that must go"
	dir := t.TempDir()
	store, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	holding := func() (names []string) {
		// Closing the database's own file here would drop SQLite's locks, which only this test could miss.
		for _, name := range []string{databaseName, databaseName + "-wal"} {
			if content, _ := os.ReadFile(filepath.Join(dir, name)); bytes.Contains(content, []byte(text)) {
				names = append(names, name)
			}
		}
		return names
	}
	if err := store.AddGuest(t.Context(), rooms.Guest{ID: "a", Name: text}, rooms.TokenHash{}, time.Now()); err != nil || holding() == nil {
		t.Fatalf("the text is in no file to begin with: %v", err)
	}
	if err := store.Erase(t.Context()); err != nil || holding() != nil {
		t.Errorf("the text is still in %v: %v", holding(), err)
	}
}
