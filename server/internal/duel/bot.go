package duel

import (
	"context"
	"time"

	"github.com/parlour/parlour/rules"
)

// Bot is one of the game's own levels. When its time is up it moves, so it is never silent.
func Bot(level rules.Level) Contestant {
	return func() (Player, error) { return &bot{level: level}, nil }
}

type bot struct {
	level rules.Level
	cpu   time.Duration
}

// Move is charged all that the process does meanwhile, which includes collecting its garbage.
func (b *bot) Move(ctx context.Context, turn Turn) (string, error) {
	start := ProcessCPU()
	move := turn.match.Suggest(ctx, b.level, turn.Seat, turn.rng)
	b.cpu += ProcessCPU() - start
	return move, nil
}

func (b *bot) Leave() time.Duration { return b.cpu }
