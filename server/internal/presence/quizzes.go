package presence

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/web"
)

// quizCalls is what the open quizzes call guests for, as of the last [Tracker.RefreshCalls].
type quizCalls struct {
	invitation atomic.Pointer[invitation] // nil if there is none
	// reminders has the call of each quiz whose absent players are reminded, by code.
	reminders map[string]web.Call
}

// invitation is the one quiz to which everybody is invited.
type invitation struct {
	call    web.Call
	created time.Time
}

// refreshQuizCalls tells the pages whose invitation or reminder may have changed.
func (t *Tracker) refreshQuizCalls(ctx context.Context) {
	open := t.hub.Quizzes().Open("")
	after := invitationAmong(open)
	if before := t.quizzes.invitation.Swap(after); (before == nil) != (after == nil) || after != nil && before.call != after.call {
		t.local.touchAll()
	}
	reminders := map[string]web.Call{}
	for _, q := range open {
		if call := reminderOf(q); call.Kind != "" {
			reminders[q.Code] = call
		}
	}
	for code, call := range reminders {
		if t.quizzes.reminders[code] != call {
			t.touchGuestsOf(ctx, code)
		}
	}
	for code := range t.quizzes.reminders {
		if _, reminds := reminders[code]; !reminds {
			t.touchGuestsOf(ctx, code)
		}
	}
	t.quizzes.reminders = reminders
}

// invitationAmong takes the oldest quiz that invites, so that a second one does not split the players.
func invitationAmong(newestFirst []quiz.Summary) *invitation {
	for _, q := range slices.Backward(newestFirst) {
		if q.Phase == quiz.Gathering && q.Attended && !q.Unlisted && !q.Locked && q.Players < quiz.MaxPlayers {
			return &invitation{web.Call{Kind: web.QuizInvitation, Code: q.Code, From: q.Leader.Name}, q.Created}
		}
	}
	return nil
}

// reminderOf returns the call for those of a quiz who are not on its page. Its start is a new call.
func reminderOf(q quiz.Summary) web.Call {
	switch {
	case q.Phase != quiz.Gathering:
		return web.Call{Kind: web.QuizReminder, Code: q.Code, Number: 1}
	case q.Attended && q.Players > 1:
		return web.Call{Kind: web.QuizReminder, Code: q.Code}
	default:
		return web.Call{}
	}
}

func (t *Tracker) touchGuestsOf(ctx context.Context, code string) {
	view, err := t.hub.Quizzes().Look(ctx, code, "")
	if err != nil {
		t.local.touchAll()
		return
	}
	guests := []string{view.Leader.Guest}
	for _, player := range view.Standings {
		guests = append(guests, player.Guest)
	}
	t.local.touch(guests...)
}

// quizCall returns a reminder of one of the guest's own quizzes, or else the invitation. Neither
// disturbs a guest who is playing.
func (t *Tracker) quizCall(tab *Tab) web.Call {
	if _, busy := t.local.find(tab.guest); busy {
		return web.Call{}
	}
	own := t.hub.Quizzes().Open(tab.guest)
	if slices.ContainsFunc(own, func(q quiz.Summary) bool { return t.local.isIn(tab.guest, q.Code) }) {
		return web.Call{}
	}
	for _, q := range own {
		if call := reminderOf(q); call.Kind != "" {
			return call
		}
	}
	invited := t.quizzes.invitation.Load()
	if invited == nil || tab.unlisted || t.local.isIn(tab.guest, invited.call.Code) ||
		slices.ContainsFunc(own, func(q quiz.Summary) bool { return q.Code == invited.call.Code }) {
		return web.Call{}
	}
	return invited.call
}

// invitedSince reports whether the invitation is to a quiz that was opened after a time.
func (t *Tracker) invitedSince(then time.Time) bool {
	invited := t.quizzes.invitation.Load()
	return invited != nil && invited.created.After(then)
}
