// Package draughts is Russian, English, Brazilian and International draughts.
//
// Seat 0 has the colour that opens: White, but Black in English draughts. A move is its squares,
// lettered or numbered: "c3-d4", "C3 D4", "c3:e5:g7", "9x18". A capture may give only its ends.
// A side loses when it has no piece (reason "captured") or no move ("blocked"). Draws come by
// themselves: "repetition", "no-progress", "lone-king", "long-diagonal" and "same-balance".
package draughts

import (
	"errors"
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// Game is draughts.
var Game = latest.define(original.define(nil))

// revision numbers the rules. They differ only in their draws: see [revision.limits].
type revision int

const original, latest revision = 1, 2

func (r revision) define(earlier *rules.Game) *rules.Game {
	return rules.Define(rules.Definition[state, View]{
		Name:     "draughts",
		Revision: int(r),
		Earlier:  earlier,
		Options: []rules.Option{
			{Name: "variant", Default: engine.Russian.Name, Choices: variantNames()},
			{Name: "fen"},
		},
		Start:       r.start,
		Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy, rules.Medium: r.medium, rules.Hard: r.hard},
		Coach:       r.coach,
		Analyst:     r.analyse,
		Commentator: comment,
	})
}

func variantNames() (names []string) {
	for _, variant := range engine.Variants() {
		names = append(names, variant.Name)
	}
	return names
}

type state struct {
	revision revision
	variant  *engine.Variant
	position engine.Position
	pieces   []piece // in the order of their first squares, the taken ones too
	last     engine.Route
	progress progress
	// outcome has no reason while the match goes on. It is judged once, as that takes the legal moves.
	outcome rules.Outcome
}

type piece struct {
	square      engine.Square
	colour      engine.Colour
	king, taken bool
}

func (r revision) start(options rules.Options) (state, error) {
	variant := engine.Named(options["variant"])
	position, err := startPosition(variant, options["fen"])
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return state{}, refusal.Pointing("fen")
	}
	s := state{revision: r, variant: variant, position: position, progress: progress{seen: &seenPosition{position: position}}}
	for square := range (position.White | position.Black).All() {
		colour := engine.White
		if position.Black.Has(square) {
			colour = engine.Black
		}
		s.pieces = append(s.pieces, piece{square: square, colour: colour, king: position.Kings.Has(square)})
	}
	s.outcome = s.judge()
	return s, nil
}

func startPosition(variant *engine.Variant, fen string) (engine.Position, error) {
	if fen == "" {
		return variant.Start(), nil
	}
	position, err := variant.ParseFEN(fen)
	if err == nil && position.Pieces(position.Turn.Other()) == 0 {
		err = rules.Refuse("fen-no-opponent")
	}
	return position, err
}

// Perft counts the sequences of depth moves from the position that the options give. No draw rule
// cuts them short. Its error is a [*rules.Refusal].
func Perft(options rules.Options, depth int) (uint64, error) {
	_, options, err := Game.Start(options)
	if err != nil {
		return 0, err
	}
	s, err := latest.start(options)
	if err != nil {
		return 0, err
	}
	return s.variant.Perft(s.position, max(depth, 0)), nil
}

func (s state) seat(colour engine.Colour) rules.Seat {
	if colour == s.variant.Opens {
		return 0
	}
	return 1
}

func (s state) Status() rules.Status {
	if s.outcome.Reason != "" {
		return rules.Over(s.outcome.Winner, s.outcome.Reason)
	}
	return rules.Turn(s.seat(s.position.Turn))
}

func (s state) judge() rules.Outcome {
	mover := s.seat(s.position.Turn)
	if s.position.Pieces(s.position.Turn) == 0 {
		return rules.Outcome{Winner: mover.Other(), Reason: "captured"}
	}
	if len(s.variant.AppendMoves(make([]engine.Move, 0, 32), s.position)) == 0 {
		return rules.Outcome{Winner: mover.Other(), Reason: "blocked"}
	}
	return rules.Outcome{Winner: rules.Nobody, Reason: s.progress.draw(s.revision.limits(s.variant))}
}

func (s state) Play(by rules.Seat, move string) (state, rules.Played, error) {
	if err := s.Status().Admit(by); err != nil {
		return s, rules.Played{}, err
	}
	route, err := s.read(move)
	if err != nil {
		return s, rules.Played{}, err
	}
	text := s.variant.Text(route)
	return s.after(route), rules.Played{Move: text, Public: text, Reversible: true}, nil
}

func (s state) after(route engine.Route) state {
	s.progress = s.progress.after(s.revision.limits(s.variant), s.position, route.Move)
	s.position, s.last = s.position.Play(route.Move), route
	s.pieces = slices.Clone(s.pieces)
	for i := range s.pieces {
		switch p := &s.pieces[i]; {
		case p.taken:
		case p.square == route.From:
			p.square, p.king = route.To, p.king || route.Crowns
		default:
			p.taken = route.Victims.Has(p.square)
		}
	}
	s.outcome = s.judge()
	return s
}
