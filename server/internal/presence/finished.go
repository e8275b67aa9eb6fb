package presence

import (
	"context"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web"
)

// finishedLife is how long the end of a tournament is news to its players.
const finishedLife = 10 * time.Minute

// justFinished returns the ids of the tournaments whose end is news.
func justFinished(tournaments *party.Party) (ids []string) {
	for _, summary := range tournaments.List() {
		if time.Since(summary.Ended) < finishedLife {
			ids = append(ids, summary.ID)
		}
	}
	return ids
}

// refreshFinished tells the pages of a tournament's players once it has finished.
func (t *Tracker) refreshFinished(ctx context.Context) {
	finished := justFinished(t.party)
	for _, id := range finished {
		if slices.Contains(t.finished, id) {
			continue
		}
		view, _ := t.party.Current(ctx, id) // one that has been erased has nobody to tell
		for _, standing := range view.Standings {
			t.local.touch(standing.Player.ID)
		}
	}
	t.finished = finished
}

// finishedCall is for a player who is still in one of a tournament's rooms, and would wait there for another match.
func (t *Tracker) finishedCall(tab *Tab) web.Call {
	if tab.room == nil || !tab.room.Latest().SeatOf(tab.guest).IsPlayer() {
		return web.Call{}
	}
	result := tab.room.Latest().Result()
	if result == nil || result.Event == "" || !slices.Contains(justFinished(t.party), result.Event) {
		return web.Call{}
	}
	return web.Call{Kind: web.TournamentOver, Code: result.Event}
}
