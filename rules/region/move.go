package region

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
	"github.com/parlour/parlour/rules/region/figure"
)

// cutWord parts a move into its first word, in lower case, and the rest.
func cutWord(move string) (word, rest string) {
	end := strings.IndexFunc(move+" ", unicode.IsSpace)
	return strings.ToLower(move[:end]), strings.TrimSpace(move[end:])
}

// parseFigures reads figures that are parted by slashes or line ends.
func parseFigures(text string) ([]figure.Figure, error) {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '/' || r == '\n' })
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	if len(lines) < MinFigures || len(lines) > MaxFigures {
		return nil, rules.Refuse("region-size", "min", MinFigures, "max", MaxFigures, "have", len(lines))
	}
	figures := make([]figure.Figure, len(lines))
	for i, line := range lines {
		f, err := figure.Parse(strings.TrimSpace(line))
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
			return nil, refusal.Pointing(Letter(i))
		}
		figures[i] = f
	}
	return figures, nil
}

// decimal has a point or a comma, and no sign or exponent.
var decimal = lazy.Regexp(`^\d{0,6}([.,]\d{1,20})?$`)

func parseTotal(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || value == 0 || !decimal().MatchString(text) {
		return 0, rules.Refuse("bad-total").Pointing(totalWord)
	}
	return value, nil
}

// parseRank reads letters, with or without commas and spaces between them, of this many figures.
func parseRank(text string, figures int) ([]int, error) {
	var rank []int
	for _, letter := range strings.ToUpper(text) {
		switch index := int(letter - 'A'); {
		case letter == ',' || unicode.IsSpace(letter):
		case index < 0 || index >= figures:
			return nil, rules.Refuse("bad-letter", "last", Letter(figures-1))
		case slices.Contains(rank, index):
			return nil, rules.Refuse("ranked-twice", "figure", Letter(index)).Pointing(Letter(index))
		default:
			rank = append(rank, index)
		}
	}
	if len(rank) != Ranked {
		return nil, rules.Refuse("rank-five").Pointing(rankWord)
	}
	return rank, nil
}

func lines(figures []figure.Figure) []string {
	list := make([]string, len(figures))
	for i, f := range figures {
		list[i] = f.Line()
	}
	return list
}

func setMove(figures []figure.Figure) string {
	return setWord + " " + strings.Join(lines(figures), " / ")
}

func totalMove(value float64) string { return totalWord + " " + totalText(value) }

func totalText(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func rankMove(rank []int) string { return rankWord + " " + strings.Join(letters(rank), ",") }
