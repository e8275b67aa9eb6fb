package engine

import (
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
)

// FEN writes a position with every square listed, such as "W:Wa1,Kc3:Bh8".
func (v *Variant) FEN(p Position) string {
	fen := append(make([]byte, 0, 256), p.Turn.Letter()...)
	for _, colour := range []Colour{White, Black} {
		fen = append(append(fen, ':'), colour.Letter()...)
		left := p.Pieces(colour)
		for _, square := range v.written {
			if !left.Has(square) {
				continue
			}
			if p.Kings.Has(square) {
				fen = append(fen, 'K')
			}
			fen = append(fen, v.names[square]...)
			if left &^= square.Set(); left != 0 {
				fen = append(fen, ',')
			}
		}
	}
	return string(fen)
}

// fenPattern matches the turn and the two armies, amid what people paste with them: the PDN tag,
// quotes, move counters and a full stop.
var fenPattern = lazy.Regexp(`^(?:\[FEN)?"?([WB]):([WB])([^:]*):([WB])([^:."]*)(?::[HF]\d+)*\.?"?\]?$`)

// ParseFEN reads a position, in either case and with any spaces. Squares are lettered or numbered,
// and numbers may come in ranges such as "31-50". Its error is a [*rules.Refusal].
func (v *Variant) ParseFEN(text string) (Position, error) {
	// Spaces go only beside punctuation and letters, so that "1 2" does not become square 12.
	parts := fenPattern().FindStringSubmatch(looseSpace().ReplaceAllString(strings.ToUpper(strings.TrimSpace(text)), "$1"))
	if turn := unknownTurn().FindStringSubmatch(text); parts == nil && turn != nil {
		return Position{}, rules.Refuse("fen-turn", "text", turn[1])
	}
	if parts == nil || parts[2] == parts[4] {
		return Position{}, rules.Refuse("fen-form")
	}
	colours := map[string]Colour{"W": White, "B": Black}
	p := Position{Turn: colours[parts[1]]}
	for _, army := range [][]string{parts[2:4], parts[4:6]} {
		for item := range strings.FieldsFuncSeq(army[1], func(r rune) bool { return r == ',' }) {
			if err := v.place(&p, colours[army[0]], item); err != nil {
				return Position{}, err
			}
		}
	}
	if most := v.initial.White.Len(); p.White.Len() > most || p.Black.Len() > most {
		return Position{}, rules.Refuse("fen-too-many", "limit", most)
	}
	return p, nil
}

// unknownTurn matches a position that opens with a sign in place of the side to move.
var unknownTurn = lazy.Regexp(`^\s*([?*-])\s*:`)

var looseSpace = lazy.Regexp(`\s*([^\d\s])\s*`)

// place adds the pieces of one item of a FEN: "C3", "K5" or "31-50".
func (v *Variant) place(p *Position, colour Colour, item string) error {
	span, kings := strings.CutPrefix(item, "K")
	low, high, isRange := strings.Cut(span, "-")
	if !isRange {
		high = low
	}
	first, okFirst := v.ParseSquare(low)
	last, okLast := v.ParseSquare(strings.TrimPrefix(high, "K"))
	if !okFirst || !okLast || last < first || isRange && strings.ContainsAny(span, "ABCDEFGHIJ") {
		return rules.Refuse("fen-square", "square", strings.ToLower(string([]rune(item)[:min(len([]rune(item)), 12)])))
	}
	squares := v.board & (last.Set()<<1 - first.Set())
	if twice := squares & (p.White | p.Black); twice != 0 {
		return rules.Refuse("fen-twice", "square", v.SquareName(twice.First()))
	}
	if kings {
		p.Kings |= squares
	} else if uncrowned := squares & v.farRow[colour]; uncrowned != 0 {
		return rules.Refuse("fen-uncrowned", "square", v.SquareName(uncrowned.First()))
	}
	if colour == White {
		p.White |= squares
	} else {
		p.Black |= squares
	}
	return nil
}
