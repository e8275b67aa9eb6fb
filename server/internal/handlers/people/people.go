// Package people serves a guest's page of results, and the keepsake of their evening.
package people

import (
	"context"
	"net/http"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// These bound one request: the rooms that it lists, those of them whose rematches it loads, and the matches.
const mostRooms, mostLoaded, mostMatches = 500, 40, 1000

// Handlers serves /guests and the keepsake.
type Handlers struct {
	Hub   *rooms.Hub
	Party *party.Party
	Site  *site.Site
}

// Guest shows guest {guest}'s results, without the unlisted rooms that the reader had no seat in.
func (h *Handlers) Guest(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	guest, err := identity.FindGuest(r.Context(), h.Hub, r.PathValue("guest"))
	if err != nil {
		return err
	}
	record, err := h.recordOf(r.Context(), guest.ID, func(room rooms.Table) bool {
		return room.Listed || slices.Contains(room.Players[:], from.Guest.ID)
	})
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.GuestPage(h.Site.Visit(r, from.Guest), record))
}

// recordOf returns a guest's matches that count, in the rooms that are chosen.
func (h *Handlers) recordOf(ctx context.Context, guest string, chosen func(rooms.Table) bool) (web.GuestRecord, error) {
	tables, err := h.Hub.RoomsOf(ctx, guest, mostRooms)
	record, loaded := web.GuestRecord{Guest: h.Hub.PlayerOf(ctx, guest), Cut: len(tables) == mostRooms}, 0
	for _, table := range tables {
		var results []rooms.Result
		switch left := mostMatches - len(record.Matches); {
		case table.Matches == 0 || !chosen(table):
			continue
		case table.Matches == 1 && table.Result != nil:
			results = []rooms.Result{*table.Result}
		case loaded < mostLoaded && left > 0:
			results, loaded, record.Cut = h.resultsIn(ctx, table, left), loaded+1, record.Cut || table.Matches > left
		default:
			record.Cut = true
		}
		for _, result := range results {
			if seat := rules.Seat(slices.Index(result.Players[:], guest)); result.Outcome.Reason != rooms.ReasonCalledOff {
				record.Matches = append(record.Matches, web.GuestMatch{Result: result, Seat: seat, Opponent: h.Hub.PlayerOf(ctx, result.Players[seat.Other()])})
			}
		}
	}
	slices.SortStableFunc(record.Matches, func(a, b web.GuestMatch) int { return b.Ended.Compare(a.Ended) })
	return record, err
}

// resultsIn returns up to so many of a room's results, the latest first.
func (h *Handlers) resultsIn(ctx context.Context, table rooms.Table, most int) (results []rooms.Result) {
	snapshot, err := h.Hub.Look(ctx, table.Code)
	if err != nil {
		return nil // one room that cannot be opened must not hide the others
	}
	for number := table.Matches; number > max(0, table.Matches-most); number-- {
		if match, err := snapshot.Outline(number); err == nil && match.Outcome != nil {
			result := rooms.Result{Code: table.Code, Match: number, Game: table.Game, Event: match.Settings.Event, Outcome: *match.Outcome, Ended: match.Ended}
			for seat, player := range match.Players {
				result.Players[seat] = player.ID
			}
			results = append(results, result)
		}
	}
	return results
}
