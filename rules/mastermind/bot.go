package mastermind

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlour/parlour/rules"
)

const (
	// memory is how many of the latest answers the easy bot heeds.
	memory = 2
	// patience is how many codes it considers before it settles for any.
	patience = 500
)

// easy sets a random code. It guesses a random new one that fits the latest answers, and forgets
// what the earlier ones said.
func easy(_ context.Context, seat rules.Seat, view View, rng *rand.Rand) string {
	task := view.Task(seat)
	settings, rows := task.Puzzle.Settings, task.Puzzle.Rows
	if task.Stage == rules.Unset {
		return setWord + " " + settings.randomCode(rng)
	}
	recent := rows[max(0, len(rows)-memory):]
	var code string
	for range patience {
		code = settings.randomCode(rng)
		tried := slices.ContainsFunc(rows, func(row Row) bool { return row.Guess == code })
		ruledOut := slices.ContainsFunc(recent, func(row Row) bool { return judge(code, row.Guess) != row })
		if !tried && !ruledOut {
			break
		}
	}
	return code
}

// randomCode draws a code, every legal one being equally likely.
func (s Settings) randomCode(rng *rand.Rand) string {
	pool, code := []byte(s.digits()), make([]byte, s.Places)
	for place := range code {
		i := rng.IntN(len(pool))
		code[place] = pool[i]
		if !s.Repeats {
			pool = slices.Delete(pool, i, i+1)
		}
	}
	return string(code)
}
