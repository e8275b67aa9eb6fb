package lists

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/ui/gameform"
)

// Draft is a list as it has been read, before the host has accepted that. All of it travels in its form.
type Draft struct {
	of      SecretList
	form    url.Values
	options rules.Options
	reading lesson.Reading
	// guessed is the layout that was last guessed. While the form keeps that, each reading guesses anew.
	guessed string
	// unreadable is why there is no reading, or nil.
	unreadable error
}

// Draft reads a pasted or uploaded text, under the layout in the form if the host has changed that.
func (l SecretList) Draft(lang *i18n.Lang, text []byte, form url.Values) *Draft {
	board := games.Board(l.Game)
	d := &Draft{of: l, form: form, options: gameform.Options(lang, board, form), guessed: form.Get("guessed")}
	var given *lesson.Layout
	if layout := layoutIn(form); form.Has("word") && fingerprint(layout) != d.guessed {
		given = &layout
	}
	if d.reading, d.unreadable = board.List.Read(text, d.options, given); given == nil {
		d.guessed = fingerprint(d.reading.Layout)
	}
	return d
}

// Reopen returns a saved list as a draft, with a word and its hint on each line.
func (l SecretList) Reopen(lang *i18n.Lang, list rooms.List) *Draft {
	var text strings.Builder
	rows := csv.NewWriter(&text)
	for _, move := range list.Moves {
		row := make([]string, 2)
		if row[0], row[1] = games.Board(l.Game).List.Split(move); row[1] == "" {
			row = row[:1]
		}
		_ = rows.Write(row) // a builder takes everything
	}
	rows.Flush()
	form := url.Values{"id": {list.ID}, "name": {list.Name}, l.Option(): {list.Option}, "separator": {"comma"}, "word": {"1"}}
	// A line that is added may then have its hint after a dash, unless a saved word has one in it.
	form.Set("hint", strconv.Itoa(lesson.Rest))
	if d := l.Draft(lang, []byte(text.String()), form); slices.Equal(secretsOf(d.reading.Words).Moves(), list.Moves) {
		return d
	}
	form.Set("hint", "2")
	return l.Draft(lang, []byte(text.String()), form)
}

// Accepted returns the ticked words as a list, if the form's button was the one that saves. It refuses
// any reading but the one that the form showed.
func (d *Draft) Accepted() (list rooms.List, accepted bool, err error) {
	switch {
	case d.unreadable != nil || !d.form.Has("save"):
		return list, false, d.unreadable
	case d.form.Get("shown") != d.shown():
		return list, false, rules.Refuse("list-changed")
	}
	list = rooms.List{ID: d.id(), Game: d.of.Game, Name: d.form.Get("name"), Option: d.options[d.of.Option()]}
	for _, row := range d.rows() {
		if row.ticked {
			list.Moves = append(list.Moves, row.Move)
		}
	}
	if len(list.Moves) == 0 {
		return list, false, rules.Refuse("list-unusable")
	}
	return list, true, nil
}

// id is drawn with the first preview, so that a form that is sent twice saves one list.
func (d *Draft) id() string {
	if id := d.form.Get("id"); len(id) != len(rand.Text()) || url.PathEscape(id) != id {
		d.form.Set("id", rand.Text())
	}
	return d.form.Get("id")
}

// name starts as that of the file.
func (d *Draft) name() string {
	file := d.form.Get("file")
	if dot := strings.LastIndex(file, "."); dot > 0 {
		file = file[:dot]
	}
	return cmp.Or(d.form.Get("name"), file)
}

func (d *Draft) text() string { return cmp.Or(d.reading.Text, d.form.Get("text")) }

func (d *Draft) shown() string { return fingerprint(secretsOf(d.reading.Words).Moves()) }

func fingerprint(value any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", value)))
}

// row is a usable word. Its field is named after its text, so it stays unticked through any change.
type row struct {
	lesson.Word
	field  string
	ticked bool
}

func (d *Draft) rows() (rows []row) {
	offered := map[string]bool{}
	for field := range strings.FieldsSeq(d.form.Get("offered")) {
		offered[field] = true
	}
	for _, word := range d.reading.Words {
		if field := fingerprint(word.Text); word.Fault == nil {
			rows = append(rows, row{word, field, !offered[field] || d.form.Has(field)})
		}
	}
	return rows
}

func fieldsOf(rows []row) string {
	fields := make([]string, len(rows))
	for i, row := range rows {
		fields[i] = row.field
	}
	return strings.Join(fields, " ")
}
