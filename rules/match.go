package rules

import (
	"context"
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// Match is a [State] of any game.
type Match interface {
	State[Match, any]
	// Roll draws a move for chance, which must be to act.
	Roll(rng *rand.Rand) string
	// Suggest returns a bot's move for a seat that is to act. The level is one of [Game.Levels].
	Suggest(ctx context.Context, level Level, seat Seat, rng *rand.Rand) string
}

type match[S State[S, V], V any] struct {
	def   *Definition[S, V]
	state S
}

func (m match[S, V]) Status() Status             { return m.state.Status() }
func (m match[S, V]) View(seat Seat) any         { return m.state.View(seat) }
func (m match[S, V]) Roll(rng *rand.Rand) string { return m.def.Chance(m.state, rng) }

func (m match[S, V]) Suggest(ctx context.Context, level Level, seat Seat, rng *rand.Rand) string {
	return m.def.Bots[level](ctx, seat, m.state.View(seat), rng)
}

func (m match[S, V]) Play(by Seat, move string) (Match, Played, error) {
	if len(move) > maxText {
		return m, Played{}, Refuse("too-long", "limit", maxText)
	}
	if !utf8.ValidString(move) {
		return m, Played{}, Refuse("not-utf8")
	}
	next, played, err := m.state.Play(by, strings.TrimSpace(move))
	if err != nil {
		return m, Played{}, err
	}
	return match[S, V]{m.def, next}, played, nil
}
