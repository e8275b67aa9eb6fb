// Package quiz has the values of a quiz: a list of rounds, in each of which one secret is set and
// every other player guesses at a private copy of it, against one countdown. The hub runs quizzes:
// see rooms.Hub.Quizzes.
package quiz

import "github.com/parlour/parlour/rules"

// The limits of one quiz.
const (
	MaxPlayers = 2000
	MaxRounds  = 50
	MinSeconds = 5
	MaxSeconds = 600
)

// Plan is what a leader chooses.
type Plan struct {
	Rounds []Round `json:"rounds"`
	// Unlisted keeps the quiz out of the lobby and off the big screen, and invites nobody.
	Unlisted bool `json:"unlisted,omitempty"`
}

// Round is one secret. Only Game is required.
type Round struct {
	Game    string        `json:"game"`
	Options rules.Options `json:"options,omitempty"`
	// Seconds is the time to guess, or to bet before each roll.
	Seconds int    `json:"seconds,omitempty"`
	Setter  Setter `json:"setter,omitempty"`
	// Secret is the game's own move, and implies [ByLeader].
	Secret string `json:"secret,omitempty"`
	// List has the house draw from the host's list for the game.
	List bool `json:"list,omitempty"`
}

// Setter says who gives a round its secret.
type Setter string

// The house is a bot, or the host's list. Guests set in turn, and the house stands in for one who does not.
const (
	ByHouse  Setter = "house"
	ByGuest  Setter = "guest"
	ByLeader Setter = "leader"
)

// Mix returns a plan for any group: a round of each game that suits a quiz, and then the first
// again with a guest's secret.
func Mix(games rules.Games) Plan {
	var plan Plan
	var last []Round
	for _, game := range games {
		form, ok := game.Quiz()
		if !ok {
			continue
		}
		plan.Rounds = append(plan.Rounds, Round{Game: game.Name(), Seconds: form.Seconds, Setter: ByHouse})
		if last == nil && form.Rolls == 0 {
			last = []Round{{Game: game.Name(), Seconds: form.Seconds, Setter: ByGuest}}
		}
	}
	plan.Rounds = append(plan.Rounds, last...)
	return plan
}

// RoundError is the refusal of one round of a plan.
type RoundError struct {
	// Round counts from 1. Game is the round's, unless that is what is wrong.
	Round   int
	Game    string
	Refusal *rules.Refusal
}

func (e *RoundError) Error() string { return e.Refusal.Error() }
func (e *RoundError) Unwrap() error { return e.Refusal }
