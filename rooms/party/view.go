package party

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// Phase is how far a tournament has come.
type Phase string

// A tournament is Entering until the host starts it.
const (
	Entering  Phase = "entering"
	Running   Phase = "running"
	Finished  Phase = "finished"
	Cancelled Phase = "cancelled"
)

// Summary is a tournament's line in a list.
type Summary struct {
	// ID is also the Event in the settings of the tournament's rooms.
	ID    string `json:"id"`
	Plan  Plan   `json:"plan"`
	Phase Phase  `json:"phase"`
	// Players counts those who have entered and not withdrawn.
	Players int `json:"players"`
	// Round counts from 1, and is 0 before the start. LastRound may move as players come and go.
	Round     int       `json:"round"`
	LastRound int       `json:"lastRound"`
	Created   time.Time `json:"created"`
	// Ended is zero unless it has finished.
	Ended time.Time `json:"ended,omitzero"`
}

// View is all there is to know of a tournament. Nothing in it is secret. Readers must not change it.
type View struct {
	Summary
	// Paused says that the countdowns stand still.
	Paused bool `json:"paused"`
	// Admits says whether a newcomer could enter now.
	Admits bool `json:"admits"`
	// Rounds holds the rounds that have been paired, or from [Party.Current] only the latest.
	Rounds []Round `json:"rounds"`
	// Standings holds everyone, best first; before the start, in the order of entry.
	Standings []Standing `json:"standings"`
	// TieBreaks names the values that each standing has, in the order in which they count.
	TieBreaks []TieBreak `json:"tieBreaks"`
	// Bracket holds every round of a knockout that has started, those to come too. The winners of
	// ties 2i and 2i+1 meet in tie i of the next.
	Bracket [][]Tie `json:"bracket,omitempty"`
	// Next holds who plays next: the tables that are being called, then any pairs of the next
	// round that are known already.
	Next []Table `json:"next"`
	// Remaining estimates the time to the finish, while the tournament is running. In an arena it is
	// the time until the last pairing.
	Remaining time.Duration `json:"remaining"`
	// Podium holds those of rank 1 to 3, once the tournament has finished. Ranks can be shared.
	// Nobody is first in a knockout whose final both players missed.
	Podium []Standing `json:"podium,omitempty"`
}

// Player is a guest or a bot. The zero value is nobody.
type Player struct {
	ID   string      `json:"id"`
	Name string      `json:"name"`
	Face int         `json:"-"`
	Bot  rules.Level `json:"bot,omitempty"`
}

// InRoom returns the player as a room would have them.
func (p Player) InRoom() rooms.Player {
	return rooms.Player{ID: p.ID, Name: p.Name, Face: p.Face, Bot: p.Bot}
}

// Round is the tables that play at once.
type Round struct {
	Number int     `json:"number"`
	Game   Game    `json:"game"`
	Tables []Table `json:"tables"`
}

// State is how far a table has come.
type State string

// A table is Calling until both players are ready, then Playing, then Done. One that is Upcoming
// appears only in [View.Next], and has no number.
const (
	Upcoming State = "upcoming"
	Calling  State = "calling"
	Playing  State = "playing"
	Done     State = "done"
)

// The reasons for which a table ends without a match. Any other reason is its room's, or "ruled"
// for the host's word. With no winner, ReasonNoShow and ReasonWithdrawn score for neither player,
// and so does a match that is called off.
const (
	ReasonBye       = "bye"
	ReasonNoShow    = "no-show"
	ReasonWithdrawn = "withdrawn"
)

// Table is one match, or a bye.
type Table struct {
	// Number counts from 1 through the whole tournament. A replay that a correction has made needless
	// leaves a gap.
	Number int    `json:"number"`
	Round  int    `json:"round"`
	Game   string `json:"game"`
	State  State  `json:"state"`
	// Players is by seat. A bye has nobody in seat 1.
	Players [2]Player `json:"players"`
	Ready   [2]bool   `json:"ready"`
	// ReadyIn is what was left of the countdown as the view was made, while the table is Calling.
	ReadyIn time.Duration `json:"readyIn"`
	// Code is the room's, once there is one.
	Code string `json:"code,omitempty"`
	// Result is set once the table is Done.
	Result *rules.Outcome `json:"result"`
	// Points is what the result gave each seat.
	Points [2]float64 `json:"points"`
	// Replay marks the second match of a knockout tie whose first was drawn.
	Replay bool `json:"replay,omitempty"`
}

// SeatOf returns a guest's seat, or [rules.Spectator].
func (t Table) SeatOf(guest string) rules.Seat {
	return rules.Seat(slices.IndexFunc(t.Players[:], func(p Player) bool { return guest != "" && p.ID == guest }))
}

// Tie is a place in a knockout's bracket.
type Tie struct {
	// Players has nobody where a place is empty, or not yet decided.
	Players [2]Player `json:"players"`
	// Seeds counts from 1, and is 0 for nobody.
	Seeds [2]int `json:"seeds"`
	// Winner indexes Players, and is [rules.Nobody] unless somebody has gone through.
	Winner rules.Seat `json:"winner"`
	// BySeed says that the winner went through as the better seed, after two matches without one.
	BySeed bool    `json:"bySeed,omitempty"`
	Tables []Table `json:"tables"`
}

// TieBreak is a way to order players who are level on points.
type TieBreak string

// HeadToHead is the points won against those who are level, Buchholz the sum of the opponents'
// points, SonnebornBerger that sum weighted by the result against each, and Wins the matches won.
// A Swiss counts unplayed rounds by FIDE's rules of 2023.
const (
	HeadToHead      TieBreak = "head-to-head"
	Buchholz        TieBreak = "buchholz"
	SonnebornBerger TieBreak = "sonneborn-berger"
	Wins            TieBreak = "wins"
)

// Standing is a player's line in the standings.
type Standing struct {
	// Rank counts from 1, and is shared by those whom nothing separates.
	Rank   int    `json:"rank"`
	Player Player `json:"player"`
	// Points gives 1 for a win or a Swiss bye, and a half for a draw. In a knockout it counts the
	// rounds survived. An arena gives 2 and 1, doubled after two wins in a row.
	Points float64 `json:"points"`
	// Wins and Losses include forfeits.
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	Byes   int `json:"byes"`
	// Streak counts an arena's player's latest wins in a row.
	Streak int `json:"streak,omitempty"`
	// TieBreaks goes with [View.TieBreaks].
	TieBreaks []float64 `json:"tieBreaks"`
	Withdrawn bool      `json:"withdrawn,omitempty"`
	// Out marks a player who has been knocked out.
	Out bool `json:"out,omitempty"`
	// Missed counts the player's latest no-shows in a row.
	Missed int `json:"-"`
	// Absent marks a no-show who is Withdrawn only until they open a page. See [Party.UsePresence].
	Absent bool `json:"-"`
}
