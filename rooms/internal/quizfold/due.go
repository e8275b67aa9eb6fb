package quizfold

import (
	"context"
	"iter"
	"slices"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// Due returns the entry that the quiz calls for by itself, or nil. While [Quiz.AwaitsCount], the caller
// must first have read every guesser's journal, in a read that began after the step was closed.
func (q *Quiz) Due(games rules.Games, now Moment) (*Entry, error) {
	switch {
	case q.Phase == quiz.Finished:
		return nil, nil
	case q.AwaitsCount():
		return q.countEntry(now), nil
	case q.IsClosed():
		e := now.entry(revealed)
		e.Grades = q.grade(now)
		return e, nil
	}
	for _, guest := range now.Banned {
		if q.plays(q.IndexOf(guest)) {
			return now.entryAbout(removed, guest), nil
		}
	}
	switch {
	case !q.IsRunning() || q.countdown.paused || now.Stopped:
		return nil, nil
	case q.Phase == quiz.Setting && q.current.start == nil && !q.plays(q.lastSetter),
		q.Phase == quiz.Guessing && q.allHaveFinished(now),
		q.countdown.left(now.Uptime) == 0:
		return q.endPhase(games, now)
	default:
		return nil, nil
	}
}

// allHaveFinished is false if nobody has finished and somebody might still come back to guess.
func (q *Quiz) allHaveFinished(now Moment) bool {
	var done, away bool
	for player := range q.Guessers() {
		switch attempt, guest := now.Attempt(q, player), q.Players[player].Guest; {
		case !attempt.ToAct():
			done = true
		case now.Here(guest), attempt.Guesses > 0 && now.WasHere(guest):
			return false
		default:
			away = true
		}
	}
	return done || !away
}

// Guessers yields the players who guess in the current round.
func (q *Quiz) Guessers() iter.Seq[int] {
	return func(yield func(int) bool) {
		for player := range q.Players {
			if q.RoleOf(player) == quiz.GuesserRole && !yield(player) {
				return
			}
		}
	}
}

func (q *Quiz) endPhase(games rules.Games, now Moment) (*Entry, error) {
	switch {
	case q.Phase == quiz.Setting && q.current.start == nil:
		return q.replacement(now), nil
	case q.Phase == quiz.Setting:
		return now.entry(opened), nil
	case q.Phase == quiz.Guessing:
		return now.entry(closed), nil
	case q.Round == len(q.rounds):
		return now.entry(finished), nil
	default:
		return q.nextRound(games, now)
	}
}

func (q *Quiz) nextRound(games rules.Games, now Moment) (*Entry, error) {
	r, err := startRound(q.rounds[q.Round], games)
	if err != nil {
		return nil, err
	}
	e := now.entry(began)
	if r.Setter == quiz.ByGuest {
		e.Guest = q.nextSetter(now)
	}
	if e.Guest == "" && r.Setter != quiz.ByLeader && r.form.Rolls == 0 {
		e.Move = q.houseSecret(r, now)
	}
	return e, nil
}

// nextSetter returns the next player in turn who is here, or "" if that would leave nobody here to guess.
func (q *Quiz) nextSetter(now Moment) string {
	var here []string
	for i := range q.Players {
		if player := q.Players[(q.lastSetter+1+i)%len(q.Players)]; !player.Removed && now.Here(player.Guest) {
			if here = append(here, player.Guest); len(here) == 2 {
				return here[0]
			}
		}
	}
	return ""
}

func (q *Quiz) replacement(now Moment) *Entry {
	e := now.entry(replaced)
	e.Move = q.houseSecret(q.current, now)
	return e
}

// houseSecret avoids the secrets that the quiz has had, for as long as it finds another. A bot takes
// over from a list that has run out.
func (q *Quiz) houseSecret(r round, now Moment) (secret string) {
	isUsed := func(secret string) bool {
		return secret == q.current.secret || slices.ContainsFunc(q.revealed, func(earlier revealedRound) bool { return earlier.secret == secret })
	}
	if r.List {
		listed, _ := r.game.LegalOpenings(r.Options, now.Secrets[r.Game])
		for _, i := range now.Rand.Perm(len(listed)) {
			if secret = r.canonical(listed[i]); !isUsed(secret) {
				return secret
			}
		}
	}
	levels := r.game.Levels()
	const draws = 5
	for range draws {
		if secret = r.canonical(r.blank.Suggest(context.Background(), levels[len(levels)/2], 0, now.Rand)); !isUsed(secret) {
			break
		}
	}
	return secret
}

func (r round) canonical(secret string) string {
	_, played, _ := r.blank.Play(0, secret)
	return played.Move
}

// countEntry counts the guesses of the closed step, and rolls if any bet waits for it.
func (q *Quiz) countEntry(now Moment) *Entry {
	e := now.entry(counted)
	e.Counted = make([]int, len(q.Players))
	for player := range q.Players {
		attempt := now.Attempt(q, player) // a guess counts even if its player has been removed since
		e.Counted[player] = attempt.inStep
		if attempt.Status.Chance && e.Move == "" {
			e.Move = attempt.Match.Roll(now.Rand)
		}
	}
	return e
}
