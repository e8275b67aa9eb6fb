// Package wordlist holds the words that hangman accepts under words=dictionary, and that its bots
// guess from. README.md credits their authors and says how they are made.
//
// Every stored match must replay for ever, and its secret is looked up again each time. A word may
// be added freely, but removing one needs a new revision of the rules.
package wordlist

import (
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/parlour/parlour/rules/hangman/internal/lexicon"
)

//go:embed *.gz
var files embed.FS

// lists holds a *List by name.
var lists sync.Map

// Named returns the list in the file NAME.gz. Its words are in lower case, and spelt with an alphabet's keys.
func Named(name string) *List {
	list, _ := lists.LoadOrStore(name, open(name+".gz"))
	return list.(*List)
}

// List is a set of words, unpacked on first use. It is safe for concurrent use.
type List struct {
	sorted  func() []string
	lexicon func() *lexicon.Lexicon
}

// Lexicon returns a model of the list, which is built on first use.
func (l *List) Lexicon() *lexicon.Lexicon { return l.lexicon() }

// Has reports whether word is in the list.
func (l *List) Has(word string) bool {
	_, found := slices.BinarySearch(l.sorted(), word)
	return found
}

// Words returns the words in order.
func (l *List) Words() []string { return slices.Clone(l.sorted()) }

func open(name string) *List {
	sorted := sync.OnceValue(func() []string {
		packed, readErr := files.ReadFile(name)
		words, err := unpack(packed)
		if err := errors.Join(readErr, err); err != nil {
			panic(err) // the files are embedded, and the tests read them all
		}
		return words
	})
	return &List{sorted, sync.OnceValue(func() *lexicon.Lexicon { return lexicon.New(sorted()) })}
}

// Pack sorts words into a list's file. Under the gzip, each word is one byte that counts the bytes
// it shares with the word before, then the rest of it, then a line end.
func Pack(words []string) ([]byte, error) {
	var coded []byte
	previous := ""
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		shared := 0
		for shared < min(len(previous), len(word), 255) && previous[shared] == word[shared] {
			shared++
		}
		coded = append(coded, byte(shared))
		coded = append(coded, word[shared:]+"\n"...)
		previous = word
	}
	var packed bytes.Buffer
	zip, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = zip.Write(coded)
	err = errors.Join(err, zip.Close())
	return packed.Bytes(), err
}

func unpack(packed []byte) (words []string, err error) {
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	coded, err := io.ReadAll(zip)
	if err != nil {
		return nil, err
	}
	word := ""
	for len(coded) > 0 {
		rest, later, _ := bytes.Cut(coded[1:], []byte("\n"))
		word = word[:coded[0]] + string(rest)
		words, coded = append(words, word), later
	}
	return words, nil
}
