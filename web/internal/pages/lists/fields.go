package lists

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/ui/forms"
)

// separators are offered by name. Any other is typed.
var separators = []struct{ name, text string }{
	{"none", ""}, {"comma", ","}, {"semicolon", ";"}, {"tab", "\t"}, {"bar", "|"}, {"spaces", "  "},
}

func layoutIn(form url.Values) lesson.Layout {
	number := func(name string) int {
		n, _ := strconv.Atoi(form.Get(name))
		return n
	}
	layout := lesson.Layout{
		Separator: form.Get("typed-separator"), Header: number("header"), Word: number("word"), Hint: number("hint"), HTML: form.Get("html") == "yes",
	}
	for _, separator := range separators {
		if separator.name == form.Get("separator") {
			layout.Separator = separator.text
		}
	}
	return layout
}

// layoutFields are the controls that [layoutIn] reads.
func (d *Draft) layoutFields(lang *i18n.Lang) []forms.Field {
	r := d.reading
	separator := forms.Field{Name: "separator", Label: lang.T("lists.separator.label"), Value: "other"}
	typed := forms.Field{Name: "typed-separator", Label: lang.T("lists.separator.typed"), Value: r.Separator, OnlyWhen: "separator=other"}
	for _, s := range separators {
		separator.Add(s.name, lang.T("lists.separator."+s.name))
		// "Other" stays chosen while its field is still empty.
		if s.text == r.Separator && d.form.Get("separator") != "other" {
			separator.Value, typed.Value = s.name, ""
		}
	}
	separator.Add("other", lang.T("lists.separator.other"))

	word := forms.Field{Name: "word", Label: lang.T("lists.word.label"), Value: strconv.Itoa(r.Word)}
	hint := forms.Field{Name: "hint", Label: lang.T("lists.hint.label"), Value: strconv.Itoa(r.Hint)}
	hint.Add("0", lang.T("lists.hint.none"))
	const mostColumns = 12
	columns := slices.Concat(r.Columns, make([]string, mostColumns))
	for i, sample := range columns[:min(max(len(r.Columns), r.Word, r.Hint, 1), mostColumns)] {
		number := strconv.Itoa(i + 1)
		word.Add(number, number+" "+excerpt(sample))
		hint.Add(number, number+" "+excerpt(sample))
	}
	word.Add(strconv.Itoa(lesson.EveryCell), lang.T("lists.word.every"))
	hint.Add(strconv.Itoa(lesson.Rest), lang.T("lists.hint.rest"))

	html := forms.Field{Name: "html", Label: lang.T("lists.html.label"), Value: map[bool]string{true: "yes", false: "no"}[r.HTML]}
	html.Add("no", lang.T("lists.html.no"))
	html.Add("yes", lang.T("lists.html.yes"))
	return []forms.Field{separator, typed, d.headerField(lang), word, hint, html}
}

// headerField offers the first lines that are not empty.
func (d *Draft) headerField(lang *i18n.Lang) forms.Field {
	const offered = 4
	f := forms.Field{Name: "header", Label: lang.T("lists.header.label"), Value: strconv.Itoa(d.reading.Header)}
	f.Add("0", lang.T("lists.header.none"))
	for i, line := range strings.Split(d.reading.Text, "\n") {
		if i+1 == d.reading.Header || len(f.Choices) <= offered && strings.TrimSpace(line) != "" {
			f.Add(strconv.Itoa(i+1), strconv.Itoa(i+1)+" "+excerpt(line))
		}
	}
	return f
}

func excerpt(text string) string {
	const longest = 12
	text = strings.Join(strings.Fields(text), " ")
	for characters, n := uniseg.NewGraphemes(text), 0; characters.Next(); n++ {
		if from, _ := characters.Positions(); n == longest {
			return "· " + text[:from] + "…"
		}
	}
	if text == "" {
		return ""
	}
	return "· " + text
}
