package figure

import (
	"strings"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
)

// kind is a type of figure.
type kind int

const (
	unknown kind = iota
	circle
	rect
	triangle
	square
)

const mostLengths = 3

// lengths returns how many a figure takes.
func (k kind) lengths() int { return [...]int{circle: 1, rect: 2, triangle: mostLengths, square: 1}[k] }

// names holds the names in each of Parlour's languages, the commonest first.
var names = []struct {
	text string
	kind kind
}{
	{"Circle", circle}, {"Rect", rect}, {"Triangle", triangle}, {"Rectangle", rect},
	{"Square", square}, {"Квадрат", square}, {"Kvadrat", square},
	{"Круг", circle}, {"Прямоугольник", rect}, {"Треугольник", triangle},
	{"Правоугаоник", rect}, {"Троугао", triangle},
	{"Krug", circle}, {"Pravougaonik", rect}, {"Trougao", triangle},
	{"Окружность", circle}, {"Кружница", circle}, {"Kružnica", circle},
	{"Kreis", circle}, {"Quadrat", square}, {"Rechteck", rect}, {"Dreieck", triangle},
	{"Círculo", circle}, {"Cuadrado", square}, {"Rectángulo", rect}, {"Triángulo", triangle},
	{"Circulo", circle}, {"Rectangulo", rect}, {"Triangulo", triangle},
	{"Cercle", circle}, {"Carré", square}, {"Carre", square},
}

func kindOf(word string) kind {
	for _, name := range names {
		if word == name.text {
			return name.kind // Folding case is slow outside ASCII.
		}
	}
	for _, name := range names {
		// Both cases of these letters are equally long, and lengths are quick to compare.
		if len(word) == len(name.text) && strings.EqualFold(word, name.text) {
			return name.kind
		}
	}
	return unknown
}

func (k kind) with(lengths [mostLengths]float64) Figure {
	switch k {
	case circle:
		return Circle{lengths[0]}
	case square:
		return Rect{lengths[0], lengths[0]}
	case rect:
		return Rect{lengths[0], lengths[1]}
	default:
		return Triangle{lengths[0], lengths[1], lengths[2]}
	}
}

// refuseName explains a line whose first cell names no figure.
func refuseName(cells []string) error {
	word := excerpt(cells[0])
	if lengthLike().MatchString(word) {
		return rules.Refuse("figure-name-first", "text", word)
	}
	if near := nearest(word); near != "" {
		return rules.Refuse("figure-misspelt", "text", word, "near", near)
	}
	return rules.Refuse("figure-unknown", "text", word)
}

// nearest returns the name of which word is most likely a slip, or "".
func nearest(word string) (near string) {
	typed := []rune(strings.ToLower(word))
	fewest := len(typed)
	for _, name := range names {
		allowed := min(2, utf8.RuneCountInString(name.text)/3)
		if n := edits(typed, []rune(strings.ToLower(name.text))); n <= allowed && n < fewest {
			near, fewest = name.text, n
		}
	}
	return near
}

// edits is the Levenshtein distance.
func edits(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
