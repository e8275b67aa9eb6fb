package drawing

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/parlour/parlour/rules/region/figure"
)

func rectangle(b Box) image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height) }

func TestAnyListIsDrawnApartInOrderAndToScale(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{0, 1, 2, 6, 20, 24, 300} {
		for _, scale := range []float64{1e-49, 0.001, 0.1, 1, 4, 1000, 1e49} {
			figures := make([]figure.Figure, count)
			for i := range figures {
				a, b := scale*(1+rng.Float64()), scale*(1+rng.Float64())
				figures[i] = []figure.Figure{figure.Circle{R: a}, figure.Rect{W: a, H: b}, figure.Triangle{A: a, B: b, C: (a + b) * 0.7}}[i%3]
			}
			d := Lay(figures)
			cells := []Box{d.Cell(d.Square)}
			for i, shape := range d.Shapes {
				step := d.Side / float64(d.Square.Box.Width)
				if ratio := shape.Area() * step * step / figures[i].Area(); math.Abs(ratio-1) > 0.04 {
					t.Fatalf("%v is drawn at %.3f of its area", figures[i], ratio)
				}
				cell, last := d.Cell(shape), cells[i]
				if !rectangle(cell).In(image.Rect(0, 0, d.Width, d.Height)) || !rectangle(shape.Box).In(rectangle(cell)) {
					t.Fatalf("%+v or its cell sticks out of a sheet of %d×%d", shape, d.Width, d.Height)
				}
				if cell.X < last.X && cell.Y < last.Y+last.Height {
					t.Fatalf("%+v comes before %+v", cell, last)
				}
				for _, other := range cells {
					if rectangle(cell).Overlaps(rectangle(other)) {
						t.Fatalf("%+v overlaps %+v", cell, other)
					}
				}
				cells = append(cells, cell)
			}
		}
	}
}

func TestATriangleStandsOnItsLongestSide(t *testing.T) {
	d := Lay([]figure.Figure{figure.Triangle{A: 4, B: 5, C: 3}})
	// At 100 steps a unit: the base is 5, the height 2.4, and its foot 1.8 from the shortest side's end.
	if got := d.Shapes[0]; d.Square.Box.Width != 100 || got.Box.Width != 500 || got.Box.Height != 240 || got.Apex != 180 {
		t.Errorf("got %+v beside %+v", got, d.Square)
	}
}

func TestTheSquareSuitsTheLongestFigure(t *testing.T) {
	for length, want := range map[float64]float64{0.003: 0.001, 0.09: 0.01, 0.1: 1, 20: 1, 21: 10, 5000: 1000} {
		if got := Lay([]figure.Figure{figure.Rect{W: length, H: length / 2}}).Side; got != want {
			t.Errorf("a length of %v has a square of %v, want %v", length, got, want)
		}
	}
}

func TestRoughSizes(t *testing.T) {
	for squares, want := range map[float64]int{0.4: 0, 0.6: 1, 3.9: 3, 12.4: 10, 12.6: 15, 400: 400} {
		if got := rough(squares); got != want {
			t.Errorf("%v squares are roughly %d, want %d", squares, got, want)
		}
	}
}
