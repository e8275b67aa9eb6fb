package server

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

const (
	// roomsPerPage bounds the journals that one request may load.
	roomsPerPage = 30
	mostPages    = 100
)

func (s *server) openRoomsOf(ctx context.Context, guest string) (own []web.OwnRoom, err error) {
	tables, err := s.hub.RoomsOf(ctx, guest, roomsPerPage)
	for _, table := range tables {
		if table.Phase != rooms.Waiting && table.Phase != rooms.Playing {
			continue
		}
		// A room that cannot be opened is still listed, and its own page says why.
		room := web.OwnRoom{Table: table}
		if snapshot, err := s.hub.Look(ctx, table.Code); err == nil {
			seat := snapshot.SeatOf(guest)
			room.Waited = snapshot.View(seat).Status.ToAct.Has(seat)
		}
		own = append(own, room)
	}
	return own, err
}

func (s *server) ownPage(w http.ResponseWriter, r *http.Request, v visit) error {
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	page = min(max(page, 1), mostPages)
	end := page * roomsPerPage
	tables, err := s.hub.RoomsOf(r.Context(), v.guest, end+1)
	if err != nil {
		return err
	}
	var older string
	if len(tables) > end && page < mostPages {
		older = "/me?page=" + strconv.Itoa(page+1)
	}
	var matches []web.OwnMatch
	for _, table := range tables[min(len(tables), end-roomsPerPage):min(len(tables), end)] {
		if table.Matches == 0 {
			continue
		}
		snapshot, err := s.hub.Look(r.Context(), table.Code)
		if err != nil {
			continue // one room that cannot be opened must not hide the others
		}
		for number := range snapshot.Matches() {
			if match, err := snapshot.Transcript(number + 1); err == nil && match.Outcome != nil {
				matches = append(matches, web.OwnMatch{Transcript: match, Seat: snapshot.SeatIn(match.Match, v.guest)})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b web.OwnMatch) int { return b.Ended.Compare(a.Ended) })
	writePage(w, r, http.StatusOK, web.OwnPage(v.Visit, matches, older))
	return nil
}
