package server

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// mostFinished is how many finished rooms the console shows: more than one round of a class.
const mostFinished = 24

// finishedRooms keeps the codes of the rooms where a match ended last, until a result changes.
type finishedRooms struct {
	mu      sync.Mutex
	known   bool
	changes uint64
	codes   []string
}

func (f *finishedRooms) latest(ctx context.Context, hub *rooms.Hub) ([]string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	changes := hub.ResultChanges()
	if f.known && f.changes == changes {
		return f.codes, nil
	}
	results, err := hub.Results(ctx)
	if err != nil {
		return nil, err
	}
	f.known, f.changes, f.codes = true, changes, nil
	for _, result := range slices.Backward(results) {
		if len(f.codes) < mostFinished && !slices.Contains(f.codes, result.Code) {
			f.codes = append(f.codes, result.Code)
		}
	}
	return f.codes, nil
}

// finishedViews leaves out a room that has since been closed, or has gone on to a rematch.
func (s *server) finishedViews(ctx context.Context) (views []rooms.View, err error) {
	codes, err := s.console.finished.latest(ctx, s.hub)
	for _, code := range codes {
		if snapshot, err := s.hub.Look(ctx, code); err == nil {
			if view := snapshot.View(rules.Spectator); view.Phase == rooms.Finished {
				views = append(views, view)
			}
		}
	}
	return views, err
}

func (s *server) closeRoom(r *http.Request) error {
	return s.hub.CloseRoom(r.Context(), r.PathValue("code"))
}

// correctResult is told which match the host was looking at, since a rematch swaps the seats.
func (s *server) correctResult(r *http.Request) error {
	winner, known := map[string]rules.Seat{"0": 0, "1": 1, "draw": rules.Nobody}[r.PostForm.Get("winner")]
	snapshot, err := s.hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	switch view := snapshot.View(rules.Spectator); {
	case !known || winner.IsPlayer() && int(winner) >= len(view.Players):
		return rules.Refuse("no-winner")
	case r.PostForm.Get("match") != strconv.Itoa(view.Match):
		return rules.Refuse("another-match")
	default:
		return s.hub.Rule(r.Context(), view.Code, winner)
	}
}
