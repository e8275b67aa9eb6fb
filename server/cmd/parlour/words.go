package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/tty"
)

type wordsCommand struct {
	File     string `arg:"" help:"The word list, or - for standard input."`
	Alphabet string `default:"en" placeholder:"NAME" help:"Hangman's alphabet (default: ${default})."`
	JSON     bool   `help:"Print JSON."`
}

func (wordsCommand) Help() string {
	return `It reads the list as the host's console does. Lines that are left out, and doubts, go to standard error.

Examples:

	parlour words week3.csv
	parlour words vokabeln.txt --alphabet de --json`
}

func (c wordsCommand) Run(std streams) error {
	src, err := std.open(c.File)
	if err != nil {
		return err
	}
	defer src.Close()
	text, err := io.ReadAll(io.LimitReader(src, utf8.UTFMax*lesson.MaxSize+1))
	if err != nil {
		return err
	}
	reading, err := lesson.Preview(text, rules.Options{"alphabet": c.Alphabet}, nil)
	switch {
	case rules.CodeOf(err) == rules.RefusalOptionChoice:
		return usageError{explain("hangman", err)}
	case err != nil:
		return explain("hangman", err)
	case c.JSON:
		return writeWordsAsJSON(std.out, reading)
	default:
		return writeWords(std, reading)
	}
}

func writeWords(std streams, reading lesson.Reading) error {
	oneLine := func(text string) string { return tty.Plain.Line(text).Render(false) }
	table := tabwriter.NewWriter(std.out, 0, 0, 2, ' ', 0)
	for _, word := range reading.Words {
		switch {
		case word.Fault != nil:
			fmt.Fprintf(std.err, "parlour: line %d is left out: %s\n", word.Line, oneLine(explain("hangman", word.Fault).Error()))
		case word.Hint == "":
			fmt.Fprintf(table, "%d\t%s\n", word.Line, oneLine(word.Text))
		default:
			fmt.Fprintf(table, "%d\t%s\t%s\n", word.Line, oneLine(word.Text), oneLine(word.Hint))
		}
	}
	for _, doubt := range reading.Doubts {
		fmt.Fprintf(std.err, "parlour: doubtful: %s\n", i18n.Match("en").T("lists.doubt."+doubt))
	}
	return table.Flush()
}

func writeWordsAsJSON(out io.Writer, reading lesson.Reading) error {
	type kept struct {
		Word string `json:"word"`
		Hint string `json:"hint"`
		Line int    `json:"line"`
	}
	type skipped struct {
		Line int    `json:"line"`
		Code string `json:"code"`
	}
	report := struct {
		Words    []kept    `json:"words"`
		Skipped  []skipped `json:"skipped"`
		Doubtful bool      `json:"doubtful"`
	}{[]kept{}, []skipped{}, len(reading.Doubts) > 0}
	for _, word := range reading.Words {
		if word.Fault != nil {
			report.Skipped = append(report.Skipped, skipped{word.Line, rules.CodeOf(word.Fault)})
		} else {
			report.Words = append(report.Words, kept{word.Text, word.Hint, word.Line})
		}
	}
	return json.NewEncoder(out).Encode(report)
}
