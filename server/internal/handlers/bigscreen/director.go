package bigscreen

import (
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web"
)

const (
	// sceneTime is how long the pairings or the standings stay, whatever happens meanwhile.
	sceneTime = 8 * time.Second
	// lastResultTime is how long a tournament's last result stays before its standings or its podium.
	lastResultTime = 3 * time.Second
	// arrivalTime is how long a new entrant takes the screen from the matches.
	arrivalTime = 12 * time.Second
	// A podium stays for finaleTime, or for shortFinaleTime if there is something else to show.
	finaleTime, shortFinaleTime = 5 * time.Minute, 30 * time.Second
	// An arena shows its standings after each arenaMatchTime of matches.
	arenaMatchTime = 70 * time.Second
	// turnTime is how long the gathering and the evening's standings each have while nothing is played.
	turnTime = 20 * time.Second
)

// director chooses the scene. All screens share one, so they agree. The zero value is ready, and safe
// for concurrent use.
type director struct {
	mu    sync.Mutex
	scene web.Scene
	since time.Time // when scene was chosen

	// These are as of the last choice.
	tournament      string
	round, entrants int
	// When a tournament's table was last seen playing, and somebody last entered.
	played, entered time.Time
	// pairingsDue says that this round's pairings have yet to be shown.
	pairingsDue bool

	here []string // in the order of arrival
}

// direct returns the scene for what there is to show.
func (d *director) direct(tv web.TV) web.Scene {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	d.follow(tv.Tournament, now)
	held := tv.Tournament.Phase == party.Running && (d.scene == web.PairingsScene || d.scene == web.StandingsScene)
	if wanted := d.wanted(tv, now); wanted != d.scene && (!held || now.Sub(d.since) >= sceneTime) {
		d.scene, d.since = wanted, now
	}
	d.pairingsDue = d.pairingsDue && d.scene != web.PairingsScene
	return d.scene
}

func (d *director) follow(t party.View, now time.Time) {
	if t.ID != d.tournament {
		d.tournament, d.round, d.entrants = t.ID, 0, -1
	}
	if t.Players > d.entrants {
		d.entered = now
	}
	if hasTable(t, party.Playing) {
		d.played = now
	}
	d.pairingsDue = d.pairingsDue || t.Round != d.round
	d.round, d.entrants = t.Round, t.Players
}

func (d *director) wanted(tv web.TV, now time.Time) web.Scene {
	t, shown, matches := tv.Tournament, now.Sub(d.since), len(tv.Matches) > 0
	justPlayed := d.scene == web.MatchScene && matches && now.Sub(d.played) < lastResultTime
	busy := slices.ContainsFunc(tv.Matches, func(view rooms.View) bool { return view.Phase == rooms.Playing })
	switch ended := now.Sub(t.Ended); {
	case t.Phase == party.Running:
		return d.wantedInTournament(t, matches && (justPlayed || hasTable(t, party.Playing)), shown)
	case t.Phase == party.Entering && (!matches || now.Sub(d.entered) < arrivalTime):
		return web.GatheringScene
	case len(t.Podium) > 0 && !justPlayed && (ended < shortFinaleTime || ended < finaleTime && !busy && len(tv.Open) == 0):
		return web.FinaleScene
	case matches:
		return web.MatchScene
	case len(tv.Leaders)+len(tv.Spectators) == 0:
		return web.GatheringScene
	case (d.scene == web.GatheringScene || d.scene == web.StandingsScene) && shown < turnTime:
		return d.scene
	case d.scene == web.StandingsScene || d.scene == "":
		return web.GatheringScene
	default:
		return web.StandingsScene
	}
}

func (d *director) wantedInTournament(t party.View, watchable bool, shown time.Duration) web.Scene {
	calling := hasTable(t, party.Calling)
	switch {
	case d.pairingsDue && (calling || hasTable(t, party.Playing)), calling && !watchable:
		return web.PairingsScene
	case !watchable, t.Plan.Format == party.Arena && d.scene == web.MatchScene && shown >= arenaMatchTime:
		return web.StandingsScene
	default:
		return web.MatchScene
	}
}

func hasTable(t party.View, state party.State) bool {
	return len(t.Rounds) > 0 && slices.ContainsFunc(t.Rounds[len(t.Rounds)-1].Tables, func(table party.Table) bool { return table.State == state })
}

// inOrderOfArrival puts the guests who are here in the order in which the screen first saw them.
func (d *director) inOrderOfArrival(visitors []web.Visitor) (people []rooms.Player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	byID := map[string]rooms.Guest{}
	for _, visitor := range visitors {
		if byID[visitor.ID] = visitor.Guest; !slices.Contains(d.here, visitor.ID) {
			d.here = append(d.here, visitor.ID)
		}
	}
	d.here = slices.DeleteFunc(d.here, func(id string) bool { return byID[id].ID == "" })
	for _, id := range d.here {
		people = append(people, rooms.Player{ID: id, Name: byID[id].Name, Face: byID[id].Face})
	}
	return people
}
