package hangman

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/internal/wordlist"
)

// Two values of [Form.Accents].
const (
	anyAccents    = "any"
	stressAccents = "stress"
)

type alphabet struct {
	name     string
	script   *unicode.RangeTable
	keys     []string
	also     map[string]string // a second letter, by key
	expands  []string          // characters, each before the letters that it is written out as
	expander *strings.Replacer // of those, or nil
	accents  string

	list *wordlist.List
	// listKeys spells each key as the word lists do, where they use another script.
	listKeys   []string
	vocabulary func() vocabulary
}

// ligatures spells out the digraphs that Unicode also has as single characters.
var ligatures = map[string]string{
	"ǉ": "lj", "ǈ": "Lj", "Ǉ": "LJ",
	"ǌ": "nj", "ǋ": "Nj", "Ǌ": "NJ",
	"ǆ": "dž", "ǅ": "Dž", "Ǆ": "DŽ",
}

var dropStress = strings.NewReplacer("\u0300", "", "\u0301", "")

// expand writes out the characters that stand for several letters.
func (a *alphabet) expand(text string) string {
	if a.expander == nil {
		return text
	}
	return a.expander.Replace(norm.NFC.String(text))
}

// letter reads one composed letter with its accents.
func (a *alphabet) letter(written string) (character, error) {
	decomposed := norm.NFD.String(written)
	base := unicode.ToLower([]rune(decomposed)[0])
	text := written
	switch {
	case ligatures[written] != "":
		text = ligatures[written]
	case a.accents == stressAccents && strings.ContainsRune("аеиоуыэюя", base):
		// Only a vowel takes a stress. On г or к the same mark makes a Macedonian letter.
		text = norm.NFC.String(dropStress.Replace(decomposed))
	}
	lower := strings.ToLower(text)
	if a.accents == anyAccents && !slices.Contains(a.keys, lower) {
		lower = string(base)
	}
	for _, key := range a.keys {
		if lower == key || lower == a.also[key] {
			return character{text: text, key: key}, nil
		}
	}
	return character{}, a.refuseLetter(written, base)
}

// refuseLetter names the script where it can, since a Latin o looks just like a Cyrillic one.
func (a *alphabet) refuseLetter(letter string, base rune) error {
	switch {
	case a.script != unicode.Latin && unicode.Is(unicode.Latin, base):
		return rules.Refuse("latin-letter", "letter", letter)
	case a.script != unicode.Cyrillic && unicode.Is(unicode.Cyrillic, base):
		return rules.Refuse("cyrillic-letter", "letter", letter)
	default:
		return rules.Refuse("foreign-letter", "letter", letter)
	}
}

// pairs reports whether two characters side by side read as one letter.
func (a *alphabet) pairs(first, second character) bool {
	return first.isLetter() && second.isLetter() && slices.Contains(a.keys, first.key+second.key)
}
