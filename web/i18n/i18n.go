// Package i18n holds everything that Parlour says.
//
// A language is one file, languages/CODE.toml, where CODE is its BCP 47 tag:
//
//	name = "Deutsch"
//
//	[hangman]
//	title = "Galgenmännchen"
//	lives-left = { one = "noch {n} Leben", other = "noch {n} Leben" }
//
// A message's id is its table's name and its key, such as "hangman.title". The argument n picks among
// the language's plural forms, which are named as in CLDR. No language stands in for a message that
// another lacks, so nothing can hide a gap: the tests name it.
//
// Above its first table, a file may list in "also-for" the tags of other languages whose readers should
// get it. One that is "derived-from" another takes that one's messages, with each of "letters-from"
// replaced by its place in "letters-to".
package i18n

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/parlour/parlour/rules"
)

// Missing opens the text that stands in for an unknown message or argument. Tests look for it.
const Missing = "⟦"

// Lang is a language that Parlour speaks. It is safe for concurrent use.
type Lang struct {
	// Code is its BCP 47 tag.
	Code string
	// Name is what its speakers call it.
	Name string

	// plurals has no script, since the plural tables are by language alone.
	plurals language.Tag

	files fs.FS
	read  sync.Once
	byID  messages
}

// Languages returns every language, English first.
func Languages() []*Lang { return slices.Clone(embedded().languages) }

// Match returns the best language for the first preference that can be met, or English.
// A preference is a tag or an Accept-Language header.
func Match(preferences ...string) *Lang {
	c := embedded()
	_, index := language.MatchStrings(c.matcher, preferences...)
	return c.matches[index]
}

func (l *Lang) messages() messages {
	l.read.Do(func() { l.byID = must(readMessages(l.files, l.Code)) })
	return l.byID
}

// Has reports whether there is a message with this id.
func (l *Lang) Has(id string) bool {
	_, found := l.messages()[id]
	return found
}

// usualValues is room, in bytes, for the arguments of most messages.
const usualValues = 16

// T returns a message as plain text. The arguments alternate names and values, as in log/slog,
// and replace the names in braces. A value is never read as part of the message.
func (l *Lang) T(id string, args ...any) string {
	m, found := l.messages()[id]
	if !found {
		return Missing + id + "⟧"
	}
	text := m.text
	if m.forms != nil {
		n, counted := argument(args, "n").(int)
		if !counted {
			return Missing + id + ": n⟧"
		}
		text = m.forms[l.pluralForm(n)]
	}
	if !strings.Contains(text, "{") {
		return text
	}
	var out strings.Builder
	out.Grow(len(text) + usualValues)
	for {
		before, rest, found := strings.Cut(text, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var name string
		name, text, _ = strings.Cut(rest, "}")
		switch value := argument(args, name).(type) {
		case nil:
			out.WriteString(Missing + id + ": " + name + "⟧")
		case string:
			out.WriteString(value)
		case int:
			out.WriteString(strconv.Itoa(value))
		default:
			text := fmt.Sprint(value) // Fprint would move out to the heap, for every message
			out.WriteString(text)
		}
	}
}

// Refusal explains a refusal. A game's own wording comes before the common one; game may be empty.
func (l *Lang) Refusal(game string, refusal *rules.Refusal) string {
	id := "refusal." + refusal.Code
	if own := game + "." + id; l.Has(own) {
		id = own
	}
	return l.T(id, refusal.Args...)
}

func argument(args []any, name string) any {
	for i := 0; i+1 < len(args); i += 2 {
		if args[i] == name {
			return args[i+1]
		}
	}
	return nil
}

var formNames = [...]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

func (l *Lang) pluralForm(n int) string {
	return formNames[plural.Cardinal.MatchPlural(l.plurals, max(n, -n), 0, 0, 0, 0)]
}
