package fold

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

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
	// NoShow marks the seats that were waited for, if the match was called off for want of a first
	// move. It is empty if the host or the server called it off.
	NoShow rules.Seats
	// FirstLegPlies counts the moves of the match before, if this one is its second leg: both were
	// played out, with the seats swapped. Otherwise it is 0. No match is a leg of two pairs.
	FirstLegPlies int

	// Rival is the name of the guest in Settings.Rival, and RivalDeclined says that they closed the room.
	Rival         string
	RivalDeclined bool

	// Offer is the open offer, and Declined one that has just been turned down.
	Offer, Declined Offer
	// May lists the offers that this seat could make now.
	May []Kind

	// Queue holds those who wait to play the winner, the next first. One who is Gone is passed over.
	// MayQueue says whether the room has a queue at all.
	Queue    []Player
	MayQueue bool
	// Holder is the seat that has held the table, or Nobody, and Streak counts its wins in a row. They
	// are filled in only where somebody waits, or the room follows another.
	Holder rules.Seat
	Streak int
	// NextPair is who would play next by the queue, or empty. HandoverIn is how long until they do, or 0.
	NextPair   []Player
	HandoverIn time.Duration
	// Next is the code of the room that players and spectators have moved on to, or "".
	Next string

	Audience Audience
	// Commentary is filled in only by CommentedView.
	Commentary []rules.Comment

	Spectators int
	Chat       []ChatLine
	// These three are the host's settings of the same names.
	Paused, ChatOff, Gentle bool
}

// Player is whoever has a seat.
type Player struct {
	// ID is a guest's or a bot's. It is empty where a match was played elsewhere.
	ID   string
	Name string
	// Face is a guest's, and otherwise 0.
	Face int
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

// ChatLine is something said in a room.
type ChatLine struct {
	// Number rises within a channel.
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Speaker is the guest's id. It and Face are for pages.
	Speaker string `json:"-"`
	Face    int    `json:"-"`
	// Spectators marks the spectators' channel, which players cannot read during the match. The
	// players' channel is theirs alone.
	Spectators bool   `json:"spectators"`
	Text       string `json:"text,omitempty"`
	Phrase     string `json:"phrase,omitempty"`
}

// recentMoves bounds a view, so that a move costs the same however long its match is.
const recentMoves = 8

// View returns what a player's seat may know of the journal. Any other seat gets a spectator's view.
// The caller adds the rest: names, spectators, chat and the host's settings.
func (r *Room) View(seat rules.Seat, now Moment) View {
	if !seat.IsPlayer() {
		seat = rules.Spectator
	}
	over := r.Phase == Finished
	view := View{
		Code: r.Code, Settings: r.Settings, Phase: r.Phase, Seat: seat, Players: r.playersAt(now), Score: r.score,
		Match: r.match.number, Turn: r.step, Status: r.match.status,
		Plies: len(r.match.moves), Recent: r.match.lastMoves(len(r.match.moves), recentMoves, over),
		Offer: r.offers.open, Declined: r.offers.declined, NoShow: r.match.noShow, RivalDeclined: r.rivalDeclined,
	}
	switch {
	case over:
		view.Board = r.match.state.View(rules.Hindsight)
		if r.match.secondLeg {
			view.FirstLegPlies = len(r.earlier[len(r.earlier)-1].moves)
		}
	case r.Phase == Playing:
		view.Board = r.match.state.View(seat)
	}
	if at, _, ok := r.clocks.firstDeadline(view.Status.ToAct); ok && !r.clocks.started() && !now.Stopped {
		view.CallOffIn = max(time.Millisecond, at-now.Uptime)
	}
	if seat.IsPlayer() {
		view.Turn, view.May = r.turns[seat], r.possibleOffers(seat)
	} else if r.Phase == Playing {
		view.Audience.Sealable = r.sealable()
	}
	r.showSeries(&view, now)
	return view
}

func (r *Room) showSeries(view *View, now Moment) {
	view.MayQueue, view.Holder, view.Next = r.hasSeries() && r.series.sequel == nil, rules.Nobody, r.Next()
	if r.series.From == "" && len(r.Queue()) == 0 {
		return
	}
	holder, wins := r.Streak()
	view.Holder, view.Streak = r.SeatOf(holder), wins
	for place, guest := range r.Queue() {
		view.Queue = append(view.Queue, Player{ID: guest, Gone: !now.Queued.Has(place)})
	}
	if pair, ok := r.NextPair(now); ok {
		view.NextPair = r.playersOf(pair)
	}
}

func (r *Room) playersAt(now Moment) []Player {
	players := r.playersOf(r.Players)
	for seat := range rules.Seat(len(players)) {
		player := &players[seat]
		player.Left, player.Transferred = r.Settings.Clock.Bank, r.transferred[seat]
		if r.clocks.started() {
			player.Left = r.clocks.left[seat]
			if r.match.status.ToAct.Has(seat) {
				player.Left, player.Ticking = r.clocks.leftAt(seat, now.Uptime), !now.Stopped
			}
		}
		if now.Gone[seat] {
			player.Gone, player.Claimable = true, r.claimable(seat) && !now.Stopped
			player.ClaimIn = r.claimIn(seat, now)
		}
	}
	return players
}

// playersOf fills in only the ids and the bots' levels.
func (r *Room) playersOf(guests [2]string) []Player {
	players := make([]Player, r.seats)
	for seat := range players {
		players[seat].ID, players[seat].Bot = guests[seat], BotLevel(guests[seat])
	}
	return players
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
