package evaluate

import "github.com/parlour/parlour/rules/draughts/internal/engine"

// Patterns scores a position by its material and by a weight for each of its features. Most features
// are windows: how the men stand in a block of four rows and four columns. Each side's features are
// read with the board turned its way, so the two share all weights.
type Patterns struct {
	*board
	// windows has each window's lowest square. A window in the far half is a near one of the other side.
	windows []engine.Square
	Weights []Weight
}

// Weight is a feature's worth on a full board and on an empty one, in [Unit]s of a point.
type Weight struct{ Early, Late int16 }

// Unit is how many parts of a point a weight counts in.
const Unit = 8

// A window has eight dark squares, each empty or with a man of either side. Its state is a number
// in base 3, with the top row lowest.
const (
	windowStates = 6561
	windowMask   = 0b11<<16 | 0b11<<11 | 0b11<<5 | 0b11
)

// The features come in groups, of which these are the first indexes. A position has one feature of
// each group, but one for each king's square, and the turn only for the side to move.
const (
	turnFeature      = 0
	leadFeatures     = turnFeature + 1
	stepFeatures     = leadFeatures + 9
	reachFeatures    = stepFeatures + 32
	kingFeatures     = reachFeatures + 32
	wingFeatures     = kingFeatures + 64
	materialFeatures = wingFeatures + 9*9
	// windowFeatures is followed by windowStates for each window.
	windowFeatures = materialFeatures + 32*32
)

// MostFeatures bounds one side's features.
const MostFeatures = 48

// NewPatterns returns a variant's evaluation with all its weights at 0.
func NewPatterns(v *engine.Variant) *Patterns {
	e := &Patterns{board: boardOf(v)}
	last := v.Size - 4
	for row := range last + 1 {
		for column := row % 2; column <= last; column += 2 {
			if near := row*v.Size+column >= (last-row)*v.Size+last-column; near && (row%2 == 0 || v.Size == 8) {
				corner, _ := v.At(row, column+1)
				e.windows = append(e.windows, corner)
			}
		}
	}
	e.Weights = make([]Weight, windowFeatures+len(e.windows)*windowStates)
	return e
}

// fold packs the squares of a window that has been shifted to square 0 into nine bits.
func fold(window engine.Set) uint {
	window &= windowMask
	return uint(window|window>>9) & 511
}

// digits has a 1 in base 3 for each square of a folded window.
var digits = func() (digits [512]uint32) {
	place := uint32(1)
	for square := range engine.Set(windowMask).All() {
		for folded := range uint(len(digits)) {
			if folded&fold(square.Set()) != 0 {
				digits[folded] += place
			}
		}
		place *= 3
	}
	return digits
}()

// AppendFeatures appends the indexes of White's features. Black's are those of the turned position.
func (e *Patterns) AppendFeatures(features []uint32, p engine.Position) []uint32 {
	men, otherMen, kings := p.White&^p.Kings, p.Black&^p.Kings, p.White&p.Kings
	first := uint32(windowFeatures)
	for _, corner := range e.windows {
		features = append(features, first+digits[fold(men>>(corner&63))]+2*digits[fold(otherMen>>(corner&63))])
		first += windowStates
	}

	material := func(men, kings engine.Set) int { return 4*min(men.Len(), 7) + min(kings.Len(), 3) }
	tilt := func(men engine.Set) int { return clamp(2*(men&e.leftWing).Len() - men.Len()) }
	left, right := men.Ahead(engine.White)
	empty := e.Board() &^ (p.White | p.Black)
	features = append(features,
		uint32(leadFeatures+clamp(men.Len()-otherMen.Len())),
		uint32(stepFeatures+min((left&empty).Len()+(right&empty).Len(), 31)),
		uint32(wingFeatures+9*tilt(men)+tilt(otherMen)),
		uint32(materialFeatures+32*material(men, kings)+material(otherMen, p.Black&p.Kings)),
	)
	if p.Turn == engine.White {
		features = append(features, turnFeature)
	}
	if kings != 0 {
		features = append(features, uint32(reachFeatures+min(e.SafeReach(p, kings, otherMen).Len(), 31)))
	}
	for ; kings != 0; kings &= kings - 1 {
		features = append(features, kingFeatures+uint32(kings.First()))
	}
	return features
}

// clamp maps a difference to 0 through 8.
func clamp(difference int) int { return min(max(difference, -4), 4) + 4 }

// Material is White's lead before any weight counts.
func (e *Patterns) Material(p engine.Position) int {
	return man*((p.White&^p.Kings).Len()-(p.Black&^p.Kings).Len()) + e.kingsWorth(p.White&p.Kings) - e.kingsWorth(p.Black&p.Kings)
}

// Fullness returns how many pieces stand on the board, of how many.
func (e *Patterns) Fullness(p engine.Position) (pieces, full int) {
	return (p.White | p.Black).Len(), 2 * e.army
}

// InEnding returns what is left of White's lead once there are kings.
func (e *Patterns) InEnding(p engine.Position, lead int) int {
	if lead < 0 {
		return -e.inEnding(-lead, p.Black, p.White, p.Kings)
	}
	return e.inEnding(lead, p.White, p.Black, p.Kings)
}

// Score is for the side to move.
func (e *Patterns) Score(p engine.Position) int {
	early, late := e.sum(p)
	otherEarly, otherLate := e.sum(e.Turned(p))
	pieces, full := e.Fullness(p)
	lead := e.InEnding(p, e.Material(p)+((early-otherEarly)*pieces+(late-otherLate)*(full-pieces))/(full*Unit))
	if p.Turn == engine.Black {
		return -lead
	}
	return lead
}

func (e *Patterns) sum(p engine.Position) (early, late int) {
	var room [MostFeatures]uint32
	for _, feature := range e.AppendFeatures(room[:0], p) {
		weight := e.Weights[feature]
		early, late = early+int(weight.Early), late+int(weight.Late)
	}
	return early, late
}
