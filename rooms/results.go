package rooms

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rules"
)

// Result is how a match ended.
type Result struct {
	Code  string `json:"code"`
	Match int    `json:"match"`
	Game  string `json:"game"`
	Event string `json:"event,omitempty"`
	// Players holds guest ids by seat. A solo match has "" in seat 1.
	Players [2]string     `json:"players"`
	Outcome rules.Outcome `json:"outcome"`
	Ended   time.Time     `json:"ended"`
}

// result returns nil unless the latest match has ended.
func (r *room) result() *Result {
	m := &r.match
	if m.status.Outcome == nil {
		return nil
	}
	return &Result{
		Code: r.code, Match: m.number, Game: r.settings.Game, Event: r.settings.Event,
		Players: m.players, Outcome: *m.status.Outcome, Ended: wallTime(m.ended),
	}
}

// Results returns every match that has ended, as last corrected, in the order in which they ended.
func (h *Hub) Results(ctx context.Context) ([]Result, error) {
	results, err := h.store.Results(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the results: %w", err)
	}
	return results, nil
}

// ResultOf returns how a room's latest match ended, as its journal now has it, or nil if it has not.
func (h *Hub) ResultOf(ctx context.Context, code string) (result *Result, err error) {
	err = h.withRoom(ctx, code, func(l *live) error {
		err := l.reach(math.MaxUint64)
		result = l.snapshot.Load().room.result()
		return err
	})
	return result, err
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
	if news = h.results.since(mark); news.All {
		news.Results, err = h.Results(ctx)
	}
	return news, err
}

// noteResult takes a room's result before and after an entry that this hub has appended.
func (h *Hub) noteResult(before, after *Result) {
	if h.results.note(before, after); after != nil {
		h.cluster.tell(news{Results: [2]*Result{before, after}})
	}
}

// resultsKept is the least number of results that a full log remembers.
const resultsKept = 1024

// resultLog holds the latest results, for readers who have seen all before them.
type resultLog struct {
	mu      sync.Mutex
	recent  []Result
	dropped ResultMark // the marks up to this one are too old
}

// note takes a room's result before and after an entry that is on disk. Either may be nil.
func (l *resultLog) note(before, after *Result) {
	switch {
	case after == nil || before != nil && *before == *after:
	case before != nil && before.Match == after.Match:
		l.restart()
	default:
		l.mu.Lock()
		defer l.mu.Unlock()
		if len(l.recent) == 2*resultsKept {
			l.recent, l.dropped = slices.Delete(l.recent, 0, resultsKept), l.dropped+resultsKept
		}
		l.recent = append(l.recent, *after)
	}
}

// restart makes every reader begin again.
func (l *resultLog) restart() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent, l.dropped = nil, l.dropped+ResultMark(len(l.recent))+1
}

func (l *resultLog) since(mark ResultMark) ResultNews {
	l.mu.Lock()
	defer l.mu.Unlock()
	latest := l.dropped + ResultMark(len(l.recent)) + 1
	if mark <= l.dropped || mark > latest {
		return ResultNews{All: true, Mark: latest}
	}
	return ResultNews{Results: slices.Clone(l.recent[mark-l.dropped-1:]), Mark: latest}
}
