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

// finishedRooms follows the rooms where a match ended last.
type finishedRooms struct {
	mu    sync.Mutex
	mark  rooms.ResultMark
	codes []string // the latest first
}

func (f *finishedRooms) latest(ctx context.Context, hub *rooms.Hub) ([]string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	news, err := hub.ResultsSince(ctx, f.mark)
	if err != nil {
		return nil, err
	}
	var codes []string
	add := func(code string) {
		if len(codes) < mostFinished && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	for _, result := range slices.Backward(news.Results) {
		add(result.Code)
	}
	if !news.All {
		for _, code := range f.codes {
			add(code)
		}
	}
	f.mark, f.codes = news.Mark, codes
	return codes, nil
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

// winners holds what a form that corrects a result may say.
var winners = map[string]rules.Seat{"0": 0, "1": 1, "draw": rules.Nobody}

// correctResult is told which match the host was looking at, since a rematch swaps the seats.
func (s *server) correctResult(r *http.Request) error {
	winner, known := winners[r.PostForm.Get("winner")]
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
