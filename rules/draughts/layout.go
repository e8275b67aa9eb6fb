package draughts

import (
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// Layout is what it takes to draw a variant's board.
type Layout struct {
	// Size is the number of rows and of columns.
	Size int
	// Lettered is set where squares have names such as "c3" rather than numbers.
	Lettered bool
	// Colours is indexed by seat.
	Colours [2]string
	// Flying is set where kings move any distance and men capture backwards.
	Flying bool
	// Majority is set where a capture must take the most pieces.
	Majority bool

	variant *engine.Variant
}

// LayoutOf returns the layout for a value of the option "variant", or else for its default.
func LayoutOf(variant string) Layout {
	v := engine.Named(variant)
	if v == nil {
		v = engine.Russian
	}
	return Layout{
		Size: v.Size, Lettered: v.Lettered, Colours: [2]string{v.Opens.Letter(), v.Opens.Other().Letter()},
		Flying: v.Flying, Majority: v.Majority, variant: v,
	}
}

// Square names the square in a row and column, counted from 0 at White's far left. A light square
// has no name.
func (l Layout) Square(row, column int) string {
	if square, dark := l.variant.At(row, column); dark {
		return l.variant.SquareName(square)
	}
	return ""
}
