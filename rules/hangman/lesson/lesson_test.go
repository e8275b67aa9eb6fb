package lesson_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/rules/hangman/lesson"
)

// summary gives each word's move without its verb, or else its line and fault.
func summary(file, alphabet string) string {
	words, err := lesson.Read([]byte(file), rules.Options{"alphabet": alphabet})
	if err != nil {
		return rules.CodeOf(err)
	}
	var parts []string
	for _, word := range words {
		if word.Fault != nil {
			parts = append(parts, fmt.Sprint(word.Line, " ", rules.CodeOf(word.Fault)))
		} else {
			parts = append(parts, strings.TrimPrefix(word.Move, "set "))
		}
	}
	return strings.Join(parts, " | ")
}

func TestAListReadsTheSameHoweverItIsWritten(t *testing.T) {
	const want = "cat // small, furry | ice cream | owl // a bird"
	for _, file := range []string{
		"cat,\"small, furry\"\nice cream,\nowl,a bird",
		"cat, small, furry\n\n  ice   cream \nowl, a bird\n",
		"\ufeffWord;Hint\r\ncat;small, furry\r\nice cream;\r\n;\r\nowl;a bird\r\n",
		"sep=|\rcat|small, furry\rice cream\rowl|a bird\r\x1a",
		"No.\tClue\tWord\tLevel\n1\t\"small,\nfurry\"\tcat\tA1\n2\t\tice cream\n3\ta bird\towl\tA2",
		"1,cat,\"small, furry\"\n2,ice cream,\n3,owl,a bird",
		"1. cat - small, furry\n2) ice cream\n• owl: a bird",
		"cat // small, furry\nice cream\nowl — a bird",
	} {
		if got := summary(file, "en"); got != want {
			t.Errorf("%q gives %q", file, got)
		}
	}
}

func TestWhatCannotBeUsedIsNamedAndTheRestKept(t *testing.T) {
	for file, want := range map[string]string{
		"cat\nкот\n123\nCat\n\nstraße\nowl":          "cat | 2 cyrillic-letter | 3 no-letters | 4 list-repeat | 6 foreign-letter | owl",
		"Week 3\n\nword,hint\ncat,a pet\n,a bird":    "1 list-heading | cat // a pet | 5 no-letters",
		"Words\ncat\nword":                           "1 list-heading | cat | word",
		"```csv\n# Pets: week 3\ncat":                "1 list-heading | 2 list-heading | cat",
		"cat, dog, owl":                              "cat | dog | owl",
		"\"cat\ndog\nowl":                            "\"cat | dog | owl",
		"caf\ufffd\nowl":                             "1 list-garbled | owl",
		strings.Repeat("a", 81) + "\nowl":            "1 text-too-long | owl",
		"cat," + strings.Repeat("a", 121) + "\nowl":  "1 hint-too-long | owl",
		"PK\x03\x04sheet":                            "list-not-text",
		strings.Repeat("cat\n", 2001):                "list-too-long",
		strings.Repeat("cat,", 2001):                 "list-too-long",
		strings.Repeat("a", lesson.MaxSize+1):        "body-too-large",
		strings.Repeat("\n", lesson.MaxSize-1) + "a": "a",
	} {
		if got := summary(file, "en"); got != want {
			t.Errorf("%.60q gives %q, want %q", file, got, want)
		}
	}
}

func TestCommonEncodingsAreRead(t *testing.T) {
	const russian, serbian = "Слово;Подсказка\nёжик;колючий зверь\nсобака;друг человека", "Reč;Pomoć\nkuća;tu se živi\nđak;uči u školi"
	for _, c := range []struct {
		encoding             encoding.Encoding
		file, alphabet, want string
	}{
		{charmap.Windows1251, russian, "ru", "ёжик // колючий зверь | собака // друг человека"},
		{charmap.CodePage866, russian, "ru", "ёжик // колючий зверь | собака // друг человека"},
		{charmap.Windows1250, serbian, "sr-Latn", "kuća // tu se živi | đak // uči u školi"},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), serbian, "sr-Latn", "kuća // tu se živi | đak // uči u školi"},
		{charmap.Windows1252, "Wort;Hinweis\nStraße;dort fahren Autos\nKäse;aus Milch", "de", "Straße // dort fahren Autos | Käse // aus Milch"},
		{charmap.Windows1252, "Palabra;Pista\naño;doce meses\nárbol;tiene hojas", "es", "año // doce meses | árbol // tiene hojas"},
		{charmap.Windows1252, "Mot;Indice\ncœur;il bat\nélève;à l’école", "fr", "coeur // il bat | élève // à l’école"},
		{charmap.Windows1252, "cœur\ncrêpe\nchat", "fr", "coeur | crêpe | chat"},
		{charmap.Windows1252, "niño;¿quién?\npingüino;ave", "es", "niño // ¿quién? | pingüino // ave"},
		{charmap.Windows1252, "café\nnaïve", "en", "café | naïve"},
	} {
		file, err := c.encoding.NewEncoder().String(c.file)
		if got := summary(file, c.alphabet); err != nil || got != c.want {
			t.Errorf("%v gives %q and %v", c.encoding, got, err)
		}
	}
}

func FuzzEveryKeptWordCanBePlayed(f *testing.F) {
	f.Add([]byte("word,hint\n\"a\"\"b\",c // d\n1. e - f"))
	match, _, err := hangman.Game.Start(nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		words, _ := lesson.Read(file, nil)
		for _, word := range words {
			if _, _, err := match.Play(0, word.Move); (err == nil) != (word.Fault == nil) {
				t.Errorf("%+v plays with %v", word, err)
			}
		}
	})
}
