package figure

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/parlour/parlour/rules"
)

// exactArea is the textbook formula, with so many bits that nothing cancels.
func exactArea(t Triangle) float64 {
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(1000) }
	product := number(1.0 / 16)
	for _, signs := range [][3]float64{{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}} {
		factor := number(signs[0] * t.A)
		product.Mul(product, factor.Add(factor, number(signs[1]*t.B)).Add(factor, number(signs[2]*t.C)))
	}
	area, _ := product.Sqrt(product).Float64()
	return area
}

func TestNeedlesKeepTheirArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	needles := []Triangle{{1e50, 1e50, 1e-50}, {1e-50, 1e-50, 1e-50}, {1e50, 1e50, 1e50}}
	for range 1000 {
		long, thin := 1+random.Float64(), math.Pow10(-1-random.IntN(13))
		needles = append(needles, Triangle{long, thin, long + thin/2}, Triangle{long, 2*long - thin, long})
	}
	for _, needle := range needles {
		got, want := needle.Area(), exactArea(needle)
		if err := needle.Validate(); err != nil || math.Abs(got-want) > 1e-15*want {
			t.Fatalf("%v has area %g, want %g (%v)", needle, got, want, err)
		}
	}
}

func TestFlatSidesMakeNoTriangle(t *testing.T) {
	for b := 1.0; b < 200; b++ {
		for c := 1.0; c <= b; c++ {
			if flat := (Triangle{b / 100, (b + c) / 100, c / 100}); rules.CodeOf(flat.Validate()) != "figure-no-triangle" {
				t.Fatalf("%v passes", flat)
			}
		}
	}
}

func TestSmallAreasCountBesideALargeOne(t *testing.T) {
	figures := []Figure{Rect{1, 1}, Rect{1e8, 1e8}}
	for range 999 {
		figures = append(figures, Rect{1, 1})
	}
	if got := Total(figures); got != 1e16+1000 {
		t.Errorf("total %f", got)
	}
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		" RECTANGLE , 3 , 4 ,,": "Rect,3,4",
		`"Rect","2,5","4"`:      "Rect,2.5,4",
		`"Rect,3,4"`:            "Rect,3,4",
		";Rect;3;4":             "Rect,3,4",
		"Rect\t, 3\t, 4":        "Rect,3,4",
		"Rect: 3, 4;":           "Rect,3,4",
		"Rect 2,5  4":           "Rect,2.5,4",
		"| Rect | 3 | 4 |":      "Rect,3,4",
		"Krug\u00a02":           "Circle,2",
		"ТРОУГАО;3;4;5":         "Triangle,3,4,5",
		"Circle;1,234":          "Circle,1.234",
		"Circle;1 234,5":        "Circle,1234.5",
		"Circle;1.234,5":        "Circle,1234.5",
		`Circle,"1,234,567"`:    "Circle,1234567",
		"Circle,+.5E-7":         "Circle,5e-08",

		"":                  "figure-none",
		"Circel,2":          "figure-misspelt",
		"Hexagon,2":         "figure-unknown",
		"Square,2,3.5":      "figure-square-count",
		"Square,2,5":        "figure-square-comma",
		"Rect,3,4,Circle,2": "figure-second",
		"2,Circle":          "figure-name-first",
		"Circle,2,,,cm":     "figure-extra-cell",
		"Circle":            "figure-circle-count",
		"Rect 3,4":          "figure-rect-count",
		"Triangle;1;1;1;1":  "figure-triangle-count",
		"Circle,2,5":        "figure-circle-comma",
		"Rect,2,5,10":       "figure-rect-comma",
		"Triangle,2,5,3,4":  "figure-triangle-comma",
		"Circle\t1,234":     "figure-thousands",
		"Circle,0":          "figure-not-positive",
		"Rect,-3,-4":        "figure-not-positive",
		"Circle,1e51":       "figure-out-of-range",
		"Circle,1e999":      "figure-out-of-range",
		"Circle,NaN":        "figure-not-number",
		"Circle,Inf":        "figure-not-number",
		"Circle,0x1p2":      "figure-not-number",
		"Circle;1.2.3":      "figure-not-number",
		"Circle;2 5":        "figure-not-number",
		"Circle,2cm":        "figure-not-number",
		`Rect,3',4"`:        "figure-not-number",
		"Triangle,1,2,3":    "figure-no-triangle",
	} {
		f, err := Parse(line)
		got := rules.CodeOf(err)
		if err == nil {
			got = f.Line()
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", line, got, want)
		}
	}
}

func TestValidateRefusesWhatIsNotFinite(t *testing.T) {
	for _, f := range []Figure{Circle{math.NaN()}, Rect{1, math.Inf(1)}, Triangle{1, 1, math.NaN()}} {
		if code := rules.CodeOf(f.Validate()); code != "figure-out-of-range" {
			t.Errorf("%v gives %q", f, code)
		}
	}
}
