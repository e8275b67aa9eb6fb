// Package engine generates the moves of Russian, English, Brazilian and International draughts,
// and reads and writes positions and moves. It knows nothing of seats or draws.
//
// [Variant.AppendMoves] and [Position.Play] are what a search needs, and allocate nothing.
// [Variant.Routes] and [Variant.Match] also give the squares on the way, for people.
package engine

import (
	"strings"
	"sync"
)

// Variant is a set of rules. There are four, and they never change.
type Variant struct {
	Name string
	// Size is the number of rows and of columns.
	Size int
	// Opens is the colour that moves first.
	Opens Colour
	// Lettered variants write squares as "c3", the others as "22". All read both.
	Lettered bool
	// Flying lets kings move any distance, and men capture backwards.
	Flying bool
	// Majority allows only the captures that take the most pieces.
	Majority bool
	// crownsInPassing makes a man that meets the far row in a capture go on as a king.
	crownsInPassing bool

	board   Set
	farRow  [2]Set // by colour
	initial Position
	names   [64]string // by square
	written []Square   // in the order of a FEN
}

// The variants.
var (
	Russian       = layOut(Variant{Name: "russian", Size: 8, Lettered: true, Flying: true, crownsInPassing: true})
	English       = layOut(Variant{Name: "english", Size: 8, Opens: Black})
	Brazilian     = layOut(Variant{Name: "brazilian", Size: 8, Lettered: true, Flying: true, Majority: true})
	International = layOut(Variant{Name: "international", Size: 10, Flying: true, Majority: true})
)

// Variants lists the variants, the default first.
func Variants() []*Variant { return []*Variant{Russian, English, Brazilian, International} }

// OnFirstUse returns a function that loads something for a variant once, and panics if that fails.
// It is for embedded files, of which the tests load every variant's.
func OnFirstUse[T any](load func(*Variant) (T, error)) func(*Variant) T {
	loaders := map[*Variant]func() T{}
	for _, v := range Variants() {
		loaders[v] = sync.OnceValue(func() T {
			loaded, err := load(v)
			if err != nil {
				panic(err)
			}
			return loaded
		})
	}
	return func(v *Variant) T { return loaders[v]() }
}

// Named returns the variant with this name, in either case, or nil.
func Named(name string) *Variant {
	for _, v := range Variants() {
		if strings.EqualFold(v.Name, name) {
			return v
		}
	}
	return nil
}

func layOut(v Variant) *Variant {
	v.board = v.rows(0, v.Size)
	v.farRow = [2]Set{White: v.rows(0, 1), Black: v.rows(v.Size-1, v.Size)}
	v.initial = Position{White: v.rows(v.Size/2+1, v.Size), Black: v.rows(0, v.Size/2-1), Turn: v.Opens}
	v.nameSquares()
	return &v
}

func (v *Variant) rows(from, to int) (set Set) {
	for row := from; row < to; row++ {
		for column := range v.Size {
			if square, dark := v.At(row, column); dark {
				set |= square.Set()
			}
		}
	}
	return set
}

// Start returns the position that a game starts from.
func (v *Variant) Start() Position { return v.initial }

// Board returns all the dark squares.
func (v *Variant) Board() Set { return v.board }
