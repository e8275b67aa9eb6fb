package hangman

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
)

const (
	maxHint  = 120
	hintMark = "//"
	// emojiJoiner is the one invisible character that a hint has a use for.
	emojiJoiner = '\u200d'
)

// cutVerb returns what follows the first word of a move, if that word is verb.
func cutVerb(move, verb string) (rest string, found bool) {
	end := strings.IndexFunc(move+" ", unicode.IsSpace)
	return strings.TrimSpace(move[end:]), strings.EqualFold(move[:end], verb)
}

func (a *alphabet) parseSet(move string) (secret phrase, hint string, err error) {
	rest, found := cutVerb(move, "set")
	if !found {
		return nil, "", rules.Refuse("bad-set")
	}
	// The mark needs its spaces, or "set http://example" would publish half of its secret.
	text, hint, _ := strings.Cut(" "+rest+" ", " "+hintMark+" ")
	if secret, err = a.read(text); err != nil {
		return nil, "", err
	}
	if strings.Contains(secret.String(), hintMark) {
		return nil, "", rules.Refuse("double-slash")
	}
	hint, err = parseHint(hint)
	return secret, hint, err
}

// parseHint takes any visible text, in any script.
func parseHint(text string) (string, error) {
	for _, r := range text {
		if !unicode.IsGraphic(r) && r != emojiJoiner {
			return "", refuseCharacter(r)
		}
	}
	hint := strings.Join(strings.Fields(norm.NFC.String(text)), " ")
	if utf8.RuneCountInString(hint) > maxHint {
		return "", rules.Refuse("hint-too-long", "n", maxHint)
	}
	return hint, nil
}

// setMove writes the move that sets a text. With no text it is the move's public part.
func setMove(text, hint string) string {
	move := strings.TrimSpace("set " + text)
	if hint != "" {
		move += " " + hintMark + " " + hint
	}
	return move
}

func (a *alphabet) parseGuess(move string) (guess, error) {
	move = strings.ToLower(norm.NFC.String(move))
	if text, found := cutVerb(move, "solve"); found {
		solution, err := a.read(text)
		return guess{solution: solution}, err
	}
	asked, err := a.read(move)
	first, _ := utf8.DecodeRuneInString(move)
	switch {
	case len(asked) == 1:
		return guess{key: asked[0].key}, nil
	case err != nil && unicode.IsLetter(first) && len(clusters(move)) == 1:
		return guess{}, err
	default:
		return guess{}, rules.Refuse("bad-guess")
	}
}

func (g guess) move() string {
	if g.solution == nil {
		return g.key
	}
	return "solve " + g.solution.String()
}
