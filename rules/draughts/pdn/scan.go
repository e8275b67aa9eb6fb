package pdn

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
)

// record is one game as it is written, before any rules have seen it.
type record struct {
	line int
	// tags holds the first value of each tag, by its name in lower case.
	tags  map[string]string
	moves []written
	// intro is the notes before the first move.
	intro []note
	// result is the score after the moves, if there is one.
	result string
	// fault is why the text after the moves could not be read.
	fault *Fault
}

var (
	tagStart = lazy.Regexp(`\n[ \t]*\[[ \t]*\w+[ \t]*"`)
	// A value is as PDN has it, or has stray or curly quotes, or has none.
	tagPair   = lazy.Regexp(`^\[\s*(\w+)[\s\pZ]*(?:"((?:[^"\\]|\\.)*)"|["“](.*?)["”]|([^"\]]*?))\s*\]`)
	unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// scanner cuts a file into records. It looks at no part more than twice, so its work is linear in the text.
type scanner struct {
	rest string
	line int
	// blank reports whether an empty line came just before rest.
	blank bool
}

// records yields the games of a text whose lines end in "\n". Text between games that has neither
// tags nor moves, such as a title, is passed over.
func records(text string) iter.Seq[record] {
	return func(yield func(record) bool) {
		s := scanner{rest: text, line: 1}
		for s.skipSpace() {
			rec := record{line: s.line}
			s.readTags(&rec)
			numbered := s.readMoves(&rec)
			if (numbered || len(rec.tags) > 0 || len(rec.moves) > 0) && !yield(rec) {
				return
			}
		}
	}
}

func (s *scanner) ahead(n int) string { return s.rest[:min(n, len(s.rest))] }

func (s *scanner) take(n int) string {
	taken := s.rest[:n]
	s.rest, s.line = s.rest[n:], s.line+strings.Count(taken, "\n")
	return taken
}

// takeUntil takes the text before the first character for which stop holds.
func (s *scanner) takeUntil(stop func(rune) bool) string {
	if n := strings.IndexFunc(s.rest, stop); n >= 0 {
		return s.take(n)
	}
	return s.take(len(s.rest))
}

func isLineEnd(r rune) bool { return r == '\n' }

// isSpace includes the marks that DOS leaves at the end of a file and Windows at its start.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\x1a' || r == '\ufeff' }

// skipSpace passes over space and line comments, and reports whether any text is left.
func (s *scanner) skipSpace() bool {
	for {
		if space := s.takeUntil(func(r rune) bool { return !isSpace(r) }); space != "" {
			s.blank = strings.Count(space, "\n") > 1
		}
		if s.rest == "" || s.rest[0] != '%' && s.rest[0] != ';' {
			return s.rest != ""
		}
		s.takeUntil(isLineEnd)
	}
}

// readTags stops at the moves or, in a game that has none, where the next game begins: at a second
// position, or at an empty line before tags of which this game has one already.
func (s *scanner) readTags(rec *record) {
	for s.skipSpace() && s.rest[0] == '[' {
		if s.blank && len(rec.tags) > 0 && s.repeatsATag(rec) {
			return
		}
		line, _, _ := strings.Cut(s.ahead(maxTag), "\n")
		pair := tagPair().FindStringSubmatch(line)
		if pair == nil {
			rec.fail(s.line, rules.Refuse("pdn-tag", "text", excerpt(s.takeUntil(isLineEnd))))
			continue
		}
		name, value := strings.ToLower(pair[1]), plain(unescaper.Replace(pair[2]+pair[3]+pair[4]))
		first, repeated := rec.tags[name]
		switch {
		case repeated && name == "fen" && value != first:
			return
		case rec.tags == nil:
			rec.tags = map[string]string{}
		}
		if !repeated {
			rec.tags[name] = value
		}
		s.take(len(pair[0]))
		s.blank = false
	}
}

// repeatsATag reports whether a game has any of the tags from here to the next empty line.
func (s *scanner) repeatsATag(rec *record) bool {
	s = new(*s)
	for s.blank = false; s.skipSpace() && !s.blank; {
		line, _, _ := strings.Cut(s.ahead(maxTag), "\n")
		pair := tagPair().FindStringSubmatch(line)
		if pair == nil {
			return false
		}
		if _, repeated := rec.tags[strings.ToLower(pair[1])]; repeated {
			return true
		}
		s.take(len(pair[0]))
	}
	return false
}

// readMoves reads the main line up to a result or the next game's tags, and reports whether it
// met a move number. After a fault it goes on only to find the end of the game.
func (s *scanner) readMoves(rec *record) (numbered bool) {
	number, unknown := 0, 0 // the latest move number, and the moves since written as a dash
	for s.skipSpace() && s.rest[0] != '[' {
		line := s.line
		switch word := s.readWord(); word.kind {
		case wordEnd:
			rec.result = word.text
			return numbered
		case wordNumber:
			numbered = true
			number, _ = strconv.Atoi(word.text)
		case wordUnknownMove:
			unknown++
		case wordNote:
			rec.annotate(word)
		case wordFault:
			rec.fail(line, word.fault)
		case wordMove:
			// One dash at the very start only says that the other side moves first.
			if unknown > 1 || unknown == 1 && len(rec.moves) > 0 {
				rec.fail(line, rules.Refuse("pdn-gap"))
			}
			unknown = 0
			rec.add(written{Place: Place{line, cmp.Or(number, len(rec.moves)/2+1), word.text}, squares: word.squares, mark: word.mark})
		}
	}
	// A score such as 4-6 looks like a move, and only the Result tag tells it from one.
	if last := len(rec.moves) - 1; last >= 0 && rec.fault == nil && rec.moves[last].Move == rec.tags["result"] {
		rec.moves = rec.moves[:last]
	}
	return numbered
}

func (rec *record) add(move written) {
	if len(rec.moves) == maxPlies {
		rec.fail(move.Line, rules.Refuse("pdn-long-game", "limit", maxPlies))
	}
	if rec.fault == nil {
		rec.moves = append(rec.moves, move)
	}
}

// annotate gives a mark or a note to the latest move.
func (rec *record) annotate(w word) {
	notes := &rec.intro
	if last := len(rec.moves) - 1; last >= 0 {
		notes, rec.moves[last].mark = &rec.moves[last].notes, cmp.Or(rec.moves[last].mark, w.mark)
	}
	if w.note.text != "" && rec.fault == nil {
		*notes = append(*notes, w.note)
	}
}

// fail keeps the first fault, since later ones may only follow from it.
func (rec *record) fail(line int, cause *rules.Refusal) {
	if rec.fault == nil {
		rec.fault = &Fault{Place{Line: line}, cause}
	}
}

// skipComment passes over a comment in braces. One that was left open ends at the next game.
func (s *scanner) skipComment() *rules.Refusal {
	for {
		s.take(1)
		next := strings.IndexAny(s.rest, "{}")
		if next < 0 {
			next = len(s.rest)
		} else if s.rest[next] == '}' {
			s.take(next + 1)
			return nil
		}
		tag := tagStart().FindStringIndex(s.rest[:next])
		if tag != nil {
			next = tag[0]
		}
		if s.take(next); tag != nil || s.rest == "" {
			return rules.Refuse("pdn-unclosed", "bracket", "{")
		}
	}
}

// skipVariation passes over a variation with all that it holds. Its moves are not checked.
func (s *scanner) skipVariation() (fault *rules.Refusal) {
	for depth := 0; s.skipSpace() && s.rest[0] != '['; {
		switch s.rest[0] {
		case '{':
			if unclosed := s.skipComment(); unclosed != nil {
				return unclosed
			}
			continue
		case '(':
			if depth++; depth > maxNesting && fault == nil {
				fault = rules.Refuse("pdn-nesting", "limit", maxNesting)
			}
		case ')':
			depth--
		}
		if s.take(1); depth == 0 {
			return fault
		}
	}
	return cmp.Or(fault, rules.Refuse("pdn-unclosed", "bracket", "("))
}

// plain makes a text safe to print on one line: nothing in it can steer a terminal or turn the
// text beside it round.
func plain(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text))
}

// excerpt is the start of a text, for quoting in a refusal.
func excerpt(text string) string { return plain(fmt.Sprintf("%.60s", text)) }
