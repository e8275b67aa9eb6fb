package draughts

import (
	"math"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/search"
)

// limit draws a match once each side has made a number of moves in a row that count towards it.
type limit struct {
	reason string
	moves  int
	counts func(step) bool
}

func (l limit) reached(plies uint8) bool { return int(plies) >= 2*l.moves }

// count returns the counts after a step, and whether one of them has reached its limit.
func count(limits []limit, before search.Counts, s step) (after search.Counts, drawn bool) {
	for i, limit := range limits {
		if limit.counts(s) {
			after[i] = before[i] + 1
			drawn = drawn || limit.reached(after[i])
		}
	}
	return after, drawn
}

// leeway returns how many plies can be played before any limit could be reached.
func leeway(limits []limit, counts search.Counts) int {
	plies := math.MaxInt
	for i, limit := range limits {
		plies = min(plies, 2*limit.moves-int(counts[i]))
	}
	return plies
}

// step is a move with the positions on either side of it.
type step struct {
	engine.Move
	before, after engine.Position
}

var (
	limits         = limitsWith(func(e ending) bool { return (e.king|e.army)&longDiagonal == e.king })
	originalLimits = limitsWith(func(e ending) bool { return e.king&longDiagonal != 0 })

	// longDiagonal is a1–h8.
	longDiagonal = func() (set engine.Set) {
		for row := range engine.Russian.Size {
			square, _ := engine.Russian.At(row, engine.Russian.Size-1-row)
			set |= square.Set()
		}
		return set
	}()
)

// limits returns a variant's limits. The lone king must have the long diagonal to itself, while under
// the original rules it only had to stand on it.
func (r revision) limits(variant *engine.Variant) []limit {
	if r == original {
		return originalLimits[variant]
	}
	return limits[variant]
}

func limitsWith(holdsLongDiagonal func(ending) bool) map[*engine.Variant][]limit {
	twoAgainstKing := limit{"lone-king", 5, loneKing(func(e ending) bool { return e.army.Len() <= 2 })}
	smallBoard := []limit{
		twoAgainstKing,
		{"long-diagonal", 5, loneKing(func(e ending) bool { return e.army.Len() == 3 && holdsLongDiagonal(e) })},
		{"lone-king", 15, loneKing(func(e ending) bool { return e.armyKings.Len() >= 3 })},
		{"no-progress", 15, kingsOnly},
		{"same-balance", 30, sameBalance(4, 5)},
		{"same-balance", 60, sameBalance(6, 7)},
	}
	return map[*engine.Variant][]limit{
		engine.Russian:   smallBoard,
		engine.Brazilian: smallBoard,
		engine.English:   {{"no-progress", 40, kingsOnly}},
		engine.International: {
			twoAgainstKing,
			{"lone-king", 16, loneKing(func(e ending) bool { return e.army.Len() == 3 })},
			{"no-progress", 25, kingsOnly},
		},
	}
}

func kingsOnly(s step) bool { return s.Victims == 0 && s.before.Kings.Has(s.From) }

// sameBalance counts moves that neither take nor crown, while both sides have a king.
func sameBalance(fewest, most int) func(step) bool {
	return func(s step) bool {
		p := s.before
		pieces := (p.White | p.Black).Len()
		return s.Victims == 0 && !s.Crowns && p.White&p.Kings != 0 && p.Black&p.Kings != 0 && fewest <= pieces && pieces <= most
	}
}

// ending is a lone king against an army that has a king.
type ending struct{ king, army, armyKings engine.Set }

// loneKing counts moves for as long as the position is an ending that fits.
func loneKing(fits func(ending) bool) func(step) bool {
	faces := func(king, army, kings engine.Set) bool {
		return king.Len() == 1 && king&kings != 0 && army&kings != 0 && fits(ending{king, army, army & kings})
	}
	holds := func(p engine.Position) bool {
		return faces(p.White, p.Black, p.Kings) || faces(p.Black, p.White, p.Kings)
	}
	return func(s step) bool { return holds(s.before) && holds(s.after) }
}

// progress is what the draw rules remember.
type progress struct {
	// plies has a count for each of the variant's limits.
	plies search.Counts
	// seen leads from this position back to the last move that cannot be undone.
	seen *seenPosition
}

type seenPosition struct {
	position engine.Position
	earlier  *seenPosition
}

func (p progress) after(limits []limit, position engine.Position, move engine.Move) progress {
	s := step{move, position, position.Play(move)}
	next := progress{seen: &seenPosition{position: s.after}}
	next.plies, _ = count(limits, p.plies, s)
	if kingsOnly(s) {
		next.seen.earlier = p.seen
	}
	return next
}

// draw returns the reason for which the match is drawn, or "".
func (p progress) draw(limits []limit) string {
	if p.occurrences() >= 3 {
		return "repetition"
	}
	for i, limit := range limits {
		if limit.reached(p.plies[i]) {
			return limit.reason
		}
	}
	return ""
}

func (p progress) occurrences() (n int) {
	for seen := p.seen; seen != nil; seen = seen.earlier {
		if seen.position == p.seen.position {
			n++
		}
	}
	return n
}
