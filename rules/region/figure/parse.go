package figure

import (
	"strings"

	"github.com/parlour/parlour/rules"
)

// Parse reads one valid figure, such as "Rect,2.5,10". The name may be in any of Parlour's languages,
// in any case. Cells may be padded or quoted, and parted by commas, semicolons, tabs, bars or spaces.
// A decimal comma is understood wherever it cannot be taken for a separator.
func Parse(line string) (Figure, error) {
	var numbers notation
	cells, separator := cellsOf(line, nil)
	f, err := build(cells, separator, &numbers)
	if err != nil {
		return nil, err
	}
	if _, err := numbers.checkAmbiguous(); err != nil {
		return nil, err
	}
	return f, nil
}

// build makes a figure of a line's cells.
func build(cells []string, separator byte, numbers *notation) (Figure, error) {
	if len(cells) == 0 {
		return nil, rules.Refuse("figure-none")
	}
	k := kindOf(cells[0])
	if k == unknown {
		return nil, refuseName(cells)
	}
	var lengths [mostLengths]float64
	for i, cell := range cells[1:] {
		length, err := numbers.read(cell, separator)
		if err != nil && kindOf(cell) != unknown {
			return nil, rules.Refuse("figure-second", "text", excerpt(cell))
		}
		if err != nil && i >= k.lengths() {
			return nil, rules.Refuse("figure-extra-cell", "text", excerpt(cell))
		}
		if err != nil {
			return nil, err
		}
		if i < len(lengths) {
			lengths[i] = length
		}
	}
	if len(cells)-1 != k.lengths() {
		return nil, refuseCount(k, cells[1:], separator)
	}
	f := k.with(lengths)
	if err := f.Validate(); err != nil {
		return nil, err
	}
	return f, nil
}

// refuseCount explains a wrong number of lengths. Too many may come of a decimal comma.
func refuseCount(k kind, cells []string, separator byte) error {
	for i := 1; i < len(cells) && len(cells) > k.lengths() && separator == ','; i++ {
		if both := cells[i-1] + cells[i]; digitsOf(both) == both {
			comma := excerpt(cells[i-1] + "," + cells[i])
			return refuseDecimalComma(k, comma, strings.Replace(comma, ",", ".", 1))
		}
	}
	switch k {
	case circle:
		return rules.Refuse("figure-circle-count")
	case square:
		return rules.Refuse("figure-square-count")
	case rect:
		return rules.Refuse("figure-rect-count")
	default:
		return rules.Refuse("figure-triangle-count")
	}
}

func refuseDecimalComma(k kind, comma, point string) error {
	switch k {
	case circle:
		return rules.Refuse("figure-circle-comma", "comma", comma, "point", point)
	case square:
		return rules.Refuse("figure-square-comma", "comma", comma, "point", point)
	case rect:
		return rules.Refuse("figure-rect-comma", "comma", comma, "point", point)
	default:
		return rules.Refuse("figure-triangle-comma", "comma", comma, "point", point)
	}
}
