// Package duel plays games between two contestants, and keeps the score.
package duel

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"time"

	"github.com/parlour/parlour/rules"
)

// mostMoves draws a game whose rules would let it go on for ever.
const mostMoves = 10_000

var errSilent = errors.New("no move came in time")

// Contestant returns a player for one game. Its error ends the duel.
type Contestant func() (Player, error)

// Player plays one game.
type Player interface {
	// Move returns by the time that ctx ends. An error loses the game.
	Move(ctx context.Context, turn Turn) (string, error)
	// Leave ends the game for the player, and returns the CPU time that it has used.
	Leave() time.Duration
}

// Turn is what a player is asked to move in. Its JSON is the line that a program reads.
type Turn struct {
	Game    string        `json:"game"`
	Options rules.Options `json:"options"`
	Seat    rules.Seat    `json:"seat"`
	View    any           `json:"view"`

	// These are for the built-in bots, which get only the view from the match.
	match rules.Match
	rng   *rand.Rand
}

// Config describes a duel.
type Config struct {
	Game *rules.Game
	// Openings are the options of each two games in turn. The first contestant has seat 0 in the first of them.
	Openings    []rules.Options
	Contestants [2]Contestant
	Games       int
	MoveTime    time.Duration
	// Seed decides all that chance and the built-in bots do.
	Seed uint64
}

// Result is one game. Its arrays are in the order of the contestants.
type Result struct {
	// Winner is 0 or 1 for a contestant, or -1 for a draw.
	Winner int
	// Reason is the rules' reason, unless the loser forfeited.
	Reason  string
	Forfeit error
	Moves   [2]int
	CPU     [2]time.Duration
}

// Play yields each game as it ends. An error is the last thing that it yields.
func Play(ctx context.Context, config Config) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for number := range config.Games {
			result, err := config.play(ctx, number)
			if !yield(result, err) || err != nil {
				return
			}
		}
	}
}

func (c Config) play(ctx context.Context, number int) (result Result, err error) {
	match, options, err := c.Game.Start(c.Openings[number/2%len(c.Openings)])
	if err != nil {
		return result, err
	}
	var players [2]Player
	for i, contestant := range c.Contestants {
		if players[i], err = contestant(); err != nil {
			return result, err
		}
		defer func() { result.CPU[i] = players[i].Leave() }()
	}
	contestantAt := func(seat rules.Seat) int { return (int(seat) + number) % 2 }
	rng := rand.New(rand.NewPCG(c.Seed, uint64(number)))
	for range mostMoves {
		switch status := match.Status(); {
		case status.Outcome != nil:
			if result.Winner, result.Reason = -1, status.Outcome.Reason; status.Outcome.Winner.IsPlayer() {
				result.Winner = contestantAt(status.Outcome.Winner)
			}
			return result, nil
		case status.Chance:
			if match, _, err = match.Play(rules.Chance, match.Roll(rng)); err != nil {
				return result, err
			}
		default:
			seat := status.ToAct.List()[0]
			mover := contestantAt(seat)
			result.Moves[mover]++
			match, result.Forfeit = c.move(ctx, players[mover], Turn{c.Game.Name(), options, seat, match.View(seat), match, rng})
			if result.Winner = 1 - mover; result.Forfeit != nil || ctx.Err() != nil {
				return result, context.Cause(ctx)
			}
		}
	}
	result.Winner, result.Reason = -1, "too-long"
	return result, nil
}

func (c Config) move(ctx context.Context, player Player, turn Turn) (rules.Match, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.MoveTime, errSilent)
	defer cancel()
	move, err := player.Move(ctx, turn)
	if err != nil {
		return nil, err
	}
	next, _, err := turn.match.Play(turn.Seat, move)
	if err != nil {
		return nil, IllegalMove{move, err}
	}
	return next, nil
}

// IllegalMove forfeits a game.
type IllegalMove struct {
	Move    string
	Refusal error
}

func (e IllegalMove) Error() string {
	return fmt.Sprintf("the move %.40q is refused: %v", e.Move, e.Refusal)
}

// Score adds up games, from the first contestant's side.
type Score struct {
	Wins, Draws, Losses int
	moves               [2]int
	cpu                 [2]time.Duration
}

// Add counts a game.
func (s *Score) Add(result Result) {
	switch result.Winner {
	case 0:
		s.Wins++
	case 1:
		s.Losses++
	default:
		s.Draws++
	}
	for i := range s.cpu {
		s.moves[i], s.cpu[i] = s.moves[i]+result.Moves[i], s.cpu[i]+result.CPU[i]
	}
}

// Games counts the games.
func (s *Score) Games() int { return s.Wins + s.Draws + s.Losses }

// Share returns the share of the points, a draw being half of one, and its standard error. That takes two games.
func (s *Score) Share() (share, standardError float64) {
	games := float64(s.Games())
	share = (float64(s.Wins) + float64(s.Draws)/2) / games
	meanSquare := (float64(s.Wins) + float64(s.Draws)/4) / games
	return share, math.Sqrt((meanSquare - share*share) / (games - 1))
}

// CPUPerMove returns a contestant's mean, with its forced moves.
func (s *Score) CPUPerMove(contestant int) time.Duration {
	return s.cpu[contestant] / time.Duration(max(s.moves[contestant], 1))
}

func (s *Score) String() string {
	share, standardError := s.Share()
	line := fmt.Sprintf("+%d =%d -%d, %.1f%%", s.Wins, s.Draws, s.Losses, 100*share)
	if s.Games() > 1 {
		line += fmt.Sprintf(" ± %.1f", 100*standardError)
	}
	return line
}
