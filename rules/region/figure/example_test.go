package figure_test

import (
	"fmt"

	"github.com/parlour/parlour/rules/region/figure"
)

func ExampleParse() {
	for _, line := range []string{"Circle,2", "прямоугольник; 2,5; 10", "Triangle 3 4 5", "Triangle,1,2,9"} {
		f, err := figure.Parse(line)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Printf("%s is %v, of area %.2f\n", f.Line(), f, f.Area())
	}
	// Output:
	// Circle,2 is Circle(r=2), of area 12.57
	// Rect,2.5,10 is Rect(w=2.5, h=10), of area 25.00
	// Triangle,3,4,5 is Triangle(a=3, b=4, c=5), of area 6.00
	// refused: figure-no-triangle
}
