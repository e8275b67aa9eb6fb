package pdn

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// reading is one way to understand a game's moves so far: a position and how it came about.
type reading struct {
	position engine.Position
	// before is nil at the start, and otherwise route leads here from there.
	before *reading
	route  engine.Route
	// whole is set when the last move, as written, is the whole path of some legal one.
	whole bool
	// rivals are the readings besides before from which the last move also leads here.
	rivals []*reading
}

// replay is how far a game goes by one variant's rules, without their draws.
type replay struct {
	*engine.Variant
	// line holds the start and the position after each move. It is empty if the FEN is bad.
	line []*reading
	// open holds the plies at which another reading would have done as well.
	open  []int
	fault *Fault
}

func (r *reader) replay(v *engine.Variant, rec record) replay {
	start, err := setUp(v, rec.tags["fen"])
	if err != nil {
		return replay{Variant: v, fault: &Fault{Place{Line: rec.line}, refusalOf(err)}}
	}
	return r.follow(v, start, rec.moves)
}

// follow takes every reading of some moves at once, so that later moves rule out the wrong ones
// with no going back.
func (r *reader) follow(v *engine.Variant, start engine.Position, moves []written) replay {
	result, readings := replay{Variant: v}, []*reading{{position: start}}
	for _, move := range moves {
		next := r.advance(v, readings, move)
		if len(next) > maxReadings {
			result.fault = &Fault{move.Place, rules.Refuse("pdn-ambiguous", "limit", maxReadings)}
			break
		}
		if len(next) == 0 {
			result.fault = &Fault{Place: move.Place}
			break
		}
		readings = next
	}
	for at := readings[0]; at != nil; at = at.before {
		result.line = append(result.line, at)
	}
	slices.Reverse(result.line)
	result.open = branchPlies(result.line, readings[1:])
	for ply, step := range result.line {
		result.open = append(result.open, branchPlies(result.line[:ply], step.rivals)...)
	}
	slices.Sort(result.open)
	result.open = slices.Compact(result.open)
	return result
}

// advance returns the distinct positions to which a written move leads from any of the readings.
func (r *reader) advance(v *engine.Variant, readings []*reading, move written) (next []*reading) {
	for _, from := range readings {
		if r.work < 0 {
			return nil
		}
		routes := v.Routes(from.position)
		r.work -= 1 + len(routes) + captureWork*len(v.Captures(from.position))
		fits, whole := fitting(v, routes, move.squares)
		for _, route := range fits {
			position := from.position.Play(route.Move)
			switch i := slices.IndexFunc(next, func(known *reading) bool { return known.position == position }); {
			case i < 0:
				next = append(next, &reading{position: position, before: from, route: route, whole: whole})
			case next[i].before != from:
				next[i].rivals = append(next[i].rivals, from)
			}
			if len(next) > maxReadings {
				return next
			}
		}
	}
	return next
}

// fitting returns the routes that some written squares may mean, and whether they are the whole
// path of the first. Two squares may also be the ends of a longer capture.
func fitting(v *engine.Variant, routes []engine.Route, names []string) (fits []engine.Route, whole bool) {
	squares, column := make([]engine.Square, len(names)), -1
	for i, name := range names {
		var onBoard bool
		if squares[i], onBoard = v.ParseSquare(name); i == 0 && isColumn(name) {
			column = int(name[0] - 'a')
		} else if !onBoard {
			return nil, false
		}
	}
	for _, route := range routes {
		if route.From.Column() == column {
			squares[0] = route.From
		} else if column >= 0 {
			continue
		}
		switch {
		case column < 0 && slices.Equal(route.Path, squares):
			if len(squares) > 2 {
				return []engine.Route{route}, true
			}
			fits, whole = slices.Insert(fits, 0, route), true
		case route.Fits(squares):
			fits = append(fits, route)
		}
	}
	return fits, whole
}

func isColumn(name string) bool { return len(name) == 1 && !isDigit(name[0]) }

// branchPlies returns the plies at which the other readings leave a line, bar those that are
// written in full.
func branchPlies(line, others []*reading) (plies []int) {
	for _, other := range others {
		at := len(line) - 1
		for other.before != line[at-1] {
			other, at = other.before, at-1
		}
		if !line[at].whole {
			plies = append(plies, at-1)
		}
	}
	return plies
}

// fill gives an entry its moves, and puts them through the game draughts: to find where that
// would call a draw, and to hear what it has against a move that fits nothing.
func (p replay) fill(entry *Entry, rec record) {
	entry.Options, entry.Fault = rules.Options{"variant": p.Name}, cmp.Or(p.fault, rec.fault)
	if len(p.line) == 0 {
		return
	}
	entry.Options = optionsAt(p.Variant, p.line[0].position)
	for _, ply := range p.open {
		entry.Guessed = append(entry.Guessed, rec.moves[ply].Place)
	}
	if p.fault != nil && p.fault.Cause == nil {
		last := len(p.line) - 1
		p.fault.Cause = objection(p.Variant, p.line[last].position, rec.moves[last])
	}

	match, _, err := draughts.Game.Start(entry.Options)
	if err != nil {
		entry.Fault = &Fault{Place{Line: rec.line}, refusalOf(err)}
		return
	}
	entry.Legs = []Leg{{Options: entry.Options}}
	for ply, step := range p.line[1:] {
		from, place := step.before.position, rec.moves[ply].Place
		if match.Status().Outcome != nil {
			options := optionsAt(p.Variant, from)
			entry.Legs = append(entry.Legs, Leg{Options: options})
			match, _, err = draughts.Game.Start(options)
		}
		var played rules.Played
		if err == nil {
			match, played, err = match.Play(seatOf(p.Variant, from.Turn), p.Text(step.route))
		}
		if err != nil {
			entry.Fault = &Fault{place, refusalOf(err)}
			return
		}
		leg := &entry.Legs[len(entry.Legs)-1]
		leg.From, leg.Moves = cmp.Or(leg.From, place), append(leg.Moves, played.Move)
		entry.Moves = append(entry.Moves, played.Move)
	}
}

// objection says why no legal move fits a written one.
func objection(v *engine.Variant, p engine.Position, move written) *rules.Refusal {
	if len(v.AppendMoves(nil, p)) == 0 {
		return rules.Refuse("pdn-over")
	}
	if from, ok := v.ParseSquare(move.squares[0]); ok && !p.Pieces(p.Turn).Has(from) {
		return rules.Refuse("pdn-no-piece", "square", move.squares[0])
	}
	match, _, err := draughts.Game.Start(optionsAt(v, p))
	if err == nil && !isColumn(move.squares[0]) {
		_, _, err = match.Play(seatOf(v, p.Turn), strings.Join(move.squares, "-"))
	}
	return refusalOf(err)
}

func refusalOf(err error) *rules.Refusal {
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return refusal
	}
	return rules.Refuse("pdn-no-such-move")
}
