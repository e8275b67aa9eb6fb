package hangman

import (
	"embed"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/parlour/parlour/rules/hangman/internal/wordlist"
)

// alphabets/README.md describes the files.
//
//go:embed alphabets/*.json
var alphabetFiles embed.FS

const defaultAlphabet = "en"

// alphabetNames has the default first.
func alphabetNames() []string {
	names := []string{defaultAlphabet}
	for _, file := range must(fs.Glob(alphabetFiles, "alphabets/*.json")) {
		if name := strings.TrimSuffix(path.Base(file), ".json"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// alphabets are read on first use, and their words on theirs.
var alphabets = sync.OnceValue(func() map[string]*alphabet {
	all := map[string]*alphabet{}
	for _, name := range alphabetNames() {
		all[name] = must(readAlphabet(name))
	}
	return all
})

func readAlphabet(name string) (*alphabet, error) {
	text, err := alphabetFiles.ReadFile("alphabets/" + name + ".json")
	if err != nil {
		return nil, err
	}
	var file struct {
		Keys     string            `json:"keys"`
		Script   string            `json:"script"`
		Accents  string            `json:"accents"`
		Also     map[string]string `json:"also"`
		Expands  string            `json:"expands"`
		List     string            `json:"list"`
		ListKeys string            `json:"listKeys"`
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	a := &alphabet{
		name: name, script: unicode.Scripts[file.Script], keys: strings.Fields(file.Keys), accents: file.Accents,
		also: file.Also, expands: strings.Fields(file.Expands), list: wordlist.Named(file.List), listKeys: strings.Fields(file.ListKeys),
	}
	if len(a.expands) > 0 {
		a.expander = strings.NewReplacer(a.expands...)
	}
	a.vocabulary = sync.OnceValue(func() vocabulary { return must(a.loadVocabulary(file.List)) })
	return a, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // the files are embedded, and the tests read them all
	}
	return value
}
