// Package director chooses the matches for the big screen, and the one to feature, so that the
// picture follows the action without jumping about.
package director

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
)

const (
	// leastFeature is how long a match keeps the big screen, whatever else happens.
	leastFeature = 30 * time.Second
	// resultTime is how long a result stays.
	resultTime = 10 * time.Second
	// lull is how long a match can go without a move and still be lively.
	lull = 40 * time.Second
	// clearLead is how much more interest it takes to replace a match that is still being played.
	clearLead = 2
)

// Director decides what the big screen shows. All screens share one, so they agree. The zero value
// is ready, and safe for concurrent use.
type Director struct {
	mu       sync.Mutex
	acts     map[string]*act // by room
	featured string
	since    time.Time // when featured was chosen
	looked   time.Time
}

// act is a match that the director follows.
type act struct {
	view rooms.View
	// The zero time in ended means that it goes on.
	found, moved, ended time.Time
}

// Direct takes the rooms being played in, and returns the matches to show, the featured one first.
// look returns a spectator's view, or false for a room that is no more.
func (d *Director) Direct(playing []string, look func(code string) (rooms.View, bool)) []rooms.View {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	if now.Sub(d.looked) > resultTime {
		// No screen has been on, and what ended meanwhile is old news.
		d.acts = map[string]*act{}
	}
	d.looked = now
	for _, code := range playing {
		if d.acts[code] == nil {
			d.acts[code] = &act{found: now, moved: now}
		}
	}
	maps.DeleteFunc(d.acts, func(code string, a *act) bool {
		view, exists := look(code)
		return !exists || !a.follow(view, slices.Contains(playing, code), now)
	})
	// In order of arrival, so that boards keep their places on the wall.
	order := slices.SortedFunc(maps.Keys(d.acts), func(a, b string) int {
		return cmp.Or(d.acts[a].found.Compare(d.acts[b].found), strings.Compare(a, b))
	})
	if choice := d.choose(order, now); choice != d.featured {
		d.featured, d.since = choice, now
	}
	var views []rooms.View
	for _, code := range order {
		if code == d.featured {
			views = slices.Insert(views, 0, d.acts[code].view)
		} else {
			views = append(views, d.acts[code].view)
		}
	}
	return views
}

// follow takes in the room's latest view, and reports whether there is still something to show.
func (a *act) follow(view rooms.View, attended bool, now time.Time) bool {
	switch {
	case view.Phase == rooms.Closed:
		return false
	case !a.ended.IsZero() && now.Sub(a.ended) < resultTime:
		if view.Match == a.view.Match {
			a.view = view // a quick rematch waits its turn
		}
		return true
	case view.Phase == rooms.Finished && a.ended.IsZero():
		a.view, a.ended = view, now
		return true
	}
	if view.Plies != a.view.Plies || view.Match != a.view.Match {
		a.moved = now
	}
	a.view, a.ended = view, time.Time{}
	return attended && view.Phase == rooms.Playing
}

func (d *Director) choose(order []string, now time.Time) string {
	if len(order) == 0 {
		return ""
	}
	best := slices.MaxFunc(order, func(a, b string) int { return d.acts[a].interest(now) - d.acts[b].interest(now) })
	current := d.acts[d.featured]
	if current == nil || current.ended.IsZero() && now.Sub(d.since) >= leastFeature &&
		d.acts[best].interest(now) >= current.interest(now)+clearLead {
		return best
	}
	return d.featured
}

// interest is 0 for a match that has ended, and more for any other.
func (a *act) interest(now time.Time) int {
	const timeTrouble = 30 * time.Second
	if !a.ended.IsZero() {
		return 0
	}
	anyone := func(is func(rooms.Player) bool) bool { return slices.ContainsFunc(a.view.Players, is) }
	interest := 1 + min(a.view.Spectators, 2)
	for _, merit := range []struct {
		points int
		earned bool
	}{
		{5, now.Sub(a.moved) < lull},
		{4, !anyone(func(p rooms.Player) bool { return p.Gone })},
		{3, len(a.view.Players) == 2 && !anyone(func(p rooms.Player) bool { return p.Bot != "" })},
		{3, a.view.Settings.Event != ""},
		{2, anyone(func(p rooms.Player) bool { return p.Left > 0 && p.Left < timeTrouble })},
		{1, a.view.Plies > 2},
	} {
		if merit.earned {
			interest += merit.points
		}
	}
	return interest
}
