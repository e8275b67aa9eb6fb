// Package drawing lays figures out on a sheet: to scale, apart, in the order given, and beside a
// square that shows the scale.
//
// Every length is rounded to whole steps before anything is placed, so a drawing tells nothing
// finer than a step, and is the same on every processor. The longest figure spans at most 500 steps.
package drawing

import (
	"math"
	"slices"

	"github.com/parlour/parlour/rules/region/figure"
)

// The kinds of [Shape].
const (
	Circle   = "circle"
	Rect     = "rect"
	Triangle = "triangle"
)

// The square has side 1 while the longest figure is from MinLength to MaxLength long.
const (
	MinLength = 0.1
	MaxLength = 20
)

// Drawing is a sheet of figures. It is measured in steps, from its top left corner.
type Drawing struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Caption is the height of the strip that is kept free under each shape.
	Caption int `json:"caption"`
	// Square shows the scale. It stands for a square whose side is Side, a power of ten.
	Square Shape   `json:"square"`
	Side   float64 `json:"side"`
	// Shapes holds one shape for each figure.
	Shapes []Shape `json:"shapes"`
}

// Box is an upright rectangle on the sheet.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Shape is a figure that fills its box. A triangle stands on its longest side.
type Shape struct {
	Kind string `json:"kind"`
	Box  Box    `json:"box"`
	// Apex is how far a triangle's top corner is from the left of its box.
	Apex int `json:"apex,omitempty"`
	// Rough is about how many of the drawing's squares the shape covers, for those who cannot see
	// it: 1, 2, 3, 5, 7, 10, 15, 20, 30 and so on, or 0 for well under one.
	Rough int `json:"rough"`
}

// Lay draws any list of valid figures. No shape is thinner than one step.
func Lay(figures []figure.Figure) Drawing {
	longest := 0.0
	for _, f := range figures {
		length, _ := Extent(f)
		longest = max(longest, length)
	}
	side := squareSide(longest)
	unit := 25
	for max(longest/side, 1)*float64(unit) <= 250 {
		unit *= 2
	}
	steps := func(length float64) int { return int(math.Round(length / side * float64(unit))) }

	shapes := []Shape{{Kind: Rect, Box: Box{Width: unit, Height: unit}, Rough: 1}}
	for _, f := range figures {
		o := outlineOf(f)
		shape := Shape{Kind: o.kind, Box: Box{Width: max(1, steps(o.width)), Height: max(1, steps(o.height))}, Apex: steps(o.apex)}
		shape.Rough = rough(shape.Area() / float64(unit*unit))
		shapes = append(shapes, shape)
	}
	d := arrange(shapes)
	d.Square, d.Side, d.Shapes = shapes[0], side, shapes[1:]
	return d
}

// squareSide returns the power of ten that suits a figure this long.
func squareSide(longest float64) float64 {
	const limit = 308 // of a float64's decimal exponent
	power := 0
	for power < limit && longest > MaxLength*math.Pow10(power) {
		power++
	}
	if 0 < longest && longest < MinLength {
		for power > -limit && longest < math.Pow10(power) {
			power--
		}
	}
	return math.Pow10(power)
}

var roughSizes = []int{1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 400}

func rough(squares float64) int {
	below := 0
	for _, size := range roughSizes {
		if 2*squares < float64(below+size) {
			break
		}
		below = size
	}
	return below
}

// Area is the shape's area as drawn, in square steps.
func (s Shape) Area() float64 {
	box := float64(s.Box.Width * s.Box.Height)
	switch s.Kind {
	case Circle:
		return box * (math.Pi / 4)
	case Triangle:
		return box / 2
	default:
		return box
	}
}

// Extent returns how long a figure is, and how wide. A triangle is as long as its longest side,
// and as wide as its height above that side.
func Extent(f figure.Figure) (length, width float64) {
	o := outlineOf(f)
	return max(o.width, o.height), min(o.width, o.height)
}

// outline is a shape before it is rounded.
type outline struct {
	kind                string
	width, height, apex float64
}

func outlineOf(f figure.Figure) outline {
	switch f := f.(type) {
	case figure.Circle:
		return outline{kind: Circle, width: 2 * f.R, height: 2 * f.R}
	case figure.Rect:
		return outline{kind: Rect, width: f.W, height: f.H}
	case figure.Triangle:
		sides := []float64{f.A, f.B, f.C}
		slices.Sort(sides)
		left, right, base := sides[0], sides[1], sides[2]
		// The conversion keeps the product from being fused with the sum, as some processors would.
		apex := (base + float64((left-right)/base*(left+right))) / 2
		return outline{kind: Triangle, width: base, height: f.Area() / base * 2, apex: max(0, apex)}
	default:
		panic("drawing: a figure of an unknown kind")
	}
}
