package bigscreen

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web"
)

type show struct {
	*testing.T
	director director
	tv       web.TV
}

// runs expects the scenes of so many seconds, as in "standings 8 match 2".
func (s *show) runs(seconds int, want string) {
	s.Helper()
	var told []string
	var last web.Scene
	length := 0
	for range seconds {
		if scene := s.director.direct(s.tv); scene != last {
			told, last, length = append(told, ""), scene, 0
		}
		length++
		told[len(told)-1] = fmt.Sprint(last, " ", length)
		time.Sleep(time.Second)
	}
	if got := strings.Join(told, " "); got != want {
		s.Fatalf("got %s, want %s", got, want)
	}
}

// round gives the tournament one table, and the screen its match unless that is being called.
func (s *show) round(number int, state party.State) {
	t := &s.tv.Tournament
	t.Phase, t.Round, t.Rounds = party.Running, number, []party.Round{{Tables: []party.Table{{State: state}}}}
	s.tv.Matches = map[party.State][]rooms.View{party.Playing: {{Phase: rooms.Playing}}, party.Done: {{Phase: rooms.Finished}}}[state]
}

func TestATournamentGoesFromItsGatheringToItsFinale(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &show{T: t, tv: web.TV{Matches: []rooms.View{{Phase: rooms.Playing}}}}
		s.runs(5, "match 5")
		s.tv.Tournament.Summary = party.Summary{ID: "1", Phase: party.Entering}
		s.runs(20, "gathering 12 match 8")
		s.tv.Tournament.Players++
		s.runs(13, "gathering 12 match 1")

		s.round(1, party.Calling)
		s.runs(30, "pairings 30")
		s.round(1, party.Playing)
		s.runs(100, "match 100")
		s.round(1, party.Done)
		s.runs(8, "match 2 standings 6")
		s.round(2, party.Playing) // both were ready at once
		s.runs(12, "standings 2 pairings 8 match 2")

		s.round(2, party.Done)
		s.tv.Tournament.Phase, s.tv.Tournament.Ended, s.tv.Tournament.Podium = party.Finished, time.Now(), make([]party.Standing, 1)
		s.runs(10, "match 2 finale 8")
		s.tv.Matches, s.tv.Leaders = nil, make([]party.Leader, 1)
		s.runs(340, "finale 290 standings 20 gathering 20 standings 10")
	})
}

func TestAnArenaShowsItsStandingsBetweenMatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &show{T: t}
		s.tv.Tournament.Summary = party.Summary{ID: "1", Plan: party.Plan{Format: party.Arena}}
		s.round(1, party.Playing)
		s.runs(100, "pairings 8 match 70 standings 8 match 14")
		s.round(1, party.Done)
		s.runs(600, "match 2 standings 598")
	})
}
