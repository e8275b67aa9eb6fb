// Package figure measures circles, rectangles and triangles, and reads them from text.
//
// Areas are the same to the last bit on every processor, so a match replays alike everywhere.
// Errors about a figure are [*rules.Refusal] values, worded with the Region game's messages.
//
// # What is read
//
//   - Names, in any case: Circle, Square, Rect, Rectangle, Triangle; Круг, Окружность, Квадрат, Прямоугольник,
//     Треугольник; Krug, Kružnica, Kvadrat, Pravougaonik, Trougao, in either Serbian script; Kreis, Quadrat,
//     Rechteck, Dreieck; Círculo, Cuadrado, Rectángulo, Triángulo; Cercle, Carré.
//   - The separator is whichever follows the name on that line. Cells may be quoted, padded or empty, and lines
//     end in LF, CRLF or CR.
//   - Lengths: 2.5, 2,5 (quoted, if commas are the separator), 25e-1, 1 234,5 or 1,234.5, from 1e-50 to 1e50.
//   - "Circle;1.250" may mean 1250, and is refused, if the file has decimal commas. So is a quoted "1,250",
//     unless the file has no decimal points and has semicolons or other decimal commas.
//   - A line that starts like #2 or #REF! is no comment, and nor is such an error in place of a length.
//   - A title may recur below the first figure. A line is not a title if a cell starts with a number other than
//     a date or a time, or if it has a digit together with "=" or a word like a figure's name.
//
// Triangles are measured by Kahan's form of Heron's formula, which holds for needles, and a total is a
// compensated sum.
package figure

import (
	"math"
	"strconv"

	"github.com/parlour/parlour/rules"
)

// Lengths lie between these, so that no area or sum of areas can overflow or vanish.
const (
	minLength = 1e-50
	maxLength = 1e50
)

// Figure is a plane shape: a [Circle], a [Rect] or a [Triangle].
type Figure interface {
	// Area is positive and finite if Validate finds no fault.
	Area() float64
	// Validate refuses lengths that make no such figure.
	Validate() error
	// String is the form for people: "Rect(w=3, h=4)".
	String() string
	// Line is the canonical form, which [Parse] reads back exactly: "Rect,3,4".
	Line() string
}

// Circle is given by its radius.
type Circle struct{ R float64 }

// Area implements [Figure].
func (c Circle) Area() float64 { return float64(math.Pi * c.R * c.R) }

// Validate implements [Figure].
func (c Circle) Validate() error { return validate(c.R) }

// String implements [Figure].
func (c Circle) String() string { return "Circle(r=" + format(c.R) + ")" }

// Line implements [Figure].
func (c Circle) Line() string { return "Circle," + format(c.R) }

// Rect is a rectangle, given by its width and height.
type Rect struct{ W, H float64 }

// Area implements [Figure].
func (r Rect) Area() float64 { return float64(r.W * r.H) }

// Validate implements [Figure].
func (r Rect) Validate() error { return validate(r.W, r.H) }

// String implements [Figure].
func (r Rect) String() string { return "Rect(w=" + format(r.W) + ", h=" + format(r.H) + ")" }

// Line implements [Figure].
func (r Rect) Line() string { return "Rect," + format(r.W) + "," + format(r.H) }

// Triangle is given by its three sides, in any order.
type Triangle struct{ A, B, C float64 }

// Area implements [Figure] with Kahan's arrangement of Heron's formula, which stays accurate for
// needles. Every bracket matters, and the conversions forbid fused multiply-adds.
func (t Triangle) Area() float64 {
	a, b, c := t.descending()
	outer := float64((a + (b + c)) * (c - (a - b)))
	inner := float64((c + (a - b)) * (a + (b - c)))
	return float64(math.Sqrt(float64(outer*inner)) / 4)
}

// Validate implements [Figure]. Sides that lie flat make no triangle, even if rounding lifts them
// a little, as it does 0.1, 0.2 and 0.3.
func (t Triangle) Validate() error {
	if err := validate(t.A, t.B, t.C); err != nil {
		return err
	}
	a, b, c := t.descending()
	rounding := float64(a * 0x1p-52)
	if a == b {
		rounding = 0 // Equal sides round alike, and any third side parts them.
	}
	if c-(a-b) <= rounding {
		return rules.Refuse("figure-no-triangle", "a", format(a), "b", format(b), "c", format(c))
	}
	return nil
}

// String implements [Figure].
func (t Triangle) String() string {
	return "Triangle(a=" + format(t.A) + ", b=" + format(t.B) + ", c=" + format(t.C) + ")"
}

// Line implements [Figure].
func (t Triangle) Line() string {
	return "Triangle," + format(t.A) + "," + format(t.B) + "," + format(t.C)
}

func (t Triangle) descending() (a, b, c float64) {
	return max(t.A, t.B, t.C), max(min(t.A, t.B), min(max(t.A, t.B), t.C)), min(t.A, t.B, t.C)
}

func validate(lengths ...float64) error {
	for _, length := range lengths {
		switch {
		case length <= 0:
			return rules.Refuse("figure-not-positive", "text", format(length))
		case length < minLength || length > maxLength || math.IsNaN(length):
			return outOfRange(format(length))
		}
	}
	return nil
}

func outOfRange(text string) error {
	return rules.Refuse("figure-out-of-range", "text", text, "min", format(minLength), "max", format(maxLength))
}

// FormatArea rounds an area for people: to four decimals, or to five digits if it is tiny or huge.
func FormatArea(area float64) string {
	if area < 0.1 || area >= 1e12 {
		return strconv.FormatFloat(area, 'g', 5, 64)
	}
	return strconv.FormatFloat(area, 'f', 4, 64)
}

// format writes the shortest text that reads back as x, with an exponent only at the extremes.
func format(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
