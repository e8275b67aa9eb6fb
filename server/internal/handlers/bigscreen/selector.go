package bigscreen

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
)

const (
	// minFeatureTime is how long a match that has had a move keeps the big screen, whatever else happens.
	minFeatureTime = 30 * time.Second
	// resultTime is how long a result stays.
	resultTime = 10 * time.Second
	// idleAfter is how long a match can go without a move and still count as active.
	idleAfter = 40 * time.Second
	// paceTime is about how far back the moves count that make a match lively.
	paceTime = 20 * time.Second
	// An active match gains a point of interest for each turnWait in which it has not been featured.
	turnWait = 30 * time.Second
	// clearLead is how much more interest it takes to replace a match that is still being played.
	clearLead = 2
)

// selector chooses the matches to show and the one to feature, and avoids frequent changes. All screens
// share one, so they agree. The zero value is ready, and safe for concurrent use.
type selector struct {
	mu         sync.Mutex
	candidates map[string]*candidate // by room
	featured   string
	since      time.Time // when featured was chosen
	looked     time.Time
}

// candidate is a match that may be shown.
type candidate struct {
	view rooms.View
	// ended is zero while the match is being played.
	found, moved, ended time.Time
	// featured is when it last had the screen, or was found.
	featured time.Time
	// pace counts its moves as of moved, each for less the older it is.
	pace float64
}

// selectMatches takes the rooms being played in, and returns the matches to show, the featured one first.
// look returns a spectator's view, or false for a room that no longer exists.
func (s *selector) selectMatches(playing []string, look func(code string) (rooms.View, bool)) []rooms.View {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	if now.Sub(s.looked) > resultTime {
		// No screen has been on, and what ended meanwhile is not shown.
		s.candidates = map[string]*candidate{}
	}
	s.looked = now
	for _, code := range playing {
		if s.candidates[code] == nil {
			s.candidates[code] = &candidate{found: now, moved: now, featured: now}
		}
	}
	maps.DeleteFunc(s.candidates, func(code string, m *candidate) bool {
		view, exists := look(code)
		return !exists || !m.follow(view, slices.Contains(playing, code), now)
	})
	// In order of arrival, so that boards keep their places on the screen.
	order := slices.SortedFunc(maps.Keys(s.candidates), func(a, b string) int {
		return cmp.Or(s.candidates[a].found.Compare(s.candidates[b].found), strings.Compare(a, b))
	})
	if choice := s.choose(order, now); choice != s.featured {
		s.featured, s.since = choice, now
	}
	var views []rooms.View
	for _, code := range order {
		if code == s.featured {
			s.candidates[code].featured = now
			views = slices.Insert(views, 0, s.candidates[code].view)
		} else {
			views = append(views, s.candidates[code].view)
		}
	}
	return views
}

// follow records the room's latest view, and reports whether there is still something to show.
func (m *candidate) follow(view rooms.View, listed bool, now time.Time) bool {
	switch {
	case view.Phase == rooms.Closed || view.Next != "":
		return false
	case view.HandoverIn > 0: // the result stays until the next challenger sits down
		m.view, m.ended = view, cmp.Or(m.ended, now)
		return true
	case !m.ended.IsZero() && now.Sub(m.ended) < resultTime:
		// A quick rematch waits its turn, unless that would keep up a name that has been changed or hidden.
		if view.Match == m.view.Match || !sameNames(view, m.view) {
			m.view = view
		}
		return true
	case view.Phase == rooms.Finished && m.ended.IsZero():
		m.view, m.ended = view, now
		return true
	}
	if view.Plies != m.view.Plies || view.Match != m.view.Match {
		m.pace, m.moved = m.paceAt(now)+float64(min(max(view.Plies-m.view.Plies, 1), 2)), now
	}
	m.view, m.ended = view, time.Time{}
	return listed && view.Phase == rooms.Playing
}

func (m *candidate) paceAt(now time.Time) float64 {
	return m.pace * math.Exp(-now.Sub(m.moved).Seconds()/paceTime.Seconds())
}

// sameNames takes no notice of seats, which a rematch swaps.
func sameNames(a, b rooms.View) bool {
	names := func(view rooms.View) (names []string) {
		for _, player := range view.Players {
			names = append(names, player.Name)
		}
		slices.Sort(names)
		return names
	}
	return slices.Equal(names(a), names(b))
}

func (s *selector) choose(order []string, now time.Time) string {
	if len(order) == 0 {
		return ""
	}
	best := slices.MaxFunc(order, func(a, b string) int { return s.candidates[a].interest(now) - s.candidates[b].interest(now) })
	current := s.candidates[s.featured]
	if current == nil {
		return best
	}
	hadItsTurn := now.Sub(s.since) >= minFeatureTime || current.view.Plies == 0
	if current.ended.IsZero() && hadItsTurn && s.candidates[best].interest(now) >= current.interest(now)+clearLead {
		return best
	}
	return s.featured
}

// interest is 0 for a match that has ended, and more for any other.
func (m *candidate) interest(now time.Time) int {
	const timeTrouble = 30 * time.Second
	if !m.ended.IsZero() {
		return 0
	}
	anyone := func(is func(rooms.Player) bool) bool { return slices.ContainsFunc(m.view.Players, is) }
	interest := 1 + min(m.view.Spectators, 2)
	if now.Sub(m.moved) < idleAfter {
		interest += 2 + min(int(m.paceAt(now)), 6) + min(int(now.Sub(m.featured)/turnWait), clearLead)
	}
	for _, merit := range []struct {
		points int
		earned bool
	}{
		{4, !anyone(func(p rooms.Player) bool { return p.Gone })},
		{3, len(m.view.Players) == 2 && !anyone(func(p rooms.Player) bool { return p.Bot != "" })},
		{3, m.view.Settings.Event != ""},
		{2, anyone(func(p rooms.Player) bool { return p.Left > 0 && p.Left < timeTrouble })},
		{1, m.view.Plies > 2},
	} {
		if merit.earned {
			interest += merit.points
		}
	}
	return interest
}
