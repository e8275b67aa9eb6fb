package draughts

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// read finds the one legal move that a text means, or says why there is none.
func (s state) read(move string) (engine.Route, error) {
	v := s.variant
	squares, ok := v.ParseMove(move)
	if !ok {
		return engine.Route{}, rules.Refuse("bad-move", "example", v.Text(v.Legal(s.position)[0]))
	}
	switch fits, whole := v.Match(s.position, squares); {
	case whole || len(fits) == 1:
		return fits[0], nil
	case len(fits) > 1:
		return engine.Route{}, s.pointing(rules.Refuse("which-capture", "moves", s.list(fits)), victims(fits))
	default:
		return engine.Route{}, s.whyNot(squares)
	}
}

// whyNot explains squares that fit no legal move.
func (s state) whyNot(squares []engine.Square) *rules.Refusal {
	v, p := s.variant, s.position
	from, to := squares[0], squares[len(squares)-1]
	if !p.Pieces(p.Turn).Has(from) {
		return s.pointing(rules.Refuse("not-your-piece", "square", v.SquareName(from)), from.Set())
	}
	legal := v.Legal(p)
	if legal[0].Victims == 0 {
		return s.pointing(rules.Refuse("cannot-go", "from", v.SquareName(from), "to", v.SquareName(to)), from.Set()|to.Set())
	}
	if unfinished := begunBy(v.Routes(p), squares); len(unfinished) > 0 {
		left := victims(unfinished)
		return s.pointing(rules.Refuse("finish-capture", "move", v.Text(unfinished[0])), left)
	}
	captures := v.Captures(p)
	if len(begunBy(captures, squares)) > 0 || slices.ContainsFunc(captures, func(r engine.Route) bool { return r.Fits(squares) }) {
		return s.pointing(rules.Refuse("take-most", "n", legal[0].Victims.Len(), "move", v.Text(legal[0])), v.Capturers(p))
	}
	return s.pointing(rules.Refuse("must-capture", "move", v.Text(legal[0])), v.Capturers(p))
}

// begunBy returns the captures that the squares follow for a while and then leave unfinished,
// each with only the victims that are left.
func begunBy(captures []engine.Route, squares []engine.Square) (begun []engine.Route) {
	stop := squares[len(squares)-1]
	for _, route := range captures {
		for hop, victim := range route.Taken[:len(route.Taken)-1] {
			route.Victims &^= victim.Set()
			// A flying king that stops short of its turning point, or beyond it, has begun it too.
			part := engine.Route{Move: engine.Move{From: route.From, To: stop}, Path: route.Path[:hop+2]}
			if behind(victim, route.Path[hop+1], stop) && part.Fits(squares) {
				begun = append(begun, route)
				break
			}
		}
	}
	return begun
}

// behind reports whether a square lies on the diagonal that runs from a victim through a landing.
func behind(victim, landing, square engine.Square) bool {
	down, right := square.Row()-victim.Row(), square.Column()-victim.Column()
	return down*down == right*right &&
		down*(landing.Row()-victim.Row()) > 0 && right*(landing.Column()-victim.Column()) > 0
}

func victims(routes []engine.Route) (set engine.Set) {
	for _, route := range routes {
		set |= route.Victims
	}
	return set
}

func (s state) pointing(refusal *rules.Refusal, at engine.Set) *rules.Refusal {
	return refusal.Pointing(s.variant.SquareNames(at.All())...)
}

func (s state) list(routes []engine.Route) string { return strings.Join(s.texts(routes), ", ") }

func (s state) texts(routes []engine.Route) []string {
	texts := make([]string, len(routes))
	for i, route := range routes {
		texts[i] = s.variant.Text(route)
	}
	return texts
}
