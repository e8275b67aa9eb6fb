package live

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms/internal/audience"
	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

const (
	// What spectators do is shown in batches. A larger crowd gets fewer, so that the deliveries in a
	// second are bounded whatever its size.
	batchDelay        = 250 * time.Millisecond
	delayPerSpectator = 200 * time.Microsecond

	// shownScorers is how many spectators a view names at the end of a match.
	shownScorers = 5
)

// spectators takes the predictions, sealed guesses and reactions of a room. Most rooms have none, and
// so it is made when first needed.
type spectators struct {
	room *Room
	// book is nil until a pick is known to have been made.
	book atomic.Pointer[audience.Book]

	// showing makes batches show in order.
	showing sync.Mutex

	mu        sync.Mutex
	reactions audience.Reactions
	timer     *time.Timer
	showAt    time.Time // zero while no batch is due
	stopped   bool
}

// shownAudience is a batch as snapshots hold it.
type shownAudience struct {
	fold.Audience
	match int
	// outcome is what Best and points go with, or nil.
	outcome *rules.Outcome
	points  map[string]int // by guest
}

func (r *Room) spectators() *spectators {
	if r.audience.Load() == nil {
		r.audience.CompareAndSwap(nil, &spectators{room: r})
	}
	return r.audience.Load()
}

func (s *spectators) openBook() *audience.Book {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.room; s.book.Load() == nil {
		s.book.Store(audience.Open(audience.Config{
			Store: r.set.Store, Tasks: r.set.Tasks, Code: r.code, Begin: s.begin, Changed: s.changed,
			Room: func(ctx context.Context) *fold.Room { r.Refresh(ctx); return r.State() },
		}))
		if s.stopped {
			s.book.Load().Close()
		}
	}
	return s.book.Load()
}

// begin lists the journal before it exists, so that it is always found and deleted with its room.
func (s *spectators) begin(ctx context.Context, guest string, appendFirst func() error) error {
	set, code := s.room.set, s.room.code
	return set.GuardErase(ctx, guest, func() error {
		if err := set.Audiences.Set(ctx, code, true); err != nil {
			return err
		}
		return appendFirst()
	}, func(ctx context.Context) error { return set.DeleteAudience(ctx, code) })
}

// DeleteAudience removes a room's picks, if it has any.
func (s *Set) DeleteAudience(ctx context.Context, code string) error {
	if !s.Audiences.Get(code) {
		return nil
	}
	if err := s.Store.DeleteRoom(ctx, audience.JournalCode(code)); err != nil {
		return err
	}
	return s.Audiences.Set(ctx, code, false)
}

// ShowAudience has a room in memory read its picks, if it has any.
func (s *Set) ShowAudience(code string) {
	if r := s.find(code); r != nil && r.Latest() != nil && s.Audiences.Get(code) {
		r.spectators().openBook().Follow()
	}
}

// HearReactions shows the reactions that another node has had.
func (s *Set) HearReactions(news cluster.Reactions) {
	if r := s.find(news.Code); r != nil && r.Latest() != nil {
		_ = r.spectators().gather(func(reactions *audience.Reactions) error { reactions.Hear(news.Counts); return nil })
	}
}

func (r *Room) react(guest string, c fold.Command) error {
	if err := r.State().CheckSpectator(guest, c); err != nil {
		return err
	}
	if err := r.checkMaySpeak(guest); err != nil {
		return err
	}
	return r.spectators().gather(func(reactions *audience.Reactions) error { return reactions.Add(guest, c.Reaction) })
}

func (s *spectators) gather(add func(*audience.Reactions) error) error {
	s.mu.Lock()
	err := add(&s.reactions)
	s.mu.Unlock()
	if err == nil {
		s.changed()
	}
	return err
}

func (s *spectators) changed() {
	s.showIn(batchDelay + delayPerSpectator*time.Duration(s.room.Latest().people.Spectators))
}

// showIn has a batch shown after a delay, unless one is due sooner.
func (s *spectators) showIn(delay time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := time.Now().Add(delay)
	if s.stopped || !s.showAt.IsZero() && !at.Before(s.showAt) {
		return
	}
	if s.showAt = at; s.timer == nil {
		s.timer = time.AfterFunc(delay, func() { s.room.set.Tasks.Go(s.show) })
	} else {
		s.timer.Reset(delay)
	}
}

func (s *spectators) show() {
	s.showing.Lock()
	defer s.showing.Unlock()
	s.mu.Lock()
	s.showAt = time.Time{}
	bursts, local := s.reactions.Flush(time.Now())
	s.mu.Unlock()

	r, state := s.room, s.room.State()
	if local != (fold.ReactionCounts{}) {
		r.set.Nodes.Send(cluster.News{Reactions: &cluster.Reactions{Code: r.code, Counts: local}})
	}
	if len(bursts) > 0 {
		s.showIn(audience.BurstLife)
	}
	shown := &shownAudience{Audience: fold.Audience{Reactions: bursts}, match: state.Matches()}
	if book := s.book.Load(); book != nil {
		shown.Split, shown.Sealed = book.Counts(shown.match)
		if err := s.addVerdict(shown, book, state); fold.IsFault(err) {
			r.logFault("cannot judge the spectators", err)
			s.showIn(task.RetryAfter)
		}
	}
	r.publisher.setAudience(shown)
}

func (s *spectators) addVerdict(shown *shownAudience, book *audience.Book, state *fold.Room) error {
	ctx := s.room.set.Tasks.Context()
	judged, err := book.Judge(ctx, state, shown.match)
	if len(judged) == 0 {
		return err
	}
	_, shown.outcome = state.Ending(shown.match)
	shown.points = map[string]int{}
	for _, spectator := range judged {
		if shown.points[spectator.ID] = spectator.Points; spectator.Points > 0 {
			shown.Scorers++
		}
	}
	shown.Best = slices.Clone(judged[:min(shown.Scorers, shownScorers)])
	for i := range shown.Best {
		shown.Best[i].Name = s.room.set.Guests.CachedName(ctx, shown.Best[i].ID)
	}
	return nil
}

// Judge returns everyone who made a pick in a match that is over, the best first, with only their ids.
// Readers must not change it.
func (r *Room) Judge(ctx context.Context, match int) ([]fold.Spectator, error) {
	if !r.set.Audiences.Get(r.code) {
		return nil, nil
	}
	return r.spectators().openBook().Judge(ctx, r.State(), match)
}

func (s *spectators) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped = true; s.timer != nil {
		s.timer.Stop()
	}
	if book := s.book.Load(); book != nil {
		book.Close()
	}
}
