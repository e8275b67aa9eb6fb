// Package quizzes runs the quizzes of one hub. Their rules are in package quizfold.
//
// Every node keeps every open quiz in memory, and any node may append what falls due. A quiz has one
// goroutine for that, and one lock for its own journal. A guess takes neither: it holds only its
// player's lock, and wakes only that player's watches.
//
// An attempt is a one-way match whose secret is set, so a quiz knows a game only as a rules.Attempt.
//
//   - Each player has a journal of guesses, _quiz-CODE-N, beside the quiz's own, _quiz-CODE. _quizzes lists the
//     quizzes.
//   - Guessing ends with two entries. After "closed", a node reads every player's journal, and stores in
//     "counted" how many guesses of each came in time. A guess that races the end is acknowledged only if it is
//     counted.
//   - Points are stored, so a change to the scoring leaves earlier quizzes as they were.
//   - A new phase is shown at once, and arrivals and progress in batches: every 250 ms, plus half a millisecond
//     for each player.
package quizzes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rooms/internal/joincode"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/internal/uptime"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// Store is the part of rooms.Store that keeps quizzes.
type Store interface {
	journal.Store
	DeleteRoom(ctx context.Context, code string) error
}

// Config is what the quizzes need of their hub.
type Config struct {
	Store Store
	// Shared says that other nodes write to the store.
	Shared       bool
	Games        rules.Games
	Log          *slog.Logger
	NoRateLimits bool

	Tasks *task.Group
	Nodes cluster.Nodes
	Clock *uptime.Clock
	House *house.Keeper
	Name  quizfold.Names
	// GuardErase runs open either before an erase, or after it if the guest is still known. It calls undo
	// if another node erases meanwhile.
	GuardErase func(ctx context.Context, guest string, open func() error, undo func(context.Context) error) error
	// Changed is called when an open quiz's summary changes. It must not block.
	Changed func(before, after quiz.Summary)
}

// Service is the quizzes in memory. It is safe for concurrent use.
type Service struct {
	Config
	index index

	mu     sync.Mutex
	byCode map[string]*liveQuiz
}

// New returns a service that has no quiz until [Service.Resync].
func New(config Config) *Service {
	s := &Service{Config: config, byCode: map[string]*liveQuiz{}}
	s.index.init(s)
	return s
}

// Resync loads the open quizzes, and forgets what has been erased or deleted unnoticed.
func (s *Service) Resync(ctx context.Context) error {
	if err := s.index.catchUp(ctx); err != nil {
		return err
	}
	for _, code := range s.index.openCodes() {
		if err := s.keepLoaded(ctx, code); err != nil {
			return err
		}
	}
	return nil
}

// keepLoaded passes over a quiz that is gone or unreadable.
func (s *Service) keepLoaded(ctx context.Context, code string) error {
	err := s.with(ctx, code, func(*liveQuiz) error { return nil })
	if rules.CodeOf(err) != "" {
		return nil
	}
	return err
}

// Close is for after the tasks have stopped.
func (s *Service) Close() {
	s.index.log.Close()
	s.dropAll()
}

// Forget drops every quiz after an erase, and then takes in whatever has been stored since.
func (s *Service) Forget() {
	s.dropAll()
	s.Tasks.GoRetry(s.Resync)
}

func (s *Service) dropAll() {
	for _, q := range s.all() {
		s.drop(q, errNoQuiz)
	}
}

var errNoQuiz = rules.Refuse(quiz.RefusalNoQuiz)

func (s *Service) drop(q *liveQuiz, reason *rules.Refusal) {
	s.mu.Lock()
	known := s.byCode[q.code] == q
	if known {
		delete(s.byCode, q.code)
	}
	s.mu.Unlock()
	if known {
		q.stop(reason)
	}
}

func (s *Service) all() []*liveQuiz {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.byCode))
}

// inMemory returns nil for a quiz that is not.
func (s *Service) inMemory(code string) *liveQuiz {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byCode[code]
}

// acquire takes a code as a person typed it. The quiz stays in memory at least until release.
func (s *Service) acquire(ctx context.Context, typed string) (*liveQuiz, error) {
	code, ok := joincode.Parse(typed)
	if !ok {
		return nil, errNoQuiz
	}
	s.mu.Lock()
	q := s.byCode[code]
	if q == nil {
		q = newLiveQuiz(s, code)
		s.byCode[code] = q
	}
	q.users++
	s.mu.Unlock()
	if err := q.load(ctx); err != nil {
		s.release(q)
		return nil, err
	}
	return q, nil
}

func (s *Service) release(q *liveQuiz) {
	s.mu.Lock()
	q.users--
	q.used = true
	s.mu.Unlock()
	if q.latest.Load() == nil {
		s.unloadIfUnused(q, false)
	}
}

// unloadIfUnused takes a quiz that nobody uses out of memory. With ifIdle it stays if it has been used since the last call.
func (s *Service) unloadIfUnused(q *liveQuiz, ifIdle bool) {
	s.mu.Lock()
	unload := s.byCode[q.code] == q && q.users == 0 && (!ifIdle || !q.used)
	if q.used = false; unload {
		delete(s.byCode, q.code)
	}
	s.mu.Unlock()
	if unload {
		q.stop(errNoQuiz)
	}
}

// with turns a panic in a game into an error.
func (s *Service) with(ctx context.Context, typed string, use func(*liveQuiz) error) error {
	return task.Contain(func() error {
		q, err := s.acquire(ctx, typed)
		if err != nil {
			return err
		}
		defer s.release(q)
		return use(q)
	})
}

// Open returns the quizzes that have not finished, the newest first. With a guest, it returns only
// those that they lead or have joined.
func (s *Service) Open(guest string) (summaries []quiz.Summary) {
	for _, q := range s.all() {
		summary := q.summary.Load()
		if summary != nil && summary.Phase != quiz.Finished && (guest == "" || guest == summary.Leader.Guest || q.hasJoined(guest)) {
			summaries = append(summaries, *summary)
		}
	}
	slices.SortFunc(summaries, func(a, b quiz.Summary) int { return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.Code, b.Code)) })
	return summaries
}

// AnyRunning reports whether any quiz has a countdown.
func (s *Service) AnyRunning() bool {
	return slices.ContainsFunc(s.all(), func(q *liveQuiz) bool {
		latest := q.latest.Load()
		return latest != nil && latest.state.IsRunning()
	})
}

// Redraw has the quizzes shown anew, after a change to the house or the clock. With a guest, it is
// for a change to their name.
func (s *Service) Redraw(guest string) {
	for _, q := range s.all() {
		if latest := q.latest.Load(); latest != nil && (guest == "" || guest == latest.state.Leader || q.indexOf(guest) >= 0) {
			q.outdated.Store(true)
			q.wake.Raise()
		}
	}
}

// SignOut dismisses a guest's watches.
func (s *Service) SignOut(guest string) {
	for _, q := range s.all() {
		q.watches.dismiss(guest, rules.Refuse("signed-out"))
	}
}

// HearPresence takes another node's word for who is connected to it.
func (s *Service) HearPresence(news cluster.QuizPresence) {
	if q := s.inMemory(news.Code); q != nil {
		q.presence.hear(news.Guests)
		q.wake.Raise()
	}
}

// append stores an entry, and stops the uptime if the store fails.
func (s *Service) append(log *journal.Log, entry any) error {
	if err := s.Clock.CheckWrite(); err != nil {
		return err
	}
	began := s.Clock.Now()
	err := log.Append(s.Tasks.Context(), entry, nil)
	if err != nil && !errors.Is(err, journal.ErrBehind) && !s.Tasks.Stopped() {
		s.Clock.WriteFailed(err, began)
	}
	return err
}

func (s *Service) logFault(message, code string, err error) {
	if !storage.IsOutage(err) && !s.Tasks.Stopped() {
		s.Log.Error(message, "quiz", code, "error", err)
	}
}

// The journals' codes start with an underscore, as no room's does.
func journalOf(code string) string { return "_quiz-" + code }

func playerJournalOf(code string, player int) string { return fmt.Sprintf("_quiz-%s-%d", code, player) }
