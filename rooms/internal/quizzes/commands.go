package quizzes

import (
	"context"
	"errors"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

var errIDReused = rules.Refuse("id-reused")

// do carries out a command at most once, and returns its answer when it is on disk.
func (q *liveQuiz) do(ctx context.Context, guest string, c quiz.Command) (answer string, err error) {
	if err := quizfold.Check(c); err != nil {
		return "", err
	}
	if guest == "" {
		return "", rules.Refuse(fold.RefusalNoGuest)
	}
	switch c.Kind {
	case quiz.Again:
		return q.again(ctx, guest)
	case quiz.Play:
		return q.playOnLatest(ctx, guest, c)
	default:
		return "", q.command(ctx, guest, c)
	}
}

// command carries out whatever goes into the quiz's own journal.
func (q *liveQuiz) command(ctx context.Context, guest string, c quiz.Command) error {
	return q.update(ctx, func(state *quizfold.Quiz, now quizfold.Moment) (*quizfold.Entry, error) {
		if done, err := q.findReceipt(guest, c); done || err != nil {
			return nil, err
		}
		if p := q.latest.Load().playerAt(q.indexOf(guest)); p != nil && findGuess(p.latest.Load().guesses, c) != nil {
			return nil, errIDReused
		}
		return state.Decide(guest, c, q.service.Games, now)
	})
}

func (q *liveQuiz) findReceipt(guest string, c quiz.Command) (done bool, err error) {
	sum, done := q.receipts.Load(receiptKey{guest, c.ID, c.Round})
	if done && sum != quizfold.Sum(c) {
		return false, errIDReused
	}
	return done, nil
}

// playOnLatest refuses a move only once it is sure that this node is not behind. The guest may have
// heard of an entry before it, and that entry may be this very move.
func (q *liveQuiz) playOnLatest(ctx context.Context, guest string, c quiz.Command) (answer string, err error) {
	before := q.latest.Load().state
	if answer, err = q.play(ctx, guest, c); !q.service.Shared || rules.CodeOf(err) == "" {
		return answer, err
	}
	if err := q.catchUp(ctx); err != nil {
		return "", err
	}
	if q.latest.Load().state != before {
		return q.play(ctx, guest, c)
	}
	return answer, err
}

func (q *liveQuiz) play(ctx context.Context, guest string, c quiz.Command) (answer string, err error) {
	latest, index := q.latest.Load(), q.indexOf(guest)
	if done, err := q.findReceipt(guest, c); done || err != nil {
		return "", err
	}
	if latest.state.Sets(guest) && c.Round == latest.state.Round {
		return "", q.command(ctx, guest, c)
	}
	if index < 0 || index >= len(latest.state.Players) {
		return "", rules.Refuse("quiz-not-joined")
	}
	p := latest.playerAt(index)
	if p == nil { // the quiz has finished, so this can only be a resend
		p = newUnfollowedPlayer(q, index)
	}
	guess, err := p.guess(ctx, c)
	if err != nil {
		return "", err
	}
	return guess.Answer, q.confirm(ctx, index, *guess)
}

// confirm returns nil once it is certain that a stored guess counts.
func (q *liveQuiz) confirm(ctx context.Context, player int, guess quizfold.Guess) error {
	if q.service.Shared {
		if err := q.catchUp(ctx); err != nil {
			return err
		}
	}
	if q.latest.Load().state.IsCounting(guess) {
		nothing := func(*quizfold.Quiz, quizfold.Moment) (*quizfold.Entry, error) { return nil, nil }
		if err := q.update(ctx, nothing); err != nil {
			return err
		}
	}
	if !q.latest.Load().state.Counts(player, guess) {
		return quizfold.ErrTimeUp
	}
	return nil
}

// again opens the quiz's sequel for those who are here, unless somebody has, and returns its code.
func (q *liveQuiz) again(ctx context.Context, guest string) (code string, err error) {
	s, opened := q.service, ""
	err = q.update(ctx, func(state *quizfold.Quiz, now quizfold.Moment) (_ *quizfold.Entry, err error) {
		if err := state.CheckAgain(guest); err != nil || state.Next != "" {
			return nil, err
		}
		if opened == "" {
			if opened, err = s.create(ctx, guest, state.Sequel(s.Games, now), state.Roster(now)); err != nil {
				return nil, err
			}
		}
		return quizfold.Continuation(opened, now), nil
	})
	if code = q.latest.Load().state.Next; opened != "" && code != "" && code != opened { // another node was first
		err = errors.Join(err, s.Public().Lead(ctx, opened, quiz.Command{Kind: quiz.Cancel}))
	}
	return code, err
}
