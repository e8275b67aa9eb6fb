package hangman

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/internal/wordlist"
)

// The values of [Form.Accents].
const (
	anyAccents    = "any"
	stressAccents = "stress"
	noAccents     = "none"
)

type alphabet struct {
	name    string
	script  *unicode.RangeTable
	keys    []string
	also    map[string]string // a second letter, by key
	accents string

	list *wordlist.List
	// listKeys spells each key as the word lists do, where they use another script.
	listKeys []string
}

var alphabets = map[string]*alphabet{
	"en": {
		name: "en", script: unicode.Latin, accents: anyAccents, list: wordlist.English,
		keys: strings.Split("abcdefghijklmnopqrstuvwxyz", ""),
	},
	"ru": {
		name: "ru", script: unicode.Cyrillic, accents: stressAccents, list: wordlist.Russian,
		keys: strings.Split("абвгдежзийклмнопрстуфхцчшщъыьэюя", ""),
		also: map[string]string{"е": "ё"},
	},
	"sr-Cyrl": {
		name: "sr-Cyrl", script: unicode.Cyrillic, accents: noAccents, list: wordlist.Serbian,
		keys: strings.Split("абвгдђежзијклљмнњопрстћуфхцчџш", ""),
	},
	"sr-Latn": {
		name: "sr-Latn", script: unicode.Latin, accents: noAccents, list: wordlist.Serbian,
		keys:     strings.Fields("a b c č ć d dž đ e f g h i j k l lj m n nj o p r s š t u v z ž"),
		listKeys: strings.Fields("а б ц ч ћ д џ ђ е ф г х и ј к л љ м н њ о п р с ш т у в з ж"),
	},
}

// ligatures spells out the digraphs that Unicode also has as single characters.
var ligatures = map[string]string{
	"ǉ": "lj", "ǈ": "Lj", "Ǉ": "LJ",
	"ǌ": "nj", "ǋ": "Nj", "Ǌ": "NJ",
	"ǆ": "dž", "ǅ": "Dž", "Ǆ": "DŽ",
}

var dropStress = strings.NewReplacer("\u0300", "", "\u0301", "")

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
	if a.accents == anyAccents {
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
