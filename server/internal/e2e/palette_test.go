package e2e

import (
	"image"
	"image/color"
	"image/draw"
)

// paletted redraws a picture in 256 colours, which makes its file less than half the size. Each next
// colour is the one that those chosen so far serve worst, by its distance from them and its area.
func paletted(picture image.Image) *image.Paletted {
	var colours []color.RGBA
	area, bounds := map[color.RGBA]int{}, picture.Bounds()
	flat := image.NewRGBA(bounds)
	draw.Draw(flat, bounds, picture, bounds.Min, draw.Src)
	for i := range bounds.Dx() * bounds.Dy() {
		colour := flat.RGBAAt(bounds.Min.X+i%bounds.Dx(), bounds.Min.Y+i/bounds.Dx())
		if area[colour]++; area[colour] == 1 {
			colours = append(colours, colour)
		}
	}
	var palette color.Palette
	loss := make([]int, len(colours))
	for next := 0; len(palette) < min(256, len(colours)); {
		chosen := colours[next]
		palette = append(palette, chosen)
		for i, colour := range colours {
			if lost := area[colour] * squaredDistance(colour, chosen); len(palette) == 1 || lost < loss[i] {
				loss[i] = lost
			}
		}
		for i := range loss {
			if loss[i] > loss[next] {
				next = i
			}
		}
	}
	redrawn := image.NewPaletted(bounds, palette)
	draw.Draw(redrawn, bounds, flat, bounds.Min, draw.Src)
	return redrawn
}

func squaredDistance(a, b color.RGBA) int {
	square := func(x, y uint8) int { return (int(x) - int(y)) * (int(x) - int(y)) }
	return square(a.R, b.R) + square(a.G, b.G) + square(a.B, b.B) + square(a.A, b.A)
}
