package lesson

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
)

var (
	// marker numbers or bullets a typed word, and counter fills a column of its own.
	marker  = lazy.Regexp(`^(\d+[.)] ?|[a-z][.)] |[-*+•–—] (\[[ xX]\] )?)(\D|$)`)
	counter = lazy.Regexp(`^(\d*[.)]?|[a-z][.)]|[o•·▪◦])$`)
	// hintMark parts a typed line.
	hintMark = lazy.Regexp(` (//|[-–—=]) |: `)
)

func unmarked(cell string) string { return marker().ReplaceAllString(cell, "$3") }

func (l Layout) header(rows []row) row {
	if i := slices.IndexFunc(rows, func(r row) bool { return r.line == l.Header }); i >= 0 {
		return rows[i]
	}
	return row{}
}

// body returns the rows that hold words. Among items that are numbered or bulleted, any other line is prose.
func (l Layout) body(rows []row) []row {
	header := l.header(rows)
	body := slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return r.heading || r.line <= l.Header || len(r.cells) > 1 && slices.Equal(r.cells, header.cells)
	})
	if isItem := func(r row) bool { return marker().MatchString(r.cell(1)) }; most(body, isItem) {
		body = slices.DeleteFunc(body, func(r row) bool { return !isItem(r) })
	}
	return body
}

// wordsOf names every row that it passes over, except what is beyond doubt a header.
func (l Layout) wordsOf(rows []row) (words []Word) {
	body := l.body(rows)
	for _, r := range rows {
		switch {
		case len(body) > 0 && body[0].line == r.line:
			words, body = append(words, l.wordsIn(r)...), body[1:]
		case r.line != l.Header || len(r.cells) < 2 || !r.ruled && !slices.ContainsFunc(r.cells, wordHeading().MatchString):
			words = append(words, Word{Line: r.line, Text: strings.Join(r.cells, ", "), Fault: rules.Refuse("list-heading")})
		}
	}
	return words
}

func (l Layout) wordsIn(r row) (words []Word) {
	if l.Word == EveryCell {
		for _, cell := range r.cells {
			if !counter().MatchString(cell) {
				words = append(words, Word{Line: r.line, Text: unmarked(cell)})
			}
		}
		return words
	}
	text := unmarked(r.cell(l.Word))
	if l.Hint != Rest {
		return []Word{{Line: r.line, Text: text, Hint: r.cell(l.Hint)}}
	}
	parts := slices.Concat(hintMark().Split(text, 2), r.cells[min(max(l.Word, 0), len(r.cells)):])
	hints := slices.DeleteFunc(parts[1:], func(cell string) bool { return cell == "" })
	return []Word{{Line: r.line, Text: parts[0], Hint: strings.Join(hints, ", ")}}
}

// columnsOf returns the first text in each column.
func columnsOf(body []row, header row) []string {
	columns := slices.Clone(header.cells)
	for _, r := range body {
		for i, cell := range r.cells {
			if i == len(columns) {
				columns = append(columns, cell)
			} else if columns[i] == "" {
				columns[i] = cell
			}
		}
	}
	return columns
}

func count[T any](list []T, is func(T) bool) (n int) {
	for _, item := range list {
		if is(item) {
			n++
		}
	}
	return n
}

// most reports whether more than half of a list is so.
func most[T any](list []T, is func(T) bool) bool { return 2*count(list, is) > len(list) }
