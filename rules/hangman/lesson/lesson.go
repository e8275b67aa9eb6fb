// Package lesson reads a teacher's list of words for hangman: as typed, or as a spreadsheet, Anki,
// Quizlet or a Markdown editor saves it.
//
// No rule tells every such file from every other. So [Preview] says how it took the file to be laid
// out and why it doubts that, and reads it again under any other [Layout].
package lesson

import (
	"strings"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
)

const (
	// MaxSize is the largest list that is always taken, in bytes. The limit itself counts characters.
	MaxSize = 128 << 10
	// maxRows leaves empty rows uncounted. It bounds the words too.
	maxRows = 2000
)

const refusalRepeat = "list-repeat"

// Word is one entry of a list. It has either a Move or a Fault.
type Word struct {
	// Line counts from 1.
	Line       int
	Text, Hint string
	// Move sets the word as a secret.
	Move  string
	Fault error
	// Odd marks a word that can be played, but looks like an id, markup or a sentence.
	Odd bool
}

// Layout says where a list has its words and hints.
type Layout struct {
	// Separator parts a row's cells. It is empty for none, and two spaces stand for any more.
	Separator string
	// Header is the line that names the columns, or 0. Nothing above it is a word.
	Header int
	// Word and Hint are columns, counted from 1. Word may be [EveryCell], and Hint [Rest] or 0 for none.
	Word, Hint int
	// HTML has tags dropped, and entities read.
	HTML bool
}

const (
	// EveryCell makes a word of each cell, with no hints.
	EveryCell = -1
	// Rest takes all that follows the word for its hint, also after a dash or colon with a space.
	Rest = -1
)

// Reading is a list under one layout.
type Reading struct {
	Layout
	// Text is the file in UTF-8.
	Text  string
	Words []Word
	// Columns has each column's first text, which is its name if there is a header.
	Columns []string
	// Doubts says what should be checked before the words are used: "separator", "header", "columns",
	// "cells", "lines", "odd-words" or "alphabet". Only the last two apply to a layout that was given.
	Doubts []string
}

// Read returns the words of [Preview] under the likeliest layout, however doubtful that is.
func Read(file []byte, options rules.Options) ([]Word, error) {
	reading, err := Preview(file, options, nil)
	return reading.Words, err
}

// Preview returns every entry of a list, judged for a match with these options. With a nil layout it takes
// what the file declares, or else the likeliest. It fails only if the file as a whole cannot be read.
// Errors and faults are refusals.
func Preview(file []byte, options rules.Options, layout *Layout) (r Reading, err error) {
	match, _, err := hangman.Game.Start(options)
	if err != nil {
		return r, err
	}
	if r.Text, err = decode(file, match); err != nil {
		return r, err
	}
	doc := parseDocument(r.Text)
	var rows []row
	if layout == nil {
		rows, err = r.guessLayout(doc)
	} else {
		r.Layout = *layout
		rows, err = doc.rows(r.Layout)
	}
	if err != nil {
		return r, err
	}
	words := r.wordsOf(rows)
	if len(words) > maxRows {
		return r, refuseLength()
	}
	r.Words, r.Columns = words, columnsOf(r.body(rows), r.header(rows))
	seen := map[string]int{}
	for i := range r.Words {
		if word := &r.Words[i]; word.Fault == nil {
			word.Move, word.Fault = word.judge(match, seen)
		}
	}
	if layout == nil {
		r.doubtLayout(r.body(rows))
	}
	r.doubtWords()
	return r, nil
}

func refuseLength() error { return rules.Refuse("list-too-long", "limit", maxRows) }

// judge asks the rules themselves. seen holds the lines of the words that are kept.
func (w Word) judge(match rules.Match, seen map[string]int) (move string, err error) {
	if strings.ContainsRune(w.Text+w.Hint, utf8.RuneError) {
		return "", rules.Refuse("list-garbled")
	}
	move = "set " + w.Text
	if w.Hint != "" {
		move += " // " + w.Hint
	}
	_, played, err := match.Play(0, move)
	if err != nil {
		return "", err
	}
	secret, _ := Split(strings.ToLower(played.Move))
	if line, repeated := seen[secret]; repeated {
		return "", rules.Refuse(refusalRepeat, "line", line)
	}
	seen[secret] = w.Line
	return played.Move, nil
}

// Split returns the word and the hint of a [Word]'s move.
func Split(move string) (text, hint string) {
	text, hint, _ = strings.Cut(strings.TrimPrefix(move, "set "), " // ")
	return text, hint
}
