package engine

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules/internal/lazy"
)

// Route is one way of making a move. A capture can have several.
type Route struct {
	Move
	// Path is the first square and every landing.
	Path []Square
	// Taken lists the victims in order: Taken[i] lies between Path[i] and Path[i+1].
	Taken []Square
}

// Routes returns every way of making every legal move.
func (v *Variant) Routes(p Position) []Route {
	if captures := v.captures(p, v.Majority); len(captures) > 0 {
		return captures
	}
	steps := v.appendSteps(make([]Move, 0, 32), p)
	routes, paths := make([]Route, len(steps)), make([][2]Square, len(steps))
	for i, move := range steps {
		paths[i] = [2]Square{move.From, move.To}
		routes[i] = Route{Move: move, Path: paths[i][:]}
	}
	return routes
}

// Captures returns every way of making a whole capture, even one that takes too few to be legal.
func (v *Variant) Captures(p Position) []Route { return v.captures(p, false) }

func (v *Variant) captures(p Position, majority bool) []Route {
	h := captureSearch{Variant: v, majority: majority, tracing: true}
	h.appendCaptures(nil, p, v.mayCapture(p))
	return h.routes
}

// Legal returns the distinct legal moves, each by its first route.
func (v *Variant) Legal(p Position) []Route { return distinct(v.Routes(p)) }

func distinct(routes []Route) []Route {
	if len(routes) < 2 || routes[0].Victims == 0 {
		return routes // only a capture has several routes
	}
	seen := make(map[Move]bool, len(routes))
	return slices.DeleteFunc(routes, func(route Route) bool {
		repeated := seen[route.Move]
		seen[route.Move] = true
		return repeated
	})
}

// Match returns the distinct legal moves that the squares of a written move fit, each by its
// first route. If the squares are the whole path of one of them, that one comes first and whole
// is set.
func (v *Variant) Match(p Position, squares []Square) (fits []Route, whole bool) {
	routes := v.Routes(p)
	var fitting []Move
	for _, route := range routes {
		if slices.Equal(route.Path, squares) {
			fitting, whole = slices.Insert(fitting, 0, route.Move), true
		} else if route.Fits(squares) {
			fitting = append(fitting, route.Move)
		}
	}
	for _, move := range fitting {
		fits = append(fits, routes[slices.IndexFunc(routes, func(r Route) bool { return r.Move == move })])
	}
	return distinct(fits), whole
}

// Fits reports whether the squares are the route's ends, with any of its landings in order between.
func (r Route) Fits(squares []Square) bool {
	if len(squares) < 2 || squares[0] != r.From || squares[len(squares)-1] != r.To {
		return false
	}
	between := squares[1 : len(squares)-1]
	for _, landing := range r.Path[1 : len(r.Path)-1] {
		if len(between) > 0 && between[0] == landing {
			between = between[1:]
		}
	}
	return len(between) == 0
}

// Text writes a route with its whole path: "c3-d4", "c3xe5xg7" or "32-28".
func (v *Variant) Text(r Route) string {
	separator := "-"
	if r.Victims != 0 {
		separator = "x"
	}
	text := append(make([]byte, 0, 64), v.names[r.Path[0]]...)
	for _, landing := range r.Path[1:] {
		text = append(append(text, separator...), v.names[landing]...)
	}
	return string(text)
}

var (
	// The separators include what word processors and Cyrillic keyboards make of "-" and "x".
	movePattern   = lazy.Regexp(`^[a-j]?\d+(?:\s*[-–—:x×х\s]\s*[a-j]?\d+|[a-j]\d+)+$`)
	squarePattern = lazy.Regexp(`[a-j]?\d+`)
)

// ParseMove reads the squares of a move such as "c3-d4", "C3 D4", "c3d4", "c3:e5:g7" or "9x18".
// It reports false unless there are at least two, all of them dark squares of this board.
func (v *Variant) ParseMove(text string) ([]Square, bool) {
	// Most moves are steps, written as Text writes them, and need no pattern.
	if first, second, ok := strings.Cut(text, "-"); ok {
		from, isFrom := v.ParseSquare(first)
		if to, isTo := v.ParseSquare(second); isFrom && isTo {
			return []Square{from, to}, true
		}
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if !movePattern().MatchString(text) {
		return nil, false
	}
	var squares []Square
	for _, name := range squarePattern().FindAllString(text, -1) {
		square, ok := v.ParseSquare(name)
		if !ok {
			return nil, false
		}
		squares = append(squares, square)
	}
	return squares, true
}
