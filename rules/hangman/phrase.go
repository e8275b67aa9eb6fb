package hangman

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
)

const (
	// maxText counts what a reader would: é is one character however it is encoded, and lj is two.
	maxText = 80
	// maxAccents allows the ệ of Việt, and stops a pile of marks from spilling over the page.
	maxAccents = 2

	bar = "|"
	// apostrophes ends with U+02BC, which some keyboards type and Unicode counts as a letter.
	apostrophes = "'’ʼ"
)

// character is what one cell holds. Only a letter has a key.
type character struct{ text, key string }

func (c character) isLetter() bool { return c.key != "" }

// phrase is a secret or a solution. It has at least one letter, and single spaces only between
// other characters.
type phrase []character

// String gives the text without bars.
func (p phrase) String() string {
	var text strings.Builder
	for _, c := range p {
		text.WriteString(c.text)
	}
	return text.String()
}

// letters is what a solution must get right. It is the same whether or not a pair is split.
func (p phrase) letters() string {
	var keys strings.Builder
	for _, c := range p {
		keys.WriteString(c.key)
	}
	return keys.String()
}

// clusters composes text and cuts it into characters, each with the marks on it.
func clusters(text string) (all []string) {
	text = norm.NFC.String(text)
	from := 0
	for i, r := range text + " " {
		if i > 0 && !unicode.IsMark(r) {
			all, from = append(all, text[from:i]), i
		}
	}
	return all
}

// read cuts text into cells.
func (a *alphabet) read(text string) (phrase, error) {
	var p phrase
	barred := false
	for _, cluster := range clusters(a.expand(text)) {
		if cluster == bar {
			barred = true
			continue
		}
		c, err := a.character(cluster)
		last := len(p) - 1
		switch {
		case err != nil:
			return nil, err
		case c.text == " " && (last < 0 || p[last] == c):
		case last >= 0 && !barred && a.pairs(p[last], c):
			p[last] = character{text: p[last].text + c.text, key: p[last].key + c.key}
		default:
			p = append(p, c)
		}
		barred = false
		if len(p) > maxText+1 {
			break // too long even without a final space
		}
	}
	if last := len(p) - 1; last >= 0 && p[last].text == " " {
		p = p[:last]
	}
	if len(clusters(p.String())) > maxText {
		return nil, rules.Refuse("text-too-long", "n", maxText)
	}
	if !slices.ContainsFunc(p, character.isLetter) {
		return nil, rules.Refuse("no-letters")
	}
	return p, nil
}

// write undoes read, with a bar only where it splits a false pair.
func (a *alphabet) write(p phrase) string {
	var text strings.Builder
	for i, c := range p {
		if i > 0 && a.pairs(p[i-1], c) {
			text.WriteString(bar)
		}
		text.WriteString(c.text)
	}
	return text.String()
}

func (a *alphabet) character(cluster string) (character, error) {
	first, size := utf8.DecodeRuneInString(cluster)
	if unicode.IsLetter(first) && !strings.ContainsRune(apostrophes, first) {
		for i, mark := range []rune(norm.NFD.String(cluster))[1:] {
			if unicode.IsMark(mark) && (i >= maxAccents || isInvisibleMark(mark)) {
				return character{}, refuseCharacter(mark)
			}
		}
		return a.letter(cluster)
	}
	switch {
	case !unicode.IsGraphic(first) || unicode.IsMark(first):
		return character{}, refuseCharacter(first)
	case isStyledSign(cluster):
		return character{text: string(first)}, nil
	case size < len(cluster):
		return character{}, refuseCharacter([]rune(cluster)[1])
	case unicode.IsSpace(first):
		return character{text: " "}, nil
	default:
		return character{text: cluster}, nil
	}
}

// isStyledSign reports whether a cluster is a sign with a variation selector, as a phone types the
// heart. The selector is dropped. A sign of ASCII takes none, so that it cannot disguise a bar.
func isStyledSign(cluster string) bool {
	runes := []rune(cluster)
	return len(runes) == 2 && runes[0] > unicode.MaxASCII &&
		unicode.In(runes[0], unicode.Punct, unicode.Symbol) && unicode.Is(unicode.Variation_Selector, runes[1])
}

func isInvisibleMark(r rune) bool {
	return unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// refuseCharacter gives the number alone, because the character itself could upset a terminal.
func refuseCharacter(r rune) error {
	return rules.Refuse("bad-character", "character", fmt.Sprintf("%U", r))
}
