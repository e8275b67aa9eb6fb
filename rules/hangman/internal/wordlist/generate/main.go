// Generate writes hangman's word lists into the current directory. Its argument is a directory
// into which Debian's wamerican, hunspell-ru and hunspell-sr have been unpacked.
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
}

var marks = regexp.MustCompile(`\pM`)

var sources = []source{
	{
		from: "usr/share/dict/american-english", to: "en.gz",
		fold: func(word string) string { return marks.ReplaceAllString(norm.NFD.String(word), "") },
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
	for line := range strings.Lines(string(text)) {
		// In a Hunspell file a slash starts the flags for inflections, which are not expanded.
		headword, _, _ := strings.Cut(strings.TrimSpace(line), "/")
		if word := s.fold(headword); s.keep.MatchString(word) {
			words = append(words, word)
		}
	}
	packed, err := wordlist.Pack(words)
	if err != nil {
		return fmt.Errorf("%s: %w", s.to, err)
	}
	return os.WriteFile(s.to, packed, 0o600)
}
