package hangman

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Each line of a file is a category, a colon and some of its words, all in lower case.
//
//go:embed words/*.txt
var wordFiles embed.FS

// vocabulary is the everyday words that a bot knows in one alphabet.
type vocabulary struct {
	words []entry
	uses  map[string]int     // how often each key occurs in the words
	keys  map[entry][]string // the different keys of each word
}

type entry struct{ text, category string }

var vocabularies = sync.OnceValue(func() map[string]vocabulary {
	all := map[string]vocabulary{}
	for name, a := range alphabets {
		known, err := a.loadVocabulary()
		if err != nil {
			panic(err) // the files are embedded, and the tests read them all
		}
		all[name] = known
	}
	return all
})

func (a *alphabet) loadVocabulary() (vocabulary, error) {
	language, _, _ := strings.Cut(a.name, "-")
	file, err := wordFiles.ReadFile("words/" + language + ".txt")
	if err != nil {
		return vocabulary{}, err
	}
	known := vocabulary{uses: map[string]int{}, keys: map[entry][]string{}}
	for line := range strings.Lines(string(file)) {
		heading, words, _ := strings.Cut(line, ":")
		category := []rune(a.transliterate(heading).String())
		category[0] = unicode.ToUpper(category[0])
		for listed := range strings.FieldsSeq(words) {
			text := a.write(a.transliterate(listed))
			word, err := a.read(text)
			if err != nil {
				return vocabulary{}, err
			}
			added := entry{text, string(category)}
			known.words = append(known.words, added)
			for _, c := range word {
				known.uses[c.key]++
				if !slices.Contains(known.keys[added], c.key) {
					known.keys[added] = append(known.keys[added], c.key)
				}
			}
		}
	}
	return known, nil
}

// transliterate puts lower-case text from the script of the word lists into the alphabet's own.
func (a *alphabet) transliterate(listed string) (p phrase) {
	for text := range strings.SplitSeq(listed, "") {
		c := character{text: text}
		if i := slices.Index(a.listKeys, text); i >= 0 {
			c = character{text: a.keys[i], key: a.keys[i]}
		}
		p = append(p, c)
	}
	return p
}
