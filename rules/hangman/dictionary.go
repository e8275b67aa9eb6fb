package hangman

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
)

// checkListed refuses a secret with a word that the list lacks. The messages give the word's
// number n and not the word, since others may be looking at the setter's screen.
func (a *alphabet) checkListed(secret phrase) error {
	for before, word := range secret.words() {
		if a.isListed(word) {
			continue
		}
		for i := range word {
			if split := word.splitAt(i); split != nil && a.isListed(split) {
				return rules.Refuse("needs-bar", "word", a.write(split), "n", before+1)
			}
		}
		return rules.Refuse("not-listed", "word", a.write(word), "n", before+1)
	}
	return nil
}

func (a *alphabet) isListed(word phrase) bool { return a.list.Has(a.listSpelling(word)) }

// listSpelling writes a word as the word list would.
func (a *alphabet) listSpelling(word phrase) string {
	var spelling strings.Builder
	for _, c := range word {
		if c.isLetter() {
			spelling.WriteString(a.listKey(c.key))
		} else {
			spelling.WriteByte('\'')
		}
	}
	return spelling.String()
}

func (a *alphabet) listKey(key string) string {
	if i := slices.Index(a.keys, key); i >= 0 && len(a.listKeys) > 0 {
		return a.listKeys[i]
	}
	return key
}

// words returns the runs of letters, as slices of p. An apostrophe between two letters is part of
// its word.
func (p phrase) words() (words []phrase) {
	from := 0
	for i := range len(p) + 1 {
		if i < len(p) && p[i].isLetter() {
			continue
		}
		if from < i && i+1 < len(p) && p[i+1].isLetter() && strings.Contains(apostrophes, p[i].text) {
			continue
		}
		if from < i {
			words = append(words, p[from:i])
		}
		from = i + 1
	}
	return words
}

// splitAt returns p with the digraph at i as two letters, or nil if there is no digraph there.
func (p phrase) splitAt(i int) phrase {
	key, text := strings.Split(p[i].key, ""), strings.Split(p[i].text, "")
	if len(key) != 2 {
		return nil
	}
	return slices.Concat(p[:i], phrase{{text[0], key[0]}, {text[1], key[1]}}, p[i+1:])
}
