package presence

import (
	"context"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

const (
	// newRoomAge is how long a room summons its players even though nobody is in it.
	newRoomAge = time.Minute
	// distant is the time on a clock beyond which a player is not called, as in a match that lasts days.
	distant = time.Hour
)

// Challenge opens an unlisted room whose free seat is for one guest, who must be here and free.
func (t *Tracker) Challenge(ctx context.Context, from, to string, wanted web.Wish) (code string, err error) {
	if here, busy := t.find(to); busy || !here || t.readyCheck(ctx, to) != (web.Call{}) {
		return "", rules.Refuse("not-free")
	}
	wanted.Settings.Listed, wanted.Settings.ByLink, wanted.Settings.Rival = false, false, to
	return t.hub.Create(ctx, from, wanted.Seat, wanted.Settings)
}

// MostPressing returns the call that a guest's first page should answer: a match that they could lose
// by waiting, or else a ready check, their newest quiz, or their newest running match. It is zero if there is none.
func (t *Tracker) MostPressing(ctx context.Context, guest string) web.Call {
	var soonest, newest web.Call
	for _, table := range t.newestRooms(ctx, guest) {
		if table.Phase != rooms.Playing {
			continue
		}
		call := web.Call{Kind: web.Summons, Code: table.Code}
		if newest.Kind == "" {
			newest = call
		}
		snapshot, err := t.hub.Look(ctx, table.Code)
		if err != nil || !snapshot.IsPlaying(guest) {
			continue
		}
		view := snapshot.View(snapshot.SeatOf(guest))
		var counting bool
		if call.Left, counting = timeToReturn(view); !counting {
			call.Left = distant
		}
		if (counting || opponentWaits(view)) && (soonest.Kind == "" || call.Left < soonest.Left) {
			soonest = call
		}
	}
	if soonest.Kind != "" {
		return soonest
	}
	if check := t.readyCheck(ctx, guest); check.Kind != "" {
		return check
	}
	if own := t.hub.Quizzes().Open(guest); len(own) > 0 && (own[0].Attended || own[0].Round > 0 || newest.Kind == "") {
		return web.Call{Kind: web.QuizReminder, Code: own[0].Code}
	}
	return newest
}

// readyCheck returns no call unless a tournament waits for the guest to say that they are ready.
func (t *Tracker) readyCheck(ctx context.Context, guest string) web.Call {
	call := t.party.Call(ctx, guest)
	if call.Duty != party.GetReady {
		return web.Call{}
	}
	return web.Call{
		Kind: web.ReadyCheck, Code: call.Tournament, Number: call.Table.Number,
		Left: call.Table.ReadyIn, Paused: t.hub.House().Paused,
	}
}

// RefreshCalls tells the pages whose call to a tournament or a quiz has changed. It is for one goroutine.
func (t *Tracker) RefreshCalls(ctx context.Context) {
	t.refreshQuizCalls(ctx)
	t.refreshFinished(ctx)
	checks := map[string]web.Call{}
	for _, guest := range t.party.Called() {
		var check web.Call
		if t.local.has(guest) {
			check = t.readyCheck(ctx, guest)
			check.Left = 0 // pages count it down
		}
		if checks[guest] = check; check != t.checks[guest] {
			t.local.touch(guest)
		}
	}
	for guest := range t.checks {
		if _, called := checks[guest]; !called {
			t.local.touch(guest)
		}
	}
	t.checks = checks
}

// matchCall returns the call to a running match, from the view of the guest's seat, or no call.
func (t *Tracker) matchCall(guest string, created time.Time, view rooms.View) web.Call {
	if t.local.isIn(guest, view.Code) {
		return web.Call{}
	}
	left, counting := timeToReturn(view)
	call := web.Call{Code: view.Code, Number: view.Match, Left: left}
	wanted := opponentWaits(view) || time.Since(created) < newRoomAge
	switch {
	case wanted && justBegun(view) && !t.arrivals.has(guest, view.Code):
		call.Kind = web.Summons
	case counting && view.Players[view.Seat].Gone:
		// Each absence is another call, so putting one away does not silence the next.
		call.Kind, call.Number = web.Reminder, view.Match<<16+t.arrivals.count(guest, view.Code)
	default:
		return web.Call{}
	}
	return call
}

// justBegun reports whether the viewer has made at most one move, which may be a secret that the host dealt.
func justBegun(view rooms.View) bool {
	others := slices.DeleteFunc(slices.Clone(view.Recent), func(move rooms.Move) bool { return move.By == view.Seat })
	return view.Plies-len(others) <= 1
}

// opponentWaits reports whether the viewer plays a person who is in the room.
func opponentWaits(view rooms.View) bool {
	if len(view.Players) == 1 {
		return false
	}
	opponent := view.Players[view.Seat.Other()]
	return opponent.Bot == "" && !opponent.Gone
}

// timeToReturn returns how soon staying away costs the viewer the match: by a claim, by their clock,
// or for want of a first move.
func timeToReturn(view rooms.View) (left time.Duration, counting bool) {
	own, left := view.Players[view.Seat], distant
	if own.Claimable && opponentWaits(view) {
		left = own.ClaimIn
	}
	if own.Ticking {
		left = min(left, own.Left)
	}
	if view.CallOffIn > 0 && view.Status.ToAct.Has(view.Seat) {
		left = min(left, view.CallOffIn)
	}
	if left == distant {
		return 0, false
	}
	return left, true
}
