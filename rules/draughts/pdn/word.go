package pdn

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
)

// written is a move as a file has it.
type written struct {
	Place
	// squares are such as "c3" or "7". In the short form "cd4" the first is a letter alone.
	squares []string
	mark    string
	// notes are those that follow it.
	notes []note
}

type wordKind int

const (
	wordNote wordKind = iota // a comment, a variation or a mark such as "!"
	wordNumber
	wordMove
	wordUnknownMove
	wordEnd
	wordFault
)

// word is one item of a game's moves.
type word struct {
	kind    wordKind
	text    string
	squares []string
	mark    string
	note    note
	fault   *rules.Refusal
}

const (
	dashes = "-–—−"
	// The last two are Cyrillic.
	separators = dashes + ":xX×хХ"
	marks      = "!?.…,+#="
	digits     = "0123456789"
)

const longestScore = 16 // in bytes, with the character after it

// score matches the results that no move looks like.
var score = lazy.Regexp(`^((?:1/2|½|0[.,]5) ?[-–—−:] ?(?:1/2|½|0[.,]5)|0 ?[-–—−:] ?(?:10|\d)|(?:10|\d) ?[-–—−:] ?0|1 ?[-–—−] ?1|[-+]:[-+])(?:$|\D)`)

// lookalikes are the Cyrillic letters that get typed for those of columns.
var lookalikes = map[rune]rune{'а': 'a', 'с': 'c', 'е': 'e'}

// readWord takes at least one character.
func (s *scanner) readWord() word {
	switch first, size := utf8.DecodeRuneInString(s.rest); first {
	case '{':
		return s.readNote(s.skipComment)
	case '(':
		return s.readNote(s.skipVariation)
	case '*':
		s.take(size)
		return word{kind: wordEnd}
	case '$':
		s.take(size)
		return word{mark: glyphs[s.take(span(s.rest, digits))]}
	}
	if result := score().FindStringSubmatch(s.ahead(longestScore)); result != nil {
		return word{kind: wordEnd, text: s.take(len(result[1]))}
	}
	if n := span(s.rest, digits); n > 0 && span(s.rest[n:], ".…") > 0 {
		return word{kind: wordNumber, text: s.take(n)}
	}
	if squares, n := cutMove(s.rest); n > 0 {
		text := s.take(n)
		mark := markIn(s.take(span(s.rest, "!?*"))) // next to a move, a star says that it was forced
		return word{kind: wordMove, text: excerpt(text), squares: squares, mark: mark}
	}
	if n := span(s.rest, marks); n > 0 {
		return word{mark: markIn(s.take(n))}
	}
	if n := span(s.rest, dashes); n > 0 {
		s.take(n)
		return word{kind: wordUnknownMove}
	}
	return word{kind: wordFault, fault: rules.Refuse("pdn-text", "text", excerpt(s.takeUntil(isSpace)))}
}

// readNote takes what skip passes over, which is in brackets.
func (s *scanner) readNote(skip func() *rules.Refusal) word {
	text := s.rest
	if fault := skip(); fault != nil {
		return word{kind: wordFault, fault: fault}
	}
	return word{note: note{text: text[1 : len(text)-len(s.rest)-1], variation: text[0] == '('}}
}

// span returns how many bytes at the start of text are among chars.
func span(text, chars string) int { return len(text) - len(strings.TrimLeft(text, chars)) }

// cutMove returns the squares of the move at the start of text, and its length or else 0.
func cutMove(text string) (squares []string, length int) {
	first, length := cutSquare(text)
	if length == 0 {
		first, length = cutFile(text)
	}
	if length == 0 {
		return nil, 0
	}
	squares = []string{first}
	for {
		rest, parted := cutSeparator(text[length:])
		square, n := cutSquare(rest)
		// In "32-28 - 2. …" the dash is a move of its own, and 2 the next one's number.
		isNumber := n > 0 && isSpace(rune(text[length])) && strings.HasPrefix(rest[n:], ".")
		if n == 0 || isNumber || !parted && isDigit(square[0]) {
			break
		}
		squares, length = append(squares, square), len(text)-len(rest)+n
	}
	if len(squares) < 2 {
		return nil, 0
	}
	return squares, length
}

// cutSeparator passes over a separator and the space round it, if there is one.
func cutSeparator(text string) (rest string, found bool) {
	rest = strings.TrimLeftFunc(text, isSpace)
	r, size := utf8.DecodeRuneInString(rest)
	if !strings.ContainsRune(separators, r) {
		return text, false
	}
	return strings.TrimLeftFunc(rest[size:], isSpace), true
}

// cutSquare returns the square at the start of text, in lower case and without a leading zero.
func cutSquare(text string) (square string, length int) {
	file, start := cutFile(text)
	n := span(text[start:], digits)
	if n == 0 || n > 2 {
		return "", 0
	}
	number := text[start : start+n]
	if n == 2 {
		number = strings.TrimPrefix(number, "0")
	}
	return file + number, start + n
}

func cutFile(text string) (file string, length int) {
	const latin = "abcdefghij"
	r, size := utf8.DecodeRuneInString(text)
	r = unicode.ToLower(r)
	if i := strings.IndexRune(latin, cmp.Or(lookalikes[r], r)); i >= 0 {
		return latin[i : i+1], size
	}
	return "", 0
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
