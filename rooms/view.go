package rooms

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// Snapshot is a room at one instant. It never changes, and gives up its contents only as views.
type Snapshot struct {
	room       *room
	version    int
	names      map[string]string // by guest id
	seated     [2]string         // the names of the room's players
	goneSince  [2]time.Time      // zero for a player who is present
	spectators int
	chat       []chatLine
	uptime     *uptime
	house      *House
}

// View is all that one seat, or a spectator, may know of a room. Readers must not change it.
type View struct {
	Code     string
	Settings Settings
	Phase    Phase
	Seat     rules.Seat
	// Players is by seat. A solo room has one; a free seat has no name.
	Players []Player
	Score   Score

	// Match numbers the room's matches from 1, and is 0 until the first starts.
	Match int
	// Turn is what a command quotes to show that it was made on this board.
	Turn   int
	Status rules.Status
	// Board is the game's view, or nil before the first match.
	Board any
	// Plies counts the moves so far, and Recent holds the last few.
	Plies  int
	Recent []Move
	// CallOffIn is how long a timed match will still wait for a first move, or 0.
	CallOffIn time.Duration

	// Offer is the open offer, and Declined one that has just been turned down.
	Offer, Declined Offer
	// May lists the offers that this seat could make now.
	May []Kind

	Spectators int
	Chat       []ChatLine
	// These three are as in the [House].
	Paused, ChatOff, Gentle bool
}

// Player is whoever has a seat.
type Player struct {
	Name string
	Bot  rules.Level
	// Transferred says that the host has moved the player to another device.
	Transferred bool
	// Gone is set once the player is known to have no connection to the room.
	Gone bool
	// Claimable says that the opponent may take the win if the player stays Gone for ClaimIn more.
	Claimable bool
	ClaimIn   time.Duration
	// Left is the time on the player's clock as the view was made, and Ticking whether it runs.
	Left    time.Duration
	Ticking bool
}

// Move is a move as the viewer may read it: a secret shows only once the match is over.
type Move struct {
	// Number counts from 1.
	Number int        `json:"number"`
	By     rules.Seat `json:"seat"`
	Text   string     `json:"move"`
	Answer string     `json:"answer"`
}

// recentMoves bounds a view, so that a move costs the same however long its match is.
const recentMoves = 8

// SeatOf returns a guest's seat, or [rules.Spectator].
func (s *Snapshot) SeatOf(guest string) rules.Seat { return s.room.seatOf(guest) }

// Game returns the name of the room's game.
func (s *Snapshot) Game() string { return s.room.settings.Game }

// IsPlaying reports whether a guest sits at a match that is running.
func (s *Snapshot) IsPlaying(guest string) bool {
	return s.room.phase == Playing && s.SeatOf(guest).IsPlayer()
}

// Version rises when the match or a name changes, but not with presence or chat. It orders only
// the snapshots of one [Watch].
func (s *Snapshot) Version() int { return s.version }

// View returns what a player's seat may know. Any other seat gets a spectator's view.
func (s *Snapshot) View(seat rules.Seat) View {
	r, now := s.room, s.uptime.now()
	if !seat.IsPlayer() {
		seat = rules.Spectator
	}
	over := r.phase == Finished
	view := View{
		Code: r.code, Settings: r.settings, Phase: r.phase, Seat: seat, Score: r.score,
		Match: r.match.number, Turn: r.step, Status: r.match.status,
		Plies: len(r.match.moves), Recent: r.match.lastMoves(len(r.match.moves), recentMoves, over),
		Offer: r.offers.open, Declined: r.offers.declined,
		Spectators: s.spectators, Chat: s.chatFor(seat),
		Paused: s.house.Paused, ChatOff: s.house.ChatOff, Gentle: s.house.Gentle,
	}
	view.Players = s.players(view.Status.ToAct, now)
	switch {
	case over:
		view.Board = r.match.state.View(rules.Hindsight)
	case r.phase == Playing:
		view.Board = r.match.state.View(seat)
	}
	if at, _, ok := r.clocks.flag(view.Status.ToAct); ok && !r.clocks.started() && !s.uptime.stands() {
		view.CallOffIn = max(time.Millisecond, at-now)
	}
	if seat.IsPlayer() {
		view.Turn, view.May = r.turns[seat], r.possibleOffers(seat)
	}
	return view
}

func (s *Snapshot) players(toAct rules.Seats, now Uptime) []Player {
	r, running := s.room, !s.uptime.stands()
	players := s.named(r.players)
	for seat := range rules.Seat(len(players)) {
		player := &players[seat]
		player.Left, player.Transferred = r.settings.Clock.Bank, r.transferred[seat]
		if r.clocks.started() {
			player.Left = r.clocks.left[seat]
			if toAct.Has(seat) {
				player.Left, player.Ticking = r.clocks.leftAt(seat, now), running
			}
		}
		if since := s.goneSince[seat]; !since.IsZero() {
			player.Gone, player.Claimable = true, r.claimable(seat) && running
			player.ClaimIn = max(0, claimAfter-s.uptime.ranSince(since))
		}
	}
	return players
}

func (s *Snapshot) named(guests [2]string) []Player {
	players := make([]Player, s.room.seats)
	for seat := range players {
		if players[seat].Name = s.seated[seat]; guests != s.room.players {
			players[seat].Name = s.names[guests[seat]]
		}
		players[seat].Bot, _ = botLevel(guests[seat])
	}
	return players
}

func (r *room) possibleOffers(seat rules.Seat) (kinds []Kind) {
	for _, kind := range offerKinds {
		inPhase := kind == Rematch && r.phase == Finished || kind != Rematch && r.phase == Playing
		if inPhase && (r.mayOffer(Offer{Kind: kind, By: seat}) == nil || kind == Rematch && r.seats == 1) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// lastMoves returns up to limit moves, ending with move number upTo.
func (m *match) lastMoves(upTo, limit int, withSecrets bool) []Move {
	first := max(0, upTo-limit)
	if !withSecrets {
		return slices.Clip(m.moves[first:upTo])
	}
	moves := slices.Clone(m.moves[first:upTo])
	for i := range moves {
		moves[i].Text = m.private[first+i].text
	}
	return moves
}
