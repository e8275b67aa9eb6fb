package i18n

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var placeholder = regexp.MustCompile(`\{[a-z]+\}`)

func (m message) placeholders() []string {
	found := placeholder.FindAllString(m.text+strings.Join(slices.Collect(maps.Values(m.forms)), ""), -1)
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// gaps says what each language lacks, or has to spare, beside the source.
func gaps(c *catalog) (found []string) {
	english := c.languages[0].messages()
	for _, lang := range c.languages {
		say := func(format string, args ...any) {
			found = append(found, fileOf(lang.Code)+": "+fmt.Sprintf(format, args...))
		}
		if lang.Name == "" {
			say("the name is missing")
		}
		for id, want := range english {
			m, has := lang.messages()[id]
			if !has || m.text == "" && m.forms == nil {
				say("%s is missing", id)
				continue
			}
			if !slices.Equal(m.placeholders(), want.placeholders()) {
				say("%s takes %v, but in English %v", id, m.placeholders(), want.placeholders())
			}
			for n := range 120 {
				if form := lang.pluralForm(n); m.forms != nil && m.forms[form] == "" {
					say("%s lacks the form %q, as for n = %d", id, form, n)
					break
				}
			}
		}
		for id := range lang.messages() {
			if _, has := english[id]; !has {
				say("%s is no message in English", id)
			}
		}
	}
	return slices.Sorted(slices.Values(found))
}

func TestEveryLanguageIsComplete(t *testing.T) {
	for _, gap := range gaps(embedded()) {
		t.Error(gap)
	}
}

func TestALanguageIsOneFileWhoseGapsAreNamed(t *testing.T) {
	c, err := openCatalog(fstest.MapFS{
		"languages/en.toml": {Data: []byte(`name = "English"
[a]
hello = "Hello, {name}"
bye = "Bye"
lives = { one = "{n} life", other = "{n} lives" }`)},
		"languages/cs.toml": {Data: []byte(`name = "Čeština"
[a]
hello = "Ahoj, {jmeno}"
by = "Čau"
lives = { one = "{n} život", other = "{n} životů" }`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"languages/cs.toml: a.by is no message in English",
		"languages/cs.toml: a.bye is missing",
		"languages/cs.toml: a.hello takes [{jmeno}], but in English [{name}]",
		`languages/cs.toml: a.lives lacks the form "few", as for n = 2`,
	}
	if got := gaps(c); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if czech := c.languages[1]; czech.Name != "Čeština" || czech.T("a.lives", "n", 5) != "5 životů" {
		t.Errorf("%s says %s", czech.Name, czech.T("a.lives", "n", 5))
	}
}

// A name holds 24 characters.
func TestMadeUpNamesAreManyAndShort(t *testing.T) {
	for _, lang := range Languages() {
		first, second := strings.Fields(lang.T("page.name-adjectives")), strings.Fields(lang.T("page.name-animals"))
		byLength := func(a, b string) int { return len([]rune(a)) - len([]rune(b)) }
		longest := slices.MaxFunc(first, byLength) + " " + slices.MaxFunc(second, byLength)
		if len(first)*len(second) < 100 || len([]rune(longest)) > 24 {
			t.Errorf("%s has %d names, up to %q", lang.Code, len(first)*len(second), longest)
		}
	}
}
