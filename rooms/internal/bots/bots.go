// Package bots makes the bots' commands: at a person's pace, within a budget, and on a bounded share
// of the processors. How a bot plays is in its game's rules.
package bots

import (
	"context"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/random"
	"github.com/parlour/parlour/rules"
)

const (
	// A bot waits from half of longestPause to the whole of it, as uneven as a person, so that its
	// opponent sees their own move land before the reply does.
	longestPause = 900 * time.Millisecond
	// longestThought bounds the thought for one move.
	longestThought = time.Second
)

// Pool is the processors that all bots share. It is safe for concurrent use.
type Pool struct {
	size       int64
	processors *semaphore.Weighted
	// queued counts the bots that have a processor or wait for one.
	queued atomic.Int64
	// byOpponent lets the bots of one guest think one at a time. A guest with many rooms thus holds
	// one place in the queue, like any other.
	byOpponent lock.KeyedMutex
	loan       loan
}

// NewPool leaves at least one processor to the people, if there are two.
func NewPool() *Pool {
	size := int64(max(1, runtime.GOMAXPROCS(0)-1))
	return &Pool{size: size, processors: semaphore.NewWeighted(size), loan: loan{turn: lock.NewMutex()}}
}

// pace returns the longest that a bot waits and may then think. It hurries as its clock runs down.
func pace(room *fold.Room) (pause, thought time.Duration) {
	if left, running := room.TimeLeft(room.Due().Bot); running {
		return min(longestPause, left/50), min(longestThought, left/20)
	}
	return longestPause, longestThought
}

// Pause returns how long the bot whose turn it is should wait before it looks at the board.
func Pause(room *fold.Room) time.Duration {
	longest, _ := pace(room)
	return longest/2 + time.Duration(random.Secure.Float64()*float64(longest/2))
}

// Command returns what the bot in a seat sends. It sets one of the host's secrets, if any is legal.
func (p *Pool) Command(ctx context.Context, room *fold.Room, seat rules.Seat, secrets []string) (c fold.Command, err error) {
	c = room.BotCommand(seat)
	c.ID = strconv.FormatUint(random.Secure.Uint64(), 36)
	if c.Kind != fold.Play {
		return c, nil
	}
	if len(secrets) > 0 {
		// One that is not legal here, because the secret is set or the alphabet differs, is passed over.
		if c.Move = secrets[random.Secure.IntN(len(secrets))]; room.IsLegal(seat, c.Move) {
			return c, nil
		}
	}
	c.Move, err = p.think(ctx, room, seat)
	return c, err
}

// think waits for a processor. While the clocks run, the wait is part of the bot's budget, and a bot
// that has spent all of it moves without thought.
func (p *Pool) think(ctx context.Context, room *fold.Room, seat rules.Seat) (move string, err error) {
	_, budget := pace(room)
	waiting := ctx
	if _, running := room.TimeLeft(seat); running {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, budget)
		defer cancel()
	}
	err = p.byOpponent.Do(waiting, room.Players[seat.Other()], func() error {
		p.queued.Add(1)
		defer p.queued.Add(-1)
		p.recallIfNeeded()
		if err := p.processors.Acquire(waiting, 1); err != nil {
			return err
		}
		defer p.processors.Release(1)
		thinking, cancel := context.WithTimeout(waiting, p.share(budget))
		defer cancel()
		move = room.Suggest(thinking, seat, random.Secure)
		return nil
	})
	if err != nil && ctx.Err() == nil {
		return room.Suggest(waiting, seat, random.Secure), nil
	}
	return move, err
}

// share cuts a budget while bots wait, so that the whole queue is served in half of it and the last
// in line still gets to think.
func (p *Pool) share(budget time.Duration) time.Duration {
	if queued := p.queued.Load(); queued > p.size {
		return budget * time.Duration(p.size) / time.Duration(2*queued)
	}
	return budget
}
