package presence

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

const (
	// maxOwnRooms is how many of a guest's rooms the lobby lists.
	maxOwnRooms = 30
	// maxCalling is how many of a guest's matches any other page keeps in memory, for their calls.
	maxCalling = 8
	// urgent is the time left below which a reminder comes before a challenge.
	urgent = 90 * time.Second
)

// Agenda is what one page shows of its guest's affairs elsewhere: their call, and their open rooms.
// It observes their running matches, so it does no work until one of those changes. It is for one
// goroutine at a time.
type Agenda struct {
	// Call and Rooms are as of the last [Agenda.Refresh]. Rooms is newest first.
	Call  web.Call
	Rooms []web.OwnRoom

	tracker    *Tracker
	tab        *Tab
	listsRooms bool
	observed   map[string]*rooms.Watch // by code
	quizCall   web.Call
	// moved is set when an observed room changes.
	moved atomic.Bool
}

// Agenda starts to follow the guest of a tab. Only with listsRooms does it say whose move it is in all of Rooms.
func (t *Tracker) Agenda(tab *Tab, listsRooms bool) *Agenda {
	tab.hasAgenda.Store(true)
	tab.stale.Store(true)
	return &Agenda{tracker: t, tab: tab, listsRooms: listsRooms}
}

// OwnRooms returns a guest's open rooms once, as an [Agenda] lists them.
func (t *Tracker) OwnRooms(ctx context.Context, guest string) []web.OwnRoom {
	agenda := t.Agenda(&Tab{guest: guest, wake: func() {}}, true)
	defer agenda.Close()
	agenda.Refresh(ctx)
	return agenda.Rooms
}

// Stale reports whether [Agenda.Refresh] might change anything. It takes no lock.
func (a *Agenda) Stale() bool { return a.tab.stale.Load() || a.moved.Load() }

// Refresh brings Call and Rooms up to date. It runs the games' code.
func (a *Agenda) Refresh(ctx context.Context) {
	t, guest := a.tracker, a.tab.guest
	a.moved.Store(false)
	var check, challenge web.Call
	listingChanged := a.tab.stale.Swap(false)
	if listingChanged {
		a.observe(ctx, t.newestRooms(ctx, guest))
		a.quizCall = t.quizCall(a.tab)
	}
	// A mere move cannot begin a ready check, and so need not wait for the tournaments' lock.
	if listingChanged || a.Call.Kind == web.ReadyCheck {
		check = t.readyCheck(ctx, guest)
	}
	if table, ok := t.hub.ChallengeTo(ctx, guest); ok && !a.tab.isIn(table.Code) {
		challenge = web.ChallengeCall(table)
	}
	match := a.readMatches()
	if match.Kind == web.Reminder && match.Left > urgent {
		match, challenge = challenge, match
	}
	if a.Call = cmp.Or(check, match, challenge); a.Call.Kind == "" {
		a.Call = a.lesserCall(ctx)
	}
}

// lesserCall returns a reminder of a quiz, or else the later of an invitation and a declined challenge, or else
// the end of a tournament.
func (a *Agenda) lesserCall(ctx context.Context) web.Call {
	if a.quizCall.Kind == web.QuizReminder {
		return a.quizCall
	}
	declined, at := a.tracker.declinedCall(ctx, a.tab)
	later, earlier := declined, a.quizCall
	if a.tracker.invitedSince(at) {
		later, earlier = earlier, later
	}
	return cmp.Or(later, earlier, a.tracker.finishedCall(a.tab))
}

// readMatches notes whose move it is in each observed match, and returns the most pressing of their calls.
func (a *Agenda) readMatches() (pressing web.Call) {
	guest := a.tab.guest
	for i := range a.Rooms {
		room := &a.Rooms[i]
		watch := a.observed[room.Code]
		if watch == nil || watch.Dismissed() {
			continue
		}
		snapshot := watch.Latest()
		if !snapshot.IsPlaying(guest) {
			continue
		}
		view := snapshot.View(snapshot.SeatOf(guest))
		own := view.Players[view.Seat]
		room.Waited, room.Left = view.Status.ToAct.Has(view.Seat), cmp.Or(view.CallOffIn, own.Left)
		room.Ticking = own.Ticking || view.CallOffIn > 0
		if call := a.tracker.matchCall(guest, room.Created, view); morePressing(call, pressing) {
			pressing = call
		}
	}
	return pressing
}

// morePressing puts a summons before a reminder, and of two reminders the one that runs out first.
func morePressing(a, b web.Call) bool {
	if a.Kind == web.Reminder && b.Kind == web.Reminder {
		return a.Left < b.Left
	}
	return b.Kind == "" || a.Kind == web.Summons && b.Kind != web.Summons
}

// observe takes the guest's rooms as they are now. One that cannot be opened is still listed, and its own page says why.
func (a *Agenda) observe(ctx context.Context, tables []rooms.Table) {
	var observed map[string]*rooms.Watch
	a.Rooms = nil
	for _, table := range tables {
		if a.tab.isIn(table.Code) {
			continue
		}
		room := web.OwnRoom{Table: table}
		if table.Rival != "" {
			room.RivalName, room.RivalFace = a.tracker.hub.NameOf(ctx, table.Rival), a.tracker.hub.FaceOf(table.Rival)
		}
		a.Rooms = append(a.Rooms, room)
		if table.Phase != rooms.Playing || !a.listsRooms && len(observed) == maxCalling {
			continue
		}
		watch, err := a.takeWatch(ctx, table.Code)
		if err != nil {
			continue
		}
		if observed == nil {
			observed = map[string]*rooms.Watch{}
		}
		observed[table.Code] = watch
	}
	a.Close()
	a.observed = observed
}

// takeWatch takes a room's watch out of the observed ones, or else opens one.
func (a *Agenda) takeWatch(ctx context.Context, code string) (*rooms.Watch, error) {
	if watch := a.observed[code]; watch != nil && !watch.Dismissed() {
		delete(a.observed, code)
		return watch, nil
	}
	return a.tracker.hub.Observe(ctx, code, func() {
		a.moved.Store(true)
		a.tab.wake()
	})
}

// Close lets go of the rooms.
func (a *Agenda) Close() {
	for _, watch := range a.observed {
		watch.Close()
	}
}

func (t *Tracker) newestRooms(ctx context.Context, guest string) []rooms.Table {
	tables := t.hub.OpenRoomsOf(ctx, guest)
	slices.Reverse(tables)
	return tables[:min(len(tables), maxOwnRooms)]
}
