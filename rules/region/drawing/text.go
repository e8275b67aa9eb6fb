package drawing

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

// Text draws the sheet for a terminal, whose characters are twice as high as they are wide. Each
// shape is filled with its letter, from A to Z and round again, and the square with "#". A shape
// smaller than a character gets one.
func (d Drawing) Text(columns int) string {
	if columns < 1 || d.Width == 0 {
		return ""
	}
	step := float64(d.Width) / float64(columns)
	rows := make([][]byte, 1+int(float64(d.Height)/step/2))
	for row := range rows {
		rows[row] = bytes.Repeat([]byte{' '}, columns)
	}
	paint := func(shape Shape, mark byte) {
		box := shape.Box
		for row, line := range rows {
			for column := range line {
				x, y := (float64(column)+0.5)*step, (float64(row)+0.5)*2*step
				if shape.covers(x-float64(box.X), y-float64(box.Y)) {
					line[column] = mark
				}
			}
		}
		rows[int(float64(box.Y+box.Height/2)/step/2)][int(float64(box.X+box.Width/2)/step)] = mark
	}
	paint(d.Square, '#')
	for i, shape := range d.Shapes {
		paint(shape, 'A'+byte(i%26))
	}
	lines := make([]string, len(rows))
	for row, line := range rows {
		lines[row] = strings.TrimRight(string(line), " ")
	}
	lines = slices.CompactFunc(lines, func(a, b string) bool { return a == "" && b == "" })
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// covers reports whether a point, measured from the corner of the shape's box, is inside the shape.
func (s Shape) covers(x, y float64) bool {
	width, height, apex := float64(s.Box.Width), float64(s.Box.Height), float64(s.Apex)
	switch {
	case x < 0 || y < 0 || x > width || y > height:
		return false
	case s.Kind == Circle:
		return math.Hypot(x-width/2, y-height/2) <= width/2
	case s.Kind == Triangle:
		return (apex-x)*height <= apex*y && (x-apex)*height <= (width-apex)*y
	default:
		return true
	}
}
