// Package quizfold is a quiz as a pure function of its journals. It does no I/O, takes no lock and
// reads no clock.
//
// The quiz's own journal holds its players, phases, secrets and points. Each player has a journal of
// guesses, so that guessers never wait for each other. A step is one spell of guessing: a round, or
// in a game of chance the bets before one roll. It ends with two entries, "closed" and then "counted",
// which says how many of each player's guesses came in time.
package quizfold

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

const (
	// A round's card shows for cardTime, or for firstCardTime when it also says how to play.
	cardTime      = 3 * time.Second
	firstCardTime = 6 * time.Second
	// settingTime is how long a guest has to set a secret.
	settingTime = 45 * time.Second
	revealTime  = 12 * time.Second
)

// Quiz is the state that a quiz's own journal gives. It never changes: [Quiz.Apply] returns another.
// The zero value is a quiz that does not exist yet.
type Quiz struct {
	Leader           string
	Unlisted         bool
	Created, Changed time.Time
	Phase            quiz.Phase
	// Players is in order of arrival. An index into it names a player for good.
	Players []Player
	// Round counts from 1, and is 0 while the quiz gathers.
	Round             int
	Locked, Cancelled bool
	// Next is the code of the quiz that the players have gone on to.
	Next string

	rounds    []plannedRound
	current   round
	countdown countdown
	// steps holds those that have ended, so its length numbers the open one.
	steps    []step
	revealed []revealedRound
	// lastSetter is the player who was last asked for a secret, or -1.
	lastSetter int
}

// Player is a guest who has joined.
type Player struct {
	Guest string
	// From is the first round that they play.
	From    int
	Removed bool
	points  int
}

// round is the one being played.
type round struct {
	plannedRound
	game *rules.Game
	form rules.Quiz
	// setter is the guest whose secret it is, or "" for the house.
	setter   string
	secret   string
	replaced bool
	// blank has no secret. Every attempt starts from start, which is nil until there is one.
	blank, start rules.Attempt
	// firstStep is the round's first, and secretStep the first with this secret.
	firstStep, secretStep int
	// closed takes no more guesses in this step, ending has no step after it, and counted has counted that one.
	closed, ending, counted bool
}

// step is one that has ended.
type step struct {
	// counted is, by player, how many guesses came in time. void says that none matters any more.
	counted []int
	void    bool
	roll    string
}

type revealedRound struct {
	setter, secret string
	rolls          []string
	guesserSeat    rules.Seat
	secretStep     int
	grades
}

// Exists reports whether the quiz has been created.
func (q *Quiz) Exists() bool { return q.Phase != "" }

// IsRunning reports whether the quiz has started and not finished.
func (q *Quiz) IsRunning() bool { return q.Round > 0 && q.Phase != quiz.Finished }

// IsClosed reports whether a step has been closed, and what follows it has yet to begin.
func (q *Quiz) IsClosed() bool { return q.Phase == quiz.Guessing && q.current.closed }

// WasPlayed reports whether any round has been revealed.
func (q *Quiz) WasPlayed() bool { return len(q.revealed) > 0 }

// IndexOf returns a guest's index among the players, even if they have been removed, or -1.
func (q *Quiz) IndexOf(guest string) int {
	return slices.IndexFunc(q.Players, func(p Player) bool { return p.Guest == guest })
}

func (q *Quiz) plays(player int) bool {
	return player >= 0 && player < len(q.Players) && !q.Players[player].Removed
}

// RoleOf takes the index of a player, or -1.
func (q *Quiz) RoleOf(player int) quiz.Role {
	switch {
	case !q.plays(player):
		return quiz.WatcherRole
	case !q.IsRunning():
		return quiz.GuesserRole
	case q.Players[player].Guest == q.current.setter:
		return quiz.SetterRole
	case q.Players[player].From > q.Round:
		return quiz.WatcherRole
	default:
		return quiz.GuesserRole
	}
}

func (q *Quiz) countPlayers() (n int) {
	for _, player := range q.Players {
		if !player.Removed {
			n++
		}
	}
	return n
}

func (q *Quiz) isFirstOfGame() bool {
	return slices.IndexFunc(q.rounds, func(r plannedRound) bool { return r.Game == q.current.Game }) == q.Round-1
}

func (q *Quiz) cardTime() time.Duration {
	if q.isFirstOfGame() {
		return firstCardTime
	}
	return cardTime
}

// rolls returns chance's moves in the current round.
func (q *Quiz) rolls() (moves []string) {
	if q.current.form.Rolls > 0 {
		for _, step := range q.steps[q.current.secretStep:] {
			moves = append(moves, step.roll)
		}
	}
	return moves
}

// countdown is the time of a phase, in uptime.
type countdown struct {
	length time.Duration
	ends   fold.Uptime
	// A paused countdown has stopped with kept still to run.
	paused bool
	kept   time.Duration
}

func newCountdown(now fold.Uptime, length time.Duration) countdown {
	return countdown{length: length, ends: now + length}
}

// left is never more than the length, though the uptime steps back at a start.
func (c countdown) left(now fold.Uptime) time.Duration {
	if c.paused {
		return c.kept
	}
	return min(max(c.ends-now, 0), c.length)
}

func (c countdown) pause(now fold.Uptime) countdown {
	return countdown{length: c.length, paused: true, kept: c.left(now)}
}

func (c countdown) resume(now fold.Uptime) countdown {
	return countdown{length: c.length, ends: now + c.left(now)}
}
