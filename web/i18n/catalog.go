package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed messages/*.toml
var files embed.FS

// forms is one message in one language, by plural form. A message without plurals has the form "".
type forms map[string]string

// messages holds forms by language code and message id.
type messages map[string]map[string]forms

// catalog is read on first use, which keeps it out of the time to start listening.
var catalog = sync.OnceValue(func() messages {
	all, err := load(files)
	if err != nil {
		panic(err) // the files are embedded, and the tests read them all
	}
	return all
})

func load(fsys fs.FS) (messages, error) {
	all := messages{}
	for _, lang := range languages {
		all[lang.Code] = map[string]forms{}
	}
	names, err := fs.Glob(fsys, "messages/*.toml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		var table map[string]any
		if err := toml.Unmarshal(text, &table); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if err := all.add(strings.TrimSuffix(path.Base(name), ".toml"), table); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, nil
}

// add takes a table that is a message, or a group of further tables.
func (all messages) add(id string, table map[string]any) error {
	if !isMessage(table) {
		for name, value := range table {
			inner, ok := value.(map[string]any)
			if !ok {
				return fmt.Errorf("%s lacks one of en, ru and sr", id)
			}
			if err := all.add(id+"."+name, inner); err != nil {
				return err
			}
		}
		return nil
	}
	all["en"][id], all["ru"][id], all["sr-Cyrl"][id] = formsOf(table["en"]), formsOf(table["ru"]), formsOf(table["sr"])
	latin := formsOf(table["sr-Latn"])
	if len(latin) == 0 {
		for form, text := range all["sr-Cyrl"][id] {
			latin[form] = serbianLatin.Replace(text)
		}
	}
	all["sr-Latn"][id] = latin
	return nil
}

func isMessage(table map[string]any) bool {
	return table["en"] != nil && table["ru"] != nil && table["sr"] != nil
}

func formsOf(value any) forms {
	found := forms{}
	switch value := value.(type) {
	case string:
		found[""] = value
	case map[string]any:
		for form, text := range value {
			found[form], _ = text.(string)
		}
	}
	return found
}

var serbianLatin = func() *strings.Replacer {
	cyrillic := strings.Fields("а б в г д ђ е ж з и ј к л љ м н њ о п р с т ћ у ф х ц ч џ ш")
	latin := strings.Fields("a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š")
	var pairs []string
	for i, letter := range cyrillic {
		runes := []rune(latin[i])
		capital := strings.ToUpper(string(runes[0])) + string(runes[1:])
		pairs = append(pairs, letter, latin[i], strings.ToUpper(letter), capital)
	}
	return strings.NewReplacer(pairs...)
}()
