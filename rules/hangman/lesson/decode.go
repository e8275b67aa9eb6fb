package lesson

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/rules/internal/charset"
)

// otherFormats open the files of office programs: zipped, compound, PDF and RTF.
var otherFormats = []string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "%PDF-", `{\rtf`}

func decode(file []byte, match rules.Match) (string, error) {
	// By characters, so that a list in a code page still fits once it is UTF-8.
	if utf8.RuneCount(file[:min(len(file), utf8.UTFMax*MaxSize+1)]) > MaxSize {
		return "", rules.Refuse("body-too-large", "limit", MaxSize)
	}
	decoded, err := io.ReadAll(charset.NewReader(bytes.NewReader(file), ruledOut(match)...))
	isOther := slices.ContainsFunc(otherFormats, func(start string) bool { return bytes.HasPrefix(file, []byte(start)) })
	if err != nil || isOther || bytes.ContainsRune(decoded, 0) {
		return "", rules.Refuse("list-not-text")
	}
	// DOS ends a file with U+001A, and joined files keep their byte order marks.
	plain := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "", "\ufeff", "")
	return plain.Replace(strings.ToValidUTF8(string(decoded), "\ufffd")), nil
}

// ruledOut returns the Central European code page for a Western alphabet, whose ñ and œ it would read as ń and ś.
// English is learnt everywhere, with hints in any language.
func ruledOut(match rules.Match) []*charmap.Charmap {
	board := match.View(0).(hangman.View).Sides[0].Puzzle
	for _, key := range board.Keys {
		if _, err := charmap.Windows1252.NewEncoder().String(key.Letter); err != nil || board.Alphabet == "en" {
			return nil
		}
	}
	return []*charmap.Charmap{charmap.Windows1250}
}
