package rules

import (
	"context"
	"errors"
)

// Coach explains a finished match, with one remark for each step. When ctx ends it returns the
// remarks that it has, for the first steps.
type Coach[V any] func(ctx context.Context, steps []Step[V]) []Remark

// Step is one move of a finished match, as a coach is shown it.
type Step[V any] struct {
	By Seat
	Played
	// Known is what the mover knew as they chose: their own view, or a spectator's for chance.
	Known V
	// After is the position that followed, with every secret.
	After  V
	Status Status
}

// BriefViewer is a [State] whose view lists the past of a match that has no set length. A review
// keeps two views for each move, so it takes these in their place.
type BriefViewer[V any] interface {
	// BriefView is the view with only what the coach reads. Its size does not grow with the match.
	BriefView(Seat) V
}

// Remark is what a coach makes of a move. Like a refusal, it holds no prose.
type Remark struct {
	// Code names the message GAME.coach.CODE, or is empty where there is nothing to say.
	Code string
	// Args alternates names and values, which are strings or ints.
	Args []any
	// Blunder marks a move that threw the match.
	Blunder bool
	// Better is the move to have made instead, if this one was a mistake.
	Better string
	// Balance is how the match stands after the move, from 1 (won by seat 0) to -1 (won by
	// seat 1). It counts only if Weighed is set.
	Balance float64
	Weighed bool
	// Heat weighs the choices that the mover had, from 0 to 1, in an order that the game's board knows.
	Heat []float64
}

// Move is a move's text, and who made it.
type Move struct {
	By   Seat
	Text string
}

// HasCoach reports whether Review has anything to say of this game.
func (g *Game) HasCoach() bool { return g.review != nil }

// Review replays a match and has the game's coach explain it. It lays every secret open, so it is
// for matches that have ended. There are fewer remarks than moves if ctx ended first.
func (g *Game) Review(ctx context.Context, options Options, moves []Move) ([]Remark, error) {
	if !g.HasCoach() {
		return nil, errors.New("the game has no coach")
	}
	options, err := resolve(g.options, options)
	if err != nil {
		return nil, err
	}
	return g.review(ctx, options, moves)
}

func (def *Definition[S, V]) review(ctx context.Context, options Options, moves []Move) ([]Remark, error) {
	state, err := def.Start(options)
	if err != nil {
		return nil, err
	}
	steps := make([]Step[V], 0, len(moves))
	asNamed := func(_ S, named Seat) Seat { return named }
	_, err = replay(state, moves, asNamed, func(before, after S, by Seat, played Played) bool {
		viewer := by
		if by == Chance {
			viewer = Spectator
		}
		steps = append(steps, Step[V]{
			By: by, Played: played, Known: briefView(before, viewer), After: briefView(after, Hindsight), Status: after.Status(),
		})
		return ctx.Err() == nil
	})
	if err != nil || ctx.Err() != nil {
		return nil, err
	}
	return def.Coach(ctx, steps), nil
}

func briefView[S State[S, V], V any](state S, viewer Seat) V {
	if brief, ok := any(state).(BriefViewer[V]); ok {
		return brief.BriefView(viewer)
	}
	return state.View(viewer)
}
