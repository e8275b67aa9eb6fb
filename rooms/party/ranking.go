package party

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/btree"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

const (
	firstRating = 1500
	// ratingStep is Elo's K: the most that one match moves a rating.
	ratingStep = 32
)

const latestEvening = 0

// rankings keeps this evening's ranking, and that of the earlier one which was last asked for.
type rankings struct{ latest, earlier ranking }

func (r *rankings) top(ctx context.Context, hub *rooms.Hub, evening, limit int) (Leaderboard, error) {
	bounds := slices.Concat([]time.Time{{}}, hub.House().Evenings, []time.Time{{}})
	evenings, kept := len(bounds)-1, &r.earlier
	if evening = cmp.Or(evening, evenings); evening == evenings {
		kept = &r.latest
	}
	if evening < 1 || evening > evenings {
		return Leaderboard{}, rules.Refuse("no-evening")
	}
	board, err := kept.top(ctx, hub, period{bounds[evening-1].UnixMilli(), bounds[evening].UnixMilli()}, limit)
	board.Evening, board.Evenings = evening, evenings
	return board, err
}

// period is in Unix milliseconds. An end below 0 is none.
type period struct{ start, end int64 }

func (p period) has(t time.Time) bool {
	return t.UnixMilli() >= p.start && (t.UnixMilli() < p.end || p.end < 0)
}

// ranking is the leaderboard of a period, without names. It takes in each result once, when it is next read.
type ranking struct {
	mu      sync.Mutex
	period  period
	mark    rooms.ResultMark
	overall *tally
	byGame  map[string]*tally
	latest  map[string]time.Time // by guest, when their last counted match ended

	spectators *tally
	judged     map[string]int // by room, the last match whose spectators have been counted
}

// top returns the first limit lines of each list.
func (r *ranking) top(ctx context.Context, hub *rooms.Hub, of period, limit int) (Leaderboard, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.period != of {
		r.period, r.mark = of, 0
	}
	news, err := hub.ResultsSince(ctx, r.mark)
	if err == nil && !r.take(news) {
		if news, err = hub.ResultsSince(ctx, 0); err == nil {
			r.take(news)
		}
	}
	if err == nil {
		err = r.takeSpectators(ctx, hub, news)
	}
	if err != nil {
		return Leaderboard{}, err
	}
	board := Leaderboard{Overall: r.overall.top(limit), Spectators: r.spectators.top(limit), Games: []Ladder{}}
	for _, game := range hub.Games() {
		if ladder := r.byGame[game.Name()]; ladder != nil && game.Rated() {
			board.Games = append(board.Games, Ladder{game.Name(), ladder.top(limit)})
		}
	}
	return board, nil
}

// take counts new results. Ratings depend on the order of each guest's matches, so it gives up at
// one that is repeated or late, and must then be given them all.
func (r *ranking) take(news rooms.ResultNews) bool {
	if news.All {
		r.overall, r.byGame, r.latest = newTally(byPoints), map[string]*tally{}, map[string]time.Time{}
	}
	for _, result := range news.Results {
		betweenPeople := fold.IsPerson(result.Players[0]) && fold.IsPerson(result.Players[1])
		if !betweenPeople || result.Outcome.Reason == rooms.ReasonCalledOff || !r.period.has(result.Ended) {
			continue
		}
		for _, guest := range result.Players {
			if !news.All && !result.Ended.After(r.latest[guest]) {
				r.mark = 0
				return false
			}
			r.latest[guest] = result.Ended
		}
		if r.byGame[result.Game] == nil {
			r.byGame[result.Game] = newTally(byRating)
		}
		r.overall.add(result)
		r.byGame[result.Game].rate(result)
	}
	r.mark = news.Mark
	return true
}

// takeSpectators counts the spectators' points in new results. After a failure the next read starts again.
func (r *ranking) takeSpectators(ctx context.Context, hub *rooms.Hub, news rooms.ResultNews) error {
	if news.All {
		r.spectators, r.judged = newTally(byPoints), map[string]int{}
	}
	for _, result := range news.Results {
		if !r.period.has(result.Ended) || result.Match <= r.judged[result.Code] {
			continue
		}
		spectators, err := hub.SpectatorsOf(ctx, result.Code, result.Match)
		if fold.IsFault(err) { // a room that cannot be opened has no points to give
			r.mark = 0
			return err
		}
		for _, spectator := range spectators {
			if r.judged[result.Code] = result.Match; spectator.Points > 0 {
				l := r.spectators.takeOut(spectator.ID)
				l.Points += float64(spectator.Points)
				r.spectators.ranked.Set(l)
			}
		}
	}
	return nil
}

func byPoints(a, b *Leader) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Wins+a.Draws+a.Losses, b.Wins+b.Draws+b.Losses))
}

func byRating(a, b *Leader) int { return cmp.Compare(b.Rating, a.Rating) }

// tally keeps one list in order.
type tally struct {
	order  func(a, b *Leader) int
	lines  map[string]*record // by guest
	ranked *btree.BTreeG[*record]
}

type record struct {
	Leader
	gained float64 // since the first rating, unrounded
}

func newTally(order func(a, b *Leader) int) *tally {
	ahead := func(a, b *record) bool {
		return cmp.Or(order(&a.Leader, &b.Leader), cmp.Compare(a.Player.ID, b.Player.ID)) < 0
	}
	return &tally{order, map[string]*record{}, btree.NewBTreeGOptions(ahead, btree.Options{NoLocks: true})}
}

func (t *tally) add(result rooms.Result) {
	for _, l := range t.count(result) {
		t.ranked.Set(l)
	}
}

// rate is add for a list that has ratings.
func (t *tally) rate(result rooms.Result) {
	lines := t.count(result)
	expected := 1 / (1 + math.Pow(10, (lines[1].gained-lines[0].gained)/400))
	change := ratingStep * (points(result.Outcome)[0] - expected)
	lines[0].gained += change
	lines[1].gained -= change
	for _, l := range lines {
		l.Rating = firstRating + int(math.Round(l.gained))
		t.ranked.Set(l)
	}
}

// count enters a result in its players' lines, and returns them for the caller to rank again.
func (t *tally) count(result rooms.Result) (bySeat [2]*record) {
	for seat, won := range points(result.Outcome) {
		l := t.takeOut(result.Players[seat])
		l.Points += won
		switch won {
		case 1:
			l.Wins++
		case 0:
			l.Losses++
		default:
			l.Draws++
		}
		bySeat[seat] = l
	}
	return bySeat
}

// takeOut returns a guest's line, to be changed and ranked again.
func (t *tally) takeOut(guest string) *record {
	l := t.lines[guest]
	if l == nil {
		l = &record{Leader: Leader{Player: Player{ID: guest}}}
		t.lines[guest] = l
	}
	t.ranked.Delete(l)
	return l
}

func (t *tally) top(limit int) []Leader {
	leaders := []Leader{}
	t.ranked.Scan(func(l *record) bool {
		above := len(leaders)
		if above >= limit {
			return false
		}
		leaders = append(leaders, l.Leader)
		leaders[above].Rank = above + 1
		if above > 0 && t.order(&leaders[above-1], &l.Leader) == 0 {
			leaders[above].Rank = leaders[above-1].Rank
		}
		return true
	})
	return leaders
}
