package hangman

import (
	"embed"
	"slices"
	"strings"
	"unicode"
)

// Each line of a file is a category, a colon and some of its words.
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

func (a *alphabet) loadVocabulary(list string) (vocabulary, error) {
	file, err := wordFiles.ReadFile("words/" + list + ".txt")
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
