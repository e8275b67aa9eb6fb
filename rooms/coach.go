package rooms

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rules"
)

const (
	// coachBudget bounds the work on one match, and coachPatience the wait for another's to end.
	coachBudget   = 5 * time.Second
	coachPatience = 15 * time.Second
	keptReviews   = 64
)

// coach explains one match at a time, apart from the bots, and remembers the last few.
type coach struct {
	desk gate

	mu      sync.Mutex
	reviews []review
}

type review struct {
	code    string
	match   int
	remarks []rules.Remark
}

// Review returns the coach's remarks on a match, by move; there are fewer if the budget ran out.
// A match that is still running is refused, so that nobody gets advice in play.
func (h *Hub) Review(ctx context.Context, match Transcript) ([]rules.Remark, error) {
	game, err := h.games.Find(match.Settings.Game)
	switch {
	case err != nil:
		return nil, err
	case match.Outcome == nil:
		return nil, rules.Refuse("match-running")
	case !game.HasCoach():
		return nil, rules.Refuse("no-coach")
	}
	if remarks, known := h.coach.recall(match); known {
		return remarks, nil
	}
	waiting, cancel := context.WithTimeout(ctx, coachPatience)
	defer cancel()
	if h.coach.desk.enter(waiting) != nil {
		return nil, rules.Refuse("coach-busy")
	}
	defer h.coach.desk.leave()
	if remarks, known := h.coach.recall(match); known {
		return remarks, nil
	}

	moves := make([]rules.Move, len(match.Moves))
	for i, move := range match.Moves {
		moves[i] = rules.Move{By: move.By, Text: move.Text}
	}
	// Not the asker's context: half a review would be remembered for everybody.
	working, stop := context.WithTimeout(h.life, coachBudget)
	defer stop()
	remarks, err := game.Review(working, match.Settings.Options, moves)
	if err == nil {
		h.coach.remember(review{match.Code, match.Match, remarks})
	}
	return remarks, err
}

func (c *coach) recall(match Transcript) ([]rules.Remark, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.reviews, func(r review) bool { return r.code == match.Code && r.match == match.Match })
	if i < 0 {
		return nil, false
	}
	return c.reviews[i].remarks, true
}

func (c *coach) remember(r review) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reviews = append(c.reviews[max(0, len(c.reviews)+1-keptReviews):], r)
}

func (c *coach) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reviews = nil
}
