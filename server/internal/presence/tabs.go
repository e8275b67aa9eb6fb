package presence

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tidwall/btree"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

// Tab is one page's socket on this node.
type Tab struct {
	guest string
	room  *rooms.Watch // nil on any other page
	// quiz is the code of the quiz whose page this is, and inQuiz says that the guest is playing in it.
	quiz   string
	inQuiz atomic.Bool
	wake   func()
	// unlisted keeps the tab from putting its guest on the list of who is here.
	unlisted bool
	// playing is the value of isPlaying by which the guest was last filed.
	playing   atomic.Bool
	dismissed atomic.Bool
	// stale is set when the guest's rooms, quizzes, challenge or ready check may have changed.
	stale, hasAgenda atomic.Bool
}

// Guest returns the tab's guest, or "" for one that is not counted.
func (tab *Tab) Guest() string { return tab.guest }

// Dismissed reports whether the guest has been signed out, and the socket must close.
func (tab *Tab) Dismissed() bool { return tab.dismissed.Load() }

func (tab *Tab) isPlaying() bool { return tab.inQuiz.Load() || tab.sitsAtMatch() }

func (tab *Tab) sitsAtMatch() bool { return tab.room != nil && tab.room.Latest().IsPlaying(tab.guest) }

func (tab *Tab) isIn(code string) bool {
	return tab.quiz == code || tab.room != nil && tab.room.Code() == code
}

// localTabs is the guests who have a page open on this node.
type localTabs struct {
	changed func()

	mu      sync.Mutex
	byGuest map[string][]*Tab
	// Each listed guest is in one of these: busy if they play in a match or a quiz.
	free, busy btree.Set[string]
}

// Open counts a guest as here until their tab is closed. Nobody is counted for an empty guest. room
// may be nil. wake is called when the tab is dismissed or its [Agenda] is stale, and must not block.
func (t *Tracker) Open(guest string, room *rooms.Watch, wake func()) *Tab {
	return t.open(&Tab{guest: guest, room: room, wake: wake})
}

// OpenUnlisted is [Tracker.Open] for one of the host's pages, which does not list them for pairing or challenges.
func (t *Tracker) OpenUnlisted(guest string, wake func()) *Tab {
	return t.open(&Tab{guest: guest, wake: wake, unlisted: true})
}

// OpenQuiz is [Tracker.Open] for a quiz's page.
func (t *Tracker) OpenQuiz(guest, code string, wake func()) *Tab {
	defer t.local.touch(guest) // their other pages stop calling them here
	return t.open(&Tab{guest: guest, quiz: code, wake: wake})
}

// QuizChanged says whether a tab's guest is playing in its quiz. It takes a lock only if that has changed.
func (t *Tracker) QuizChanged(tab *Tab, playing bool) {
	if tab.inQuiz.Swap(playing) != playing {
		t.RoomChanged(tab)
	}
}

func (t *Tracker) open(tab *Tab) *Tab {
	if tab.guest == "" {
		return tab
	}
	tab.playing.Store(tab.isPlaying())
	t.local.update(tab.guest, func(tabs []*Tab) []*Tab { return append(tabs, tab) })
	if tab.playing.Load() {
		t.local.touch(tab.guest) // their other pages stop calling them here
	}
	return tab
}

// RoomChanged must follow each change to a tab's room. It takes a lock only if a match began or ended.
func (t *Tracker) RoomChanged(tab *Tab) {
	if playing := tab.isPlaying(); tab.playing.Swap(playing) != playing {
		t.local.update(tab.guest, func(tabs []*Tab) []*Tab { return tabs })
	}
}

// Close undoes [Tracker.Open].
func (t *Tracker) Close(tab *Tab) {
	if tab.sitsAtMatch() && !tab.room.Dismissed() {
		t.arrivals.add(tab.guest, tab.room.Code())
	}
	if tab.room != nil {
		t.closed.forget(tab.guest, tab.room.Code()) // they have read there how it ended
	}
	if tab.guest != "" {
		t.local.update(tab.guest, func(tabs []*Tab) []*Tab {
			return slices.DeleteFunc(tabs, func(other *Tab) bool { return other == tab })
		})
	}
	if tab.quiz != "" {
		t.local.touch(tab.guest) // their other pages may call them back
	}
}

func (l *localTabs) update(guest string, change func([]*Tab) []*Tab) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.set(guest, change(l.byGuest[guest]))
	l.changed()
}

// set replaces a guest's tabs, and files the guest as free, busy or gone. It needs mu.
func (l *localTabs) set(guest string, tabs []*Tab) {
	l.byGuest[guest] = tabs
	if len(tabs) == 0 {
		delete(l.byGuest, guest)
	}
	busy := slices.ContainsFunc(tabs, func(tab *Tab) bool { return tab.playing.Load() })
	include(&l.busy, guest, busy)
	include(&l.free, guest, !busy && slices.ContainsFunc(tabs, func(tab *Tab) bool { return !tab.unlisted }))
}

func include(guests *btree.Set[string], guest string, in bool) {
	if in {
		guests.Insert(guest)
	} else {
		guests.Delete(guest)
	}
}

// dismiss has the chosen guests' sockets close. Their pages then load again, as whoever their cookies now name.
func (l *localTabs) dismiss(chosen func(guest string) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for guest, tabs := range l.byGuest {
		if chosen(guest) {
			for _, tab := range tabs {
				tab.dismissed.Store(true)
				tab.wake()
			}
			l.set(guest, nil)
		}
	}
	l.changed()
}

// touch makes the agendas of some guests stale.
func (l *localTabs) touch(guests ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, guest := range guests {
		makeStale(l.byGuest[guest])
	}
}

func (l *localTabs) touchAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, tabs := range l.byGuest {
		makeStale(tabs)
	}
}

func makeStale(tabs []*Tab) {
	for _, tab := range tabs {
		if tab.hasAgenda.Load() && !tab.stale.Swap(true) {
			tab.wake()
		}
	}
}

func (l *localTabs) isIn(guest, code string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.byGuest[guest], func(tab *Tab) bool { return tab.isIn(code) })
}

func (l *localTabs) has(guest string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.byGuest[guest]) > 0
}

// find asks the guest's rooms themselves, since a socket may not have seen a start or an end yet.
func (l *localTabs) find(guest string) (here, busy bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.byGuest[guest]) > 0, slices.ContainsFunc(l.byGuest[guest], (*Tab).isPlaying)
}

// first returns up to limit guests without their names, the free before the busy. It never returns nil.
func (l *localTabs) first(limit int) []web.Visitor {
	l.mu.Lock()
	defer l.mu.Unlock()
	visitors := make([]web.Visitor, 0, min(limit, len(l.byGuest)))
	for _, guests := range []*btree.Set[string]{&l.free, &l.busy} {
		guests.Scan(func(id string) bool {
			if len(visitors) < limit {
				visitors = append(visitors, web.Visitor{Guest: rooms.Guest{ID: id}, Busy: guests == &l.busy})
			}
			return len(visitors) < limit
		})
	}
	return visitors
}
