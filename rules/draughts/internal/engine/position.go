package engine

import "math/bits"

// Colour is a side.
type Colour uint8

// White starts on the high numbers and moves towards row 0.
const (
	White Colour = iota
	Black
)

// Other returns the opposite colour.
func (c Colour) Other() Colour { return c ^ 1 }

// Letter returns "W" or "B".
func (c Colour) Letter() string { return "WB"[c : c+1] }

// Position is where the pieces stand and who moves. Equal positions compare equal.
type Position struct {
	White, Black Set
	// Kings holds the kings of both colours.
	Kings Set
	Turn  Colour
}

// Pieces returns the men and kings of one colour.
func (p Position) Pieces(c Colour) Set {
	if c == White {
		return p.White
	}
	return p.Black
}

// Move is a move apart from the way that it goes, so the same move always compares equal.
type Move struct {
	Victims  Set
	From, To Square
	// Crowns is set when a man becomes a king.
	Crowns bool
}

// Play returns the position after a legal move.
func (p Position) Play(m Move) Position {
	// A capture can end where it began, and then the two cancel out.
	moved := m.From.Set() ^ m.To.Set()
	if p.Kings.Has(m.From) {
		p.Kings ^= moved
	} else if m.Crowns {
		p.Kings |= m.To.Set()
	}
	p.Kings &^= m.Victims
	if p.Turn == White {
		return Position{p.White ^ moved, p.Black &^ m.Victims, p.Kings, Black}
	}
	return Position{p.White &^ m.Victims, p.Black ^ moved, p.Kings, White}
}

// Turned returns the same position with the colours exchanged and the board turned round.
func (v *Variant) Turned(p Position) Position {
	spare := bits.LeadingZeros64(uint64(v.board))
	turn := func(s Set) Set { return Set(bits.Reverse64(uint64(s)) >> spare) }
	return Position{White: turn(p.Black), Black: turn(p.White), Kings: turn(p.Kings), Turn: p.Turn.Other()}
}
