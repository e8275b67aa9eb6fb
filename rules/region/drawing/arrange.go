package drawing

import "math"

// Cell returns the room that a shape has to itself, with its caption. No two cells overlap.
func (d Drawing) Cell(s Shape) Box {
	width, margin := max(s.Box.Width, 2*d.Caption)+d.Caption/3, d.Caption/3
	return Box{X: s.Box.X - (width-s.Box.Width)/2, Y: s.Box.Y - margin, Width: width, Height: margin + s.Box.Height + d.Caption}
}

// arrange places shapes in rows, on the narrowest sheet that is a little wider than it is high.
// Captions are a fixed part of the sheet's width, so that they read the same at any scale.
func arrange(shapes []Shape) Drawing {
	captionsAcross := max(16, int(4*math.Sqrt(float64(len(shapes)))))
	// The shapes stay as they are while the sheet grows, and empty cells alone always fit.
	for caption := 6; ; caption += 1 + caption/50 {
		d := Drawing{Width: caption * captionsAcross, Caption: caption}
		if d.fill(shapes) && 10*d.Height <= 9*d.Width {
			return d
		}
	}
}

// fill sets the sheet's height and each shape's place. It reports false if a shape is too wide.
func (d *Drawing) fill(shapes []Shape) bool {
	for len(shapes) > 0 {
		count, free, tallest := 0, d.Width, 0
		for _, shape := range shapes {
			width := d.Cell(shape).Width
			if width > free {
				break
			}
			count, free, tallest = count+1, free-width, max(tallest, shape.Box.Height)
		}
		if count == 0 {
			return false
		}
		baseline, space, x := d.Height+d.Caption/3+tallest, free/(count+1), 0
		for i := range count {
			box, width := &shapes[i].Box, d.Cell(shapes[i]).Width
			box.X, box.Y = x+space+(width-box.Width)/2, baseline-box.Height
			x += space + width
		}
		d.Height, shapes = baseline+d.Caption, shapes[count:]
	}
	return true
}
