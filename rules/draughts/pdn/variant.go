package pdn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/internal/lazy"
)

// variantWords holds the words of a Variant tag that name rules. Any other word names rules that
// Parlour does not play, unless it is one of vagueWords.
var (
	variantWords = map[string]*engine.Variant{
		"russian": engine.Russian, "shashki": engine.Russian, "brazilian": engine.Brazilian,
		"english": engine.English, "american": engine.English, "international": engine.International, "polish": engine.International,
	}
	vagueWords = []string{"checkers", "draughts", "standard", "normal", "from", "position", "x"}
)

// declared returns the rules that a game's tags name, or nil if they name none.
func (rec record) declared() (*engine.Variant, *rules.Refusal) {
	if gameType, _, _ := strings.Cut(rec.known("gametype"), ","); gameType != "" {
		for v, convention := range conventions {
			if convention.gameType == strings.TrimSpace(gameType) || engine.Named(gameType) == v {
				return v, nil
			}
		}
		return nil, rules.Refuse("pdn-game-type", "type", excerpt(rec.tags["gametype"]))
	}
	var named *engine.Variant
	for word := range strings.FieldsFuncSeq(strings.ToLower(rec.known("variant")), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if variantWords[word] == nil && !slices.Contains(vagueWords, word) {
			return nil, rules.Refuse("pdn-variant", "variant", excerpt(rec.tags["variant"]))
		}
		named = cmp.Or(named, variantWords[word])
	}
	return named, nil
}

// fenSquare finds the squares of a FEN, and fenCounters what may follow them.
var (
	fenSquare   = lazy.Regexp(`(?i)(?:[:,-]\s*[WB]??\s*K?\s*)([a-j]?\d+)`)
	fenCounters = lazy.Regexp(`(?i):\s*[HF]\d+`)
)

// squaresOfFEN reports whether a FEN's squares are numbered, and counts those that only the large board has.
func (rec record) squaresOfFEN() (numbered bool, onlyLarge int) {
	for _, found := range fenSquare().FindAllStringSubmatch(fenCounters().ReplaceAllString(rec.tags["fen"], ""), -1) {
		numbered = numbered || isDigit(found[1][0])
		_, onSmall := engine.English.ParseSquare(found[1])
		if _, onLarge := engine.International.ParseSquare(found[1]); onLarge && !onSmall {
			onlyLarge += 1 + strings.Count(found[0], "-") // the end of a range stands for several
		}
	}
	return numbered, onlyLarge
}

// likely returns the rules by which a game that names none may have been played, the likeliest first.
// A position without moves has only one guess: other rules would take a slip in it for a legal position.
func (r *reader) likely(rec record) []*engine.Variant {
	numbered, onlyLarge := rec.squaresOfFEN()
	afterSmall := r.previous != nil && r.previous != engine.International
	switch {
	case onlyLarge > 1 || onlyLarge == 1 && (!afterSmall || len(rec.moves) > 0):
		return []*engine.Variant{engine.International}
	case len(rec.moves) > 0 && isDigit(rec.moves[0].squares[0][0]):
		return []*engine.Variant{engine.English, engine.International, engine.Russian, engine.Brazilian}
	case len(rec.moves) > 0:
		return []*engine.Variant{engine.Russian, engine.Brazilian, engine.English, engine.International}
	case r.previous != nil && (rec.tags["fen"] == "" || numbered == r.previousNumbered):
		return []*engine.Variant{r.previous}
	case numbered:
		return []*engine.Variant{engine.English}
	default:
		return []*engine.Variant{engine.Russian}
	}
}

// isNumbered reports whether a game writes its squares as numbers.
func (rec record) isNumbered() bool {
	numbered, _ := rec.squaresOfFEN()
	return numbered || len(rec.moves) > 0 && isDigit(rec.moves[0].squares[0][0])
}

// opensFromBelow reports whether a game of English draughts is lettered from the side of Black, who opens.
func (rec record) opensFromBelow() bool {
	if len(rec.moves) == 0 || rec.tags["fen"] != "" || rec.isNumbered() {
		return false
	}
	row, _, onBoard := engine.English.Locate(rec.moves[0].squares[1])
	return onBoard && row == engine.English.Size/2
}

// turnMoves renames the squares of such a game's moves.
func turnMoves(moves []written) {
	v := engine.English
	for _, move := range moves {
		for i, name := range move.squares {
			if square, dark := v.ParseSquare(name); dark {
				move.squares[i] = strconv.Itoa(v.Board().Len() + 1 - v.Number(square))
			} else if isColumn(name) {
				move.squares[i] = string(rune('a' + 'h' - name[0]))
			}
		}
	}
}
