package rooms

import (
	"context"
	"fmt"
	"slices"

	"github.com/parlour/parlour/rooms/internal/coach"
	"github.com/parlour/parlour/rooms/internal/live"
	"github.com/parlour/parlour/rules"
)

// Results returns every match that has ended, as last corrected, in the order in which they ended.
func (h *Hub) Results(ctx context.Context) ([]Result, error) {
	results, err := h.config.Store.Results(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the results: %w", err)
	}
	return results, nil
}

// ResultOf returns how a room's latest match ended, as its journal now has it, or nil if it has not.
func (h *Hub) ResultOf(ctx context.Context, code string) (result *Result, err error) {
	err = h.withRoom(ctx, code, func(r *live.Room) error {
		err := r.CatchUp(ctx)
		result = r.State().Result()
		return err
	})
	return result, err
}

// SpectatorsOf returns everyone who predicted or guessed in a match that is over, the best first.
func (h *Hub) SpectatorsOf(ctx context.Context, code string, match int) (spectators []Spectator, err error) {
	if !h.audiences.Get(code) {
		return nil, nil
	}
	err = h.withRoom(ctx, code, func(r *live.Room) error {
		r.Refresh(ctx)
		judged, err := r.Judge(ctx, match)
		spectators = slices.Clone(judged)
		return err
	})
	for i, spectator := range spectators {
		spectators[i].Player = h.PlayerOf(ctx, spectator.ID)
	}
	return spectators, err
}

// ResultMark is how far a reader has followed the results. The zero mark has read nothing.
type ResultMark uint64

// ResultNews is what a reader of results has yet to see.
type ResultNews struct {
	// Results may repeat one that came with All. Those that ended at about the same time may be out of order.
	Results []Result
	// All says that Results is what [Hub.Results] returns, and replaces whatever was read before.
	All bool
	// Mark is what to ask with next.
	Mark ResultMark
}

// ResultsSince returns the matches that have ended since a mark. It reads them all only for the
// zero mark, after a correction or an erase, and for a reader who has fallen far behind.
func (h *Hub) ResultsSince(ctx context.Context, mark ResultMark) (news ResultNews, err error) {
	recent, next, ok := h.results.Since(uint64(mark))
	if news = (ResultNews{Results: recent, All: !ok, Mark: ResultMark(next)}); news.All {
		news.Results, err = h.Results(ctx)
	}
	return news, err
}

// Review is how far the coach has come with a match. See [coach.Review].
type Review = coach.Review

// Review waits its turn, and returns the coach's remarks on a match, by move; there are fewer if the
// budget ran out. A match that is still running is refused, so that nobody gets advice in play.
func (h *Hub) Review(ctx context.Context, match Transcript) ([]rules.Remark, error) {
	return h.coach.Await(ctx, match)
}

// AskCoach is [Hub.Review] for a guest, who takes turns with the others. When ctx ends it returns
// the review as it stands, and the work goes on. Ask again for as long as the review is pending.
func (h *Hub) AskCoach(ctx context.Context, guest string, match Transcript) (Review, error) {
	return h.coach.Ask(ctx, guest, match)
}
