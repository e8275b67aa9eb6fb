package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longWord is the length from which inflected forms are left out. A shorter word that looks like
// one, such as Garten beside Gart, is too often a word of its own.
const longWord = 9

// paradigms say that a stem takes some endings if the list has it with the witness, and in the same case.
var paradigms = []struct {
	noun             bool
	witness, endings string
}{
	{true, "", "s es e n en ns nen"},
	{false, "em", "e em en er es ere erem eren erer eres ste stem sten ster stes este estem esten ester estes"},
	{false, "en", "e st est t et te ten test tet ete eten etest etet end"},
}

// germanEntries reads Tanglet's copy of the list. Each line of that is a word in capitals, and then
// its spellings unless the only one is the same in lower case.
func germanEntries(file []byte) (entries []string, err error) {
	zip, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(zip)
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		capitals, spellings, _ := strings.Cut(strings.TrimSpace(line), " ")
		if spellings == "" {
			spellings = strings.ToLower(capitals)
		}
		for word := range strings.FieldsSeq(spellings) {
			listed[word] = true
		}
	}
	for word := range listed {
		if utf8.RuneCountInString(word) < longWord || !isInflected(word, listed) {
			entries = append(entries, word)
		}
	}
	return entries, nil
}

func isInflected(word string, listed map[string]bool) bool {
	first, _ := utf8.DecodeRuneInString(word)
	for _, paradigm := range paradigms {
		for ending := range strings.FieldsSeq(paradigm.endings) {
			if stem, ends := strings.CutSuffix(word, ending); ends && paradigm.noun == unicode.IsUpper(first) && listed[stem+paradigm.witness] {
				return true
			}
		}
	}
	return false
}
