package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const smallQuiz, largeQuiz = 200, 2000

// quizGames are measured in a quiz and in rooms. wrong has guesses that do not end an attempt.
var quizGames = []struct {
	name, game, secret string
	wrong              []string
}{
	{"Mastermind", "mastermind", "set 6543", []string{"1111", "1122", "1233", "2344", "3455", "4566", "5611", "6125"}},
	{
		"Battleship", "battleship",
		"place 1010111100/0000000000/1110111000/0000000000/1101101100/0000000000/1010000000/0000000000/0000000000/0000000000",
		[]string{"a1", "b2", "c3", "d4", "e5", "f6", "g7", "h8", "i9", "j10", "a3", "b3", "e1", "f1", "g1", "j2", "c9", "a7", "i4", "d8"},
	},
}

// The rows that a quiz's targets compare with.
const (
	roomMoveRow = iota
	smallGuessRow
)

// timesRow compares with another row of the same candidate.
func timesRow(factor float64, text string, other int) *target {
	return &target{
		text: fmt.Sprintf("≤ %g× %s", factor, text), factor: factor,
		base: func(r result, candidate string, _ int) float64 { return r.median(candidate, other) },
	}
}

func quizExperiments() (all []experiment) {
	for _, g := range quizGames {
		all = append(all, experiment{
			name: "quiz/" + g.game, against: own, needsQuizzes: true,
			rows: []row{
				{g.name + ": CPU per move in a room, HTML", "µs", nil},
				{g.name + ": per guess in a small quiz", "µs", nil},
				{g.name + ": per guess in a large quiz", "µs", timesRow(1.5, "a move", roomMoveRow)},
				{g.name + ": the same", "µs", timesRow(1.2, "the small quiz", smallGuessRow)},
				{g.name + ": a reveal, for each player", "µs", timesRow(5, "a move", roomMoveRow)},
				{g.name + ": most memory in the large quiz", "MiB", atMost(300)},
			},
			measure: func(ctx context.Context, t *trial) ([]float64, error) {
				s, err := t.start(ctx)
				if err != nil {
					return nil, err
				}
				move, err := t.cpuPerMove(ctx, s, plan{game: g.game, moves: 50}, asHTML)
				if t.cleanUp(); err != nil {
					return nil, err
				}
				// The small quiz has more rounds, so that both make about as many guesses.
				small, err := t.quizCost(ctx, quizLoad{g.game, g.secret, g.wrong, t.scaled(smallQuiz), 20})
				if t.cleanUp(); err != nil {
					return nil, err
				}
				large, err := t.quizCost(ctx, quizLoad{g.game, g.secret, g.wrong, t.scaled(largeQuiz), 3})
				return []float64{move, small.guess, large.guess, large.guess, large.reveal, large.memory}, err
			},
		})
	}
	return all
}

// quizLoad is a quiz in which everybody makes the same guesses in every round, each in an order of their own.
type quizLoad struct {
	game, secret    string
	guesses         []string
	players, rounds int
}

// quizFigures has microseconds for each guess and for each player's reveal, and MiB.
type quizFigures struct{ guess, reveal, memory float64 }

func (t *trial) quizCost(ctx context.Context, load quizLoad) (figures quizFigures, err error) {
	s, err := t.start(ctx)
	if err != nil {
		return figures, err
	}
	q, err := openQuizClients(ctx, s, load)
	t.cleanups = append(t.cleanups, q.close)
	if err != nil {
		return figures, err
	}
	var guessing, revealing time.Duration
	label := s.label
	for round := 1; round <= load.rounds; round++ {
		if err := q.openRound(ctx, round); err != nil {
			return figures, err
		}
		s.label = label + "-guesses"
		guesses, guessErr := s.cpuDuring(func() error { return q.guessAll(ctx, round) })
		s.label = label + "-reveal"
		reveal, revealErr := s.cpuDuring(func() error { return q.advance(ctx, "next", round, "reveal") })
		if err := errors.Join(guessErr, revealErr); err != nil {
			return figures, err
		}
		guessing, revealing = guessing+guesses, revealing+reveal
	}
	peak, err := sum(s, peakResidentOf)
	shown := load.rounds * load.players
	figures = quizFigures{microsEach(guessing, shown*len(load.guesses)), microsEach(revealing, shown), float64(peak) / (1 << 20)}
	return figures, errors.Join(err, q.audit(ctx))
}
