package rooms

import (
	"context"
	"fmt"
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
func (r room) result() *Result {
	m := r.match
	if m.outcome == nil {
		return nil
	}
	return &Result{
		Code: r.code, Match: m.number, Game: r.settings.Game, Event: r.settings.Event,
		Players: m.players, Outcome: *m.outcome, Ended: m.ended,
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

// ResultChanges rises after every change to what Results returns, so that what is worked out from
// them can be kept until then.
func (h *Hub) ResultChanges() uint64 { return h.resultChanges.Load() }
