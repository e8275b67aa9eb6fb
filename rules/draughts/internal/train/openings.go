package main

import (
	"cmp"
	"hash/crc32"
	"slices"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// An opening is the position after openingPlies. A third of them are held out of self-play.
const openingPlies = 4

func checksum(v *engine.Variant, p engine.Position) uint32 {
	return crc32.ChecksumIEEE([]byte(v.FEN(p)))
}

func isHeldOut(v *engine.Variant, opening engine.Position) bool { return checksum(v, opening)%3 == 0 }

// heldOutOpenings returns those with equal sides and no capture to make, in an order that is as good as random.
func heldOutOpenings(v *engine.Variant) []engine.Position {
	openings := []engine.Position{v.Start()}
	for range openingPlies {
		var next []engine.Position
		for _, p := range openings {
			for _, move := range v.AppendMoves(nil, p) {
				next = append(next, p.Play(move))
			}
		}
		openings = next
	}
	openings = slices.DeleteFunc(openings, func(p engine.Position) bool {
		return !isHeldOut(v, p) || v.CanCapture(p) || p.White.Len() != p.Black.Len()
	})
	slices.SortFunc(openings, func(a, b engine.Position) int { return cmp.Compare(checksum(v, a), checksum(v, b)) })
	return slices.Compact(openings)
}
