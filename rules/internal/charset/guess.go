package charset

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// codePages are the candidates; the earlier one wins a tie.
var codePages = []*charmap.Charmap{
	charmap.Windows1252, charmap.Windows1251, charmap.Windows1250, charmap.CodePage866,
}

const (
	commonCyrillic = "оеаинтсрвлкмдпуг"
	commonLatin    = "áàâäåçéèêëíïñóôöøúüß" + "ąčćęěłńřśšůýżžđ"
	vowels         = "aeiouyáàâäãåæąăéèêëęěíìîïóòôöõøőúùûüůűý"
	punctuation    = "\u00a0«»„“”‘’–—…•·°№§©×½²€"
)

// guess returns the code page in which sample reads best, or nil for UTF-8.
// The byte before the sample is ASCII.
func guess(before byte, sample []byte, ruledOut []*charmap.Charmap) encoding.Encoding {
	if isUTF8(sample) {
		return nil
	}
	var best encoding.Encoding
	var bestScore int
	for _, page := range codePages {
		if slices.Contains(ruledOut, page) {
			continue
		}
		total, previous := 0, rune(before)
		for i, b := range sample {
			r, next := page.DecodeByte(b), ' '
			if i+1 < len(sample) {
				next = page.DecodeByte(sample[i+1])
			}
			if b >= utf8.RuneSelf {
				total += score(previous, r, next)
			}
			previous = r
		}
		if best == nil || total > bestScore {
			best, bestScore = page, total
		}
	}
	return best
}

// isUTF8 forgives a few bad bytes, such as a character that the end of the
// sample cuts in two. A code page makes valid sequences only by accident.
func isUTF8(sample []byte) bool {
	good, bad := 0, 0
	for len(sample) > 0 {
		r, size := utf8.DecodeRune(sample)
		switch {
		case size > 1:
			good++
		case r == utf8.RuneError && (good == 0 || utf8.FullRune(sample)):
			bad++
		}
		sample = sample[size:]
	}
	return good > 2*bad
}

// score says how likely r, which is not ASCII, is to stand between its neighbours.
func score(previous, r, next rune) int {
	switch {
	case strings.ContainsRune(punctuation, r):
		return 3
	case !unicode.IsLetter(r), unicode.IsLower(previous) && unicode.IsUpper(r):
		return -4
	case isCyrillic(r):
		return among(commonCyrillic, r) + 1 + scoreCyrillic(r, previous) + scoreCyrillic(r, next)
	default:
		return 2*among(commonLatin, r) - 1 + scoreLatin(r, previous) + scoreLatin(r, next)
	}
}

// scoreCyrillic favours whole Cyrillic words over a letter in a Latin one.
func scoreCyrillic(r, neighbour rune) int {
	switch {
	case !unicode.IsLetter(neighbour), neighbour == r:
		return 0
	case isCyrillic(neighbour):
		return 2
	default:
		return -4
	}
}

// scoreLatin favours accents scattered among plain letters, and vowels next
// to consonants, which is what tells è from č and ø from ř.
func scoreLatin(r, neighbour rune) int {
	switch {
	case !unicode.IsLetter(neighbour), neighbour >= utf8.RuneSelf:
		return 0
	case among(vowels, r) != among(vowels, neighbour):
		return 3
	default:
		return 1
	}
}

func isCyrillic(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }

// among is 1 if r, in either case, is one of letters, and otherwise 0.
func among(letters string, r rune) int {
	if strings.ContainsRune(letters, unicode.ToLower(r)) {
		return 1
	}
	return 0
}
