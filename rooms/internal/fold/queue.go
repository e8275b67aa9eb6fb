package fold

import (
	"slices"

	"github.com/parlour/parlour/rules"
)

const (
	// MaxQueue is how many guests may wait to play the winner.
	MaxQueue = 32
	// maxQueueJoins bounds what one spectator can add to the journal during a match.
	maxQueueJoins = 3
)

// QueueSet marks places in a room's queue, a bit for each.
type QueueSet uint32

// Has reports whether a place, counted from 0, is marked.
func (s QueueSet) Has(place int) bool { return s&(1<<place) != 0 }

// Queue returns the guests who wait to play the winner, the next first. Readers must not change it.
func (r *Room) Queue() []string { return r.series.Queue }

func (r *Room) decideQueue(guest string, c Command, now Moment) (*Entry, error) {
	waits := slices.Contains(r.Queue(), guest)
	joins := 0
	for _, joiner := range r.series.joiners {
		if joiner == guest {
			joins++
		}
	}
	switch {
	case c.Kind == Unqueue && waits:
		return now.entry(unqueued, rules.Nobody), nil
	case c.Kind == Unqueue:
		return nil, rules.Refuse("not-queued")
	case !r.hasSeries():
		return nil, rules.Refuse("no-queue")
	case waits:
		return nil, rules.Refuse("already-queued")
	case len(r.Queue()) >= MaxQueue:
		return nil, rules.Refuse("queue-full", "n", MaxQueue)
	case joins >= maxQueueJoins:
		return nil, rules.Refuse("queued-too-often")
	default:
		return now.entry(queued, rules.Nobody), nil
	}
}

// hasSeries reports whether the room may lead on to another. A tournament decides that for its tables.
func (r *Room) hasSeries() bool { return r.seats == 2 && r.Settings.Event == "" }

// Streak returns who has held the table, in this room and those before it, and how many matches they
// have won in a row. A draw ends the run, and leaves them the table.
func (r *Room) Streak() (holder string, wins int) {
	unbroken := true
	for number := r.match.number; number > 0; number-- {
		m, _ := r.matchNumber(number)
		switch outcome := m.status.Outcome; {
		case outcome == nil || outcome.Reason == ReasonCalledOff:
		case !outcome.Winner.IsPlayer():
			unbroken = false
		case holder != "" && holder != m.players[outcome.Winner]:
			return holder, wins
		case !unbroken:
			return m.players[outcome.Winner], wins
		default:
			holder, wins = m.players[outcome.Winner], wins+1
		}
	}
	if holder == "" {
		holder = r.series.Holder
	}
	if unbroken && holder == r.series.Holder {
		wins += r.series.Streak
	}
	return holder, wins
}

// NextPair returns who plays next by the queue: the first in it who is here, and then the holder of
// the table. A person stays rather than a bot, and a player who has gone gives up their place.
func (r *Room) NextPair(now Moment) (players [2]string, ok bool) {
	if r.Phase != Finished || r.series.sequel != nil || now.Queued == 0 {
		return players, false
	}
	var candidates []string
	holder, _ := r.Streak()
	first := max(0, r.SeatOf(holder))
	for _, seat := range [2]rules.Seat{first, first.Other()} {
		if IsPerson(r.Players[seat]) && !now.Gone[seat] && candidates == nil {
			candidates = append(candidates, r.Players[seat])
		}
	}
	for place, guest := range r.Queue() {
		if now.Queued.Has(place) {
			candidates = append(candidates, guest)
		}
	}
	if len(candidates) < 2 {
		return players, false
	}
	return [2]string{candidates[1], candidates[0]}, true
}

// HandoverDue reports whether the table passes on unasked, once its players have had time to object. Their
// objection, or an offer between them, holds it back only while one of them is here.
func (r *Room) HandoverDue(now Moment) bool {
	pair, ok := r.NextPair(now)
	playerStays := r.SeatOf(pair[1]).IsPlayer()
	return ok && (!playerStays || !r.series.held && r.offers.open == Offer{})
}

// DecideHandover passes the table on, if that is due.
func (r *Room) DecideHandover(now Moment) (*Entry, error) {
	if !r.HandoverDue(now) {
		return nil, nil
	}
	return r.decidePlayNext(rules.Nobody, now)
}

func (r *Room) decidePlayNext(seat rules.Seat, now Moment) (*Entry, error) {
	players, ok := r.NextPair(now)
	if !ok {
		return nil, rules.Refuse("nobody-waits")
	}
	return r.continuation(seat, players, r.Settings, Score{}, now), nil
}
