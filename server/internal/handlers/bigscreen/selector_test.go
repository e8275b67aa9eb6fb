package bigscreen

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/rooms"
)

// fixture is made-up rooms and a selector, in virtual time.
type fixture struct {
	t        *testing.T
	selector selector
	rooms    map[string]*rooms.View
	shown    []rooms.View
}

func withFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) { test(&fixture{t: t, rooms: map[string]*rooms.View{}}) })
}

func (e *fixture) start(code, event string) *rooms.View {
	e.rooms[code] = &rooms.View{Code: code, Phase: rooms.Playing, Match: 1, Players: make([]rooms.Player, 2), Settings: rooms.Settings{Event: event}}
	return e.rooms[code]
}

// shows expects the same rooms on the screen for some seconds, while some matches move.
func (e *fixture) shows(want string, seconds int, moving ...*rooms.View) {
	e.t.Helper()
	for second := range seconds {
		for _, view := range moving {
			view.Plies++
		}
		var playing, got []string
		for code, view := range e.rooms {
			if view.Phase == rooms.Playing {
				playing = append(playing, code)
			}
		}
		e.shown = e.selector.selectMatches(playing, func(code string) (rooms.View, bool) {
			if view := e.rooms[code]; view != nil {
				return *view, true
			}
			return rooms.View{}, false
		})
		for _, view := range e.shown {
			got = append(got, view.Code)
		}
		if strings.Join(got, " ") != want {
			e.t.Fatalf("after %d s the screen has %v, want %s", second, got, want)
		}
		time.Sleep(time.Second)
	}
}

func TestABetterMatchWaitsItsTurnAndEqualOnesTakeTurns(t *testing.T) {
	withFixture(t, func(e *fixture) {
		friendly := e.start("A", "")
		e.shows("A", 5, friendly)
		arranged := e.start("B", "tournament")
		e.shows("A B", 25, friendly, arranged)
		e.shows("B A", 120, friendly, arranged)
		other := e.start("C", "tournament")
		e.shows("B A C", 60, friendly, arranged, other)
		e.shows("C A B", 59, friendly, arranged, other)
		e.shows("B A C", 5, friendly, arranged, other)
	})
}

func TestALivelyMatchIsFeaturedOverAStillOne(t *testing.T) {
	withFixture(t, func(e *fixture) {
		still, lively := e.start("A", ""), e.start("B", "")
		still.Spectators = 2
		for step := range 100 { // one moves every 30 s, and the other every 3 s
			if lively.Plies++; step%10 == 0 {
				still.Plies++
			}
			e.shows([]string{"A B", "B A"}[min(step/10, 1)], 3)
		}
	})
}

func TestAResultLingersEvenOverARematch(t *testing.T) {
	withFixture(t, func(e *fixture) {
		first, second := e.start("A", ""), e.start("B", "")
		e.shows("A B", 1)
		first.Phase = rooms.Finished
		e.shows("A B", 10, second)
		e.shows("B", 1)
		second.Phase = rooms.Finished
		e.shows("B", 1)
		second.Phase, second.Match = rooms.Playing, 2
		for _, step := range []struct{ seconds, match int }{{9, 1}, {1, 2}} {
			if e.shows("B", step.seconds); e.shown[0].Match != step.match {
				e.t.Errorf("match %d is shown, want %d", e.shown[0].Match, step.match)
			}
		}
	})
}

func TestALingeringResultKeepsUpNoOldName(t *testing.T) {
	withFixture(t, func(e *fixture) {
		room := e.start("A", "")
		room.Players = []rooms.Player{{Name: "Rude"}, {Name: "Boris"}}
		e.shows("A", 1)
		room.Phase = rooms.Finished
		e.shows("A", 1)
		room.Phase, room.Match, room.Players = rooms.Playing, 2, []rooms.Player{{Name: "Boris"}, {Name: "Rude"}}
		if e.shows("A", 1); e.shown[0].Match != 1 {
			e.t.Error("the change of seats is taken for a change of names")
		}
		room.Players = []rooms.Player{{Name: "Boris"}, {Name: "Ana"}}
		if e.shows("A", 1); e.shown[0].Players[1].Name != "Ana" {
			e.t.Errorf("the screen has %v", e.shown[0].Players)
		}
	})
}

func TestTheScreenDropsWhatIsErasedOrEndedWhileItWasOff(t *testing.T) {
	withFixture(t, func(e *fixture) {
		first, second := e.start("A", ""), e.start("B", "")
		e.shows("A B", 1)
		first.Phase = rooms.Finished
		e.shows("A B", 1)
		delete(e.rooms, "A")
		e.shows("B", 1)
		second.Phase = rooms.Finished
		time.Sleep(time.Hour)
		e.shows("", 1)
	})
}

func TestAMatchWithoutAMoveGivesWayAtOnce(t *testing.T) {
	withFixture(t, func(e *fixture) {
		_, lively := e.start("A", ""), e.start("B", "")
		e.shows("A B", 2, lively)
		e.shows("B A", 3, lively)
	})
}
