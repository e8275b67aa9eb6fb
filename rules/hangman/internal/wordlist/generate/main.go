// Generate writes hangman's word lists into the current directory. Its argument is a directory
// into which the Debian packages that README.md names have been unpacked.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules/hangman/internal/wordlist"
)

type source struct {
	from, to string
	// fold spells a word with the letters on the keys.
	fold func(string) string
	// keep leaves out names and abbreviations, which have capitals, and single letters.
	keep *regexp.Regexp
	// short is the single letters that are words.
	short string
	// entries, if not nil, reads a file that has other than a word on each line.
	entries func(file []byte) ([]string, error)
}

var (
	marks = regexp.MustCompile(`\pM`)
	// annotations follow a headword in a Hunspell file: the flags for inflections, which are not expanded, and tags.
	annotations   = regexp.MustCompile(`(/| [a-z]{2}:).*`)
	frenchLetters = strings.NewReplacer("œ", "oe", "æ", "ae", "’", "'")
	germanLetters = unaccentedBut("äöü")
)

func unaccented(word string) string { return marks.ReplaceAllString(norm.NFD.String(word), "") }

// unaccentedBut keeps the accents of some letters.
func unaccentedBut(letters string) func(string) string {
	others := regexp.MustCompile("[^" + letters + "]+")
	return func(word string) string { return others.ReplaceAllStringFunc(norm.NFC.String(word), unaccented) }
}

var sources = []source{
	{
		from: "usr/share/tanglet/gamedata/de/words", to: "de.gz", entries: germanEntries,
		fold: func(word string) string { return germanLetters(strings.ToLower(word)) },
		keep: regexp.MustCompile(`^[a-zäöüß]{2,}$`),
	},
	{
		from: "usr/share/dict/spanish", to: "es.gz",
		fold: unaccentedBut("ñ"),
		keep: regexp.MustCompile(`^[a-zñ]{2,}$`), short: "aeouy",
	},
	{
		from: "usr/share/hunspell/fr.dic", to: "fr.gz",
		fold: func(word string) string { return unaccented(frenchLetters.Replace(word)) },
		keep: regexp.MustCompile(`^[a-z][a-z']*[a-z]$`), short: "ay",
	},
	{
		from: "usr/share/dict/american-english", to: "en.gz",
		fold: unaccented,
		keep: regexp.MustCompile(`^[a-z][a-z']+$`), short: "ai",
	},
	{
		from: "usr/share/hunspell/ru_RU.dic", to: "ru.gz",
		fold: strings.NewReplacer("ё", "е").Replace,
		keep: regexp.MustCompile(`^[а-я]{2,}$`), short: "авикосуя",
	},
	{
		from: "usr/share/hunspell/sr_RS.dic", to: "sr.gz",
		fold: norm.NFC.String,
		keep: regexp.MustCompile(`^[а-ик-шђјљњћџ]{2,}$`), short: "аикосу",
	},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DIRECTORY")
	}
	for _, s := range sources {
		if err := s.convert(os.Args[1]); err != nil {
			log.Fatal(err)
		}
	}
}

func (s source) convert(root string) error {
	text, err := os.ReadFile(filepath.Join(root, s.from))
	if err != nil {
		return err
	}
	words := strings.Split(s.short, "")
	entries := strings.Split(string(text), "\n")
	if s.entries != nil {
		if entries, err = s.entries(text); err != nil {
			return fmt.Errorf("%s: %w", s.from, err)
		}
	}
	for _, entry := range entries {
		if word := s.fold(annotations.ReplaceAllString(strings.TrimSpace(entry), "")); s.keep.MatchString(word) {
			words = append(words, word)
		}
	}
	packed, err := wordlist.Pack(words)
	if err != nil {
		return fmt.Errorf("%s: %w", s.to, err)
	}
	return os.WriteFile(s.to, packed, 0o600)
}
