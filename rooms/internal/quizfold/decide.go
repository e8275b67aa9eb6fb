package quizfold

import (
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// Check refuses a command of an unknown kind, or without a usable id.
func Check(c quiz.Command) error {
	switch c.Kind {
	case quiz.Play, quiz.Again, quiz.Start, quiz.Next, quiz.Pause, quiz.Resume, quiz.Lock, quiz.Unlock, quiz.Remove, quiz.Replace, quiz.Cancel:
		return fold.CheckID(c.ID)
	default:
		return rules.Refuse("unknown-command")
	}
}

// Sum tells a resend from another command with the same id.
func Sum(c quiz.Command) string {
	return fold.Sum(fold.Command{Kind: fold.Kind(c.Kind), Turn: c.Turn, Move: c.Move, Text: c.Guest, Phrase: string(c.Phase)})
}

// DecideJoin returns no entry for a guest who has joined already.
func (q *Quiz) DecideJoin(guest string, now Moment) (*Entry, error) {
	switch player := q.IndexOf(guest); {
	case q.plays(player):
		return nil, nil
	case player >= 0:
		return nil, rules.Refuse("quiz-removed")
	case q.Phase == quiz.Finished:
		return nil, rules.Refuse("quiz-over")
	case q.Locked && guest != q.Leader:
		return nil, rules.Refuse("quiz-locked")
	case len(q.Players) >= quiz.MaxPlayers:
		return nil, rules.Refuse("quiz-full", "max", quiz.MaxPlayers)
	default:
		return now.entryAbout(joined, guest), nil
	}
}

// Sets reports whether a guest's move would be the round's secret, and not a guess.
func (q *Quiz) Sets(guest string) bool { return q.Phase == quiz.Setting && q.current.setter == guest }

// Decide returns the entry for any command but a guess or [quiz.Again], or none if it would change nothing.
func (q *Quiz) Decide(guest string, c quiz.Command, games rules.Games, now Moment) (e *Entry, err error) {
	standsIn := now.LeaderGone && q.plays(q.IndexOf(guest)) && (c.Kind == quiz.Start || c.Kind == quiz.Resume)
	switch {
	case c.Kind != quiz.Play && guest != q.Leader && !standsIn:
		return nil, rules.Refuse("quiz-not-leader")
	case q.Phase != quiz.Finished && (c.Round != q.Round || c.Phase != "" && c.Phase != q.Phase):
		return nil, rules.Refuse(fold.RefusalStale)
	case c.Kind == quiz.Play:
		e, err = q.decideSecret(guest, c, now)
	default:
		e, err = q.Lead(c, games, now)
	}
	if e != nil {
		e.By, e.ID, e.Sum = guest, c.ID, Sum(c)
	}
	return e, err
}

func (q *Quiz) decideSecret(guest string, c quiz.Command, now Moment) (*Entry, error) {
	switch {
	case !q.Sets(guest) || q.current.start != nil || !q.plays(q.IndexOf(guest)):
		return nil, rules.Refuse("not-your-turn")
	case c.Turn != q.turn(0):
		return nil, rules.Refuse(fold.RefusalStale)
	case q.countdown.paused:
		return nil, rules.Refuse("quiz-paused")
	}
	_, played, err := q.current.blank.Play(0, c.Move)
	if err != nil {
		return nil, err
	}
	e := now.entry(set)
	e.Move = played.Move
	return e, nil
}

// Lead is [Quiz.Decide] for one of the leader's commands, whoever gives it and in whichever round.
func (q *Quiz) Lead(c quiz.Command, games rules.Games, now Moment) (*Entry, error) {
	if q.Phase == quiz.Finished {
		return nil, rules.Refuse("quiz-over")
	}
	switch c.Kind {
	case quiz.Cancel:
		return Cancellation(now), nil
	case quiz.Lock:
		return entryIf(!q.Locked, now.entry(locked)), nil
	case quiz.Unlock:
		return entryIf(q.Locked, now.entry(unlocked)), nil
	case quiz.Remove:
		player := q.IndexOf(c.Guest)
		if player < 0 {
			return nil, rules.Refuse("unknown-guest")
		}
		return entryIf(q.plays(player), now.entryAbout(removed, c.Guest)), nil
	case quiz.Start:
		return q.decideStart(games, now)
	default:
		return q.leadRound(c.Kind, games, now)
	}
}

func (q *Quiz) decideStart(games rules.Games, now Moment) (*Entry, error) {
	switch {
	case q.Phase != quiz.Gathering:
		return nil, rules.Refuse("quiz-started")
	case q.countPlayers() == 0:
		return nil, rules.Refuse("quiz-empty")
	default:
		return q.nextRound(games, now)
	}
}

func (q *Quiz) leadRound(kind quiz.Kind, games rules.Games, now Moment) (*Entry, error) {
	switch {
	case q.Phase == quiz.Gathering:
		return nil, rules.Refuse("not-started")
	case kind == quiz.Pause:
		return entryIf(!q.countdown.paused, now.entry(paused)), nil
	case kind == quiz.Resume:
		return entryIf(q.countdown.paused, now.entry(resumed)), nil
	case kind == quiz.Next && q.Phase == quiz.Guessing:
		e := now.entry(closed)
		e.Last = true
		return e, nil
	case kind == quiz.Next:
		return q.endPhase(games, now)
	case kind != quiz.Replace:
		return nil, rules.Refuse("unknown-command")
	case q.Phase == quiz.Revealing || q.current.form.Rolls > 0:
		return nil, rules.Refuse("quiz-no-secret")
	default:
		return q.replacement(now), nil
	}
}

func entryIf(wanted bool, e *Entry) *Entry {
	if wanted {
		return e
	}
	return nil
}

// CheckAgain refuses a guest who may not open the quiz again.
func (q *Quiz) CheckAgain(guest string) error {
	switch {
	case guest != q.Leader && !q.plays(q.IndexOf(guest)):
		return rules.Refuse("quiz-not-joined")
	case q.Phase != quiz.Finished:
		return rules.Refuse("quiz-running")
	default:
		return nil
	}
}

// Roster is what one quiz passes to the next: the players who are here, and those who were removed.
type Roster struct{ players, removed []string }

// Roster returns the roster for the next quiz.
func (q *Quiz) Roster(now Moment) (roster Roster) {
	for _, player := range q.Players {
		if player.Removed {
			roster.removed = append(roster.removed, player.Guest)
		} else if now.Here(player.Guest) {
			roster.players = append(roster.players, player.Guest)
		}
	}
	return roster
}

// Cancellation returns the entry that ends a quiz early.
func Cancellation(now Moment) *Entry { return now.entry(cancelled) }

// Continuation returns the entry that leads the players on to another quiz.
func Continuation(code string, now Moment) *Entry {
	e := now.entry(continued)
	e.Code = code
	return e
}
