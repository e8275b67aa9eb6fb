package hangman

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed internal/wordlist/README.md internal/wordlist/licences
var noticeFiles embed.FS

// Notices returns the credits and licences of the word lists that this package embeds. Whoever
// distributes a program that imports it must pass them on.
func Notices() string {
	var text strings.Builder
	err := fs.WalkDir(noticeFiles, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		notice, err := noticeFiles.ReadFile(name)
		text.WriteString("==== Word lists: " + path.Base(name) + " ====\n\n" + string(notice) + "\n")
		return err
	})
	if err != nil {
		panic(err) // the files are embedded, and the tests read them all
	}
	return text.String()
}
