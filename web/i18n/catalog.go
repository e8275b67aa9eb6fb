package i18n

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

//go:embed languages/*.toml
var files embed.FS

// source is the code of the language that the others translate, and that serves where none matches.
const source = "en"

// catalog is a folder of languages, with the source first.
type catalog struct {
	languages []*Lang
	matcher   language.Matcher
	// matches has a language for each of the matcher's tags.
	matches []*Lang
}

// embedded is opened on first use, and each language's messages on theirs.
var embedded = sync.OnceValue(func() *catalog { return must(openCatalog(files)) })

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // the files are embedded, and the tests read them all
	}
	return value
}

// heading is what a language's file has above its first table.
type heading struct {
	Name        string   `toml:"name"`
	AlsoFor     []string `toml:"also-for"`
	DerivedFrom string   `toml:"derived-from"`
	LettersFrom string   `toml:"letters-from"`
	LettersTo   string   `toml:"letters-to"`
}

func openCatalog(fsys fs.FS) (*catalog, error) {
	names, err := fs.Glob(fsys, "languages/*.toml")
	if err != nil {
		return nil, err
	}
	if i := slices.Index(names, fileOf(source)); i > 0 {
		names = slices.Concat(names[i:i+1], names[:i], names[i+1:])
	}
	c := new(catalog)
	var tags []language.Tag
	for _, name := range names {
		code := strings.TrimSuffix(path.Base(name), ".toml")
		h, _, err := readFile(fsys, code)
		if err != nil {
			return nil, err
		}
		lang := &Lang{Code: code, Name: h.Name, files: fsys}
		for _, served := range append([]string{code}, h.AlsoFor...) {
			tag, err := language.Parse(served)
			if err != nil {
				return nil, fmt.Errorf("%s: %q: %w", name, served, err)
			}
			tags, c.matches = append(tags, tag), append(c.matches, lang)
		}
		base, _ := language.Make(code).Base()
		lang.plurals = language.Make(base.String())
		c.languages = append(c.languages, lang)
	}
	c.matcher = language.NewMatcher(tags)
	return c, nil
}

func fileOf(code string) string { return "languages/" + code + ".toml" }

// readFile parses a language's heading, and returns the rest of its file unparsed.
func readFile(fsys fs.FS, code string) (h heading, tables []byte, err error) {
	text, err := fs.ReadFile(fsys, fileOf(code))
	if err != nil {
		return h, nil, err
	}
	top, _, _ := bytes.Cut(text, []byte("\n["))
	if err := toml.NewDecoder(bytes.NewReader(top)).DisallowUnknownFields().Decode(&h); err != nil {
		return h, nil, fmt.Errorf("%s: %w", fileOf(code), err)
	}
	return h, text[len(top):], nil
}

// message has either a text, or one for each plural form.
type message struct {
	text  string
	forms map[string]string
}

// messages holds a language's messages by id.
type messages map[string]message

func readMessages(fsys fs.FS, code string) (messages, error) {
	h, tables, err := readFile(fsys, code)
	if err != nil {
		return nil, err
	}
	all := messages{}
	if h.DerivedFrom != "" {
		if all, err = readMessages(fsys, h.DerivedFrom); err != nil {
			return nil, err
		}
		from, to := strings.Fields(h.LettersFrom), strings.Fields(h.LettersTo)
		if len(from) != len(to) {
			return nil, fmt.Errorf("%s: letters-from has %d letters, and letters-to %d", fileOf(code), len(from), len(to))
		}
		all.transliterate(from, to)
	}
	var groups map[string]any
	if err := toml.Unmarshal(tables, &groups); err != nil {
		return nil, fmt.Errorf("%s: %w", fileOf(code), err)
	}
	for name, group := range groups {
		all.add(name, group)
	}
	return all, nil
}

// add takes a text, its plural forms, or a group of further messages.
func (all messages) add(id string, value any) {
	table, isTable := value.(map[string]any)
	switch {
	case !isTable:
		all[id] = message{text: fmt.Sprint(value)}
	case isPlural(table):
		forms := map[string]string{}
		for form, text := range table {
			forms[form] = fmt.Sprint(text)
		}
		all[id] = message{forms: forms}
	default:
		for name, inner := range table {
			all.add(id+"."+name, inner)
		}
	}
}

func isPlural(table map[string]any) bool {
	for name := range table {
		if !slices.Contains(formNames[:], name) {
			return false
		}
	}
	return true
}

// transliterate takes the letters in lower case, and derives the capitals.
func (all messages) transliterate(from, to []string) {
	var pairs []string
	for i, letter := range from {
		runes := []rune(to[i])
		pairs = append(pairs, letter, to[i], strings.ToUpper(letter), strings.ToUpper(string(runes[0]))+string(runes[1:]))
	}
	replacer := strings.NewReplacer(pairs...)
	for id, m := range all {
		for form, text := range m.forms {
			m.forms[form] = replacer.Replace(text)
		}
		all[id] = message{replacer.Replace(m.text), m.forms}
	}
}
