package quizzes

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/quiz"
)

// player keeps one player's guesses in step with their journal.
type player struct {
	quiz  *liveQuiz
	index int
	guest string

	mu  lock.Mutex
	log *journal.Log
	// read is set once the journal has been read.
	read   atomic.Bool
	latest atomic.Pointer[guesses]
}

// guesses is the end of a player's journal: the last round in which they guessed, and the one before.
type guesses struct {
	guesses []quizfold.Guess
	// attempt is nil, or was made from these guesses or the first few of them.
	attempt *quizfold.Attempt
}

func (g *guesses) with(guess quizfold.Guess) []quizfold.Guess {
	kept := slices.IndexFunc(g.guesses, func(old quizfold.Guess) bool { return old.Round >= guess.Round-1 })
	if kept < 0 {
		return []quizfold.Guess{guess}
	}
	return append(g.guesses[kept:], guess) // readers of the shorter slice never see the new end
}

func (g *guesses) hasStepAfter(step int) bool {
	return len(g.guesses) > 0 && g.guesses[len(g.guesses)-1].Step > step
}

// newPlayer needs the quiz's lock.
func newPlayer(q *liveQuiz, index int) *player {
	p := newUnfollowedPlayer(q, index)
	p.guest = q.state.Players[index].Guest
	p.log.Open()
	p.read.Store(q.state.Players[index].From > q.state.Round) // there is nothing to read yet
	return p
}

func newUnfollowedPlayer(q *liveQuiz, index int) *player {
	p := &player{quiz: q, index: index, mu: lock.NewMutex()}
	p.latest.Store(&guesses{})
	p.log = journal.New(journal.Config{
		Store: q.service.Store, Code: playerJournalOf(q.code, index), Fold: p.fold, Shared: q.service.Shared,
		Behind: func() { q.service.Tasks.GoRetry(p.follow) },
	})
	return p
}

func (p *player) follow(ctx context.Context) error {
	return p.mu.Do(ctx, func() error { return p.log.Follow(ctx) })
}

func (p *player) catchUp(ctx context.Context) error {
	return p.mu.Do(ctx, func() error {
		err := p.log.CatchUp(ctx)
		p.read.Store(p.read.Load() || err == nil)
		return err
	})
}

// fold is the [journal.Fold], and so runs under mu.
func (p *player) fold(records []storage.Record, restart bool) error {
	next := &guesses{}
	if !restart {
		next.guesses = p.latest.Load().guesses
	}
	for _, guess := range p.decode(records) {
		next.guesses = next.with(guess)
		p.quiz.noteGuessTime(guess.Up)
	}
	p.show(next)
	return nil
}

// decode passes over an entry that is damaged, so that it costs one guess and not everybody's round.
func (p *player) decode(records []storage.Record) (decoded []quizfold.Guess) {
	for _, record := range records {
		var guess quizfold.Guess
		if err := journal.DecodeKnown(record.Data, &guess); err != nil {
			p.quiz.service.logFault("cannot replay a guess", p.quiz.code, fmt.Errorf("at %d: %w", record.Position, err))
			continue
		}
		decoded = append(decoded, guess)
	}
	return decoded
}

func (p *player) show(next *guesses) {
	p.latest.Store(next)
	if !p.quiz.progressed.Load() { // a load is cheaper than a store that all guessers contend for
		p.quiz.progressed.Store(true)
	}
	p.quiz.watches.wakeGuest(p.guest)
}

// attempt returns the player's attempt in a quiz whose secret is set. It takes no lock.
func (p *player) attempt(state *quizfold.Quiz) *quizfold.Attempt {
	latest := p.latest.Load()
	attempt := state.Attempt(p.index, latest.guesses, latest.attempt)
	if attempt != latest.attempt {
		p.latest.CompareAndSwap(latest, &guesses{latest.guesses, attempt})
	}
	return attempt
}

// guess returns the stored entry for a command, which it appends unless that has been done.
func (p *player) guess(ctx context.Context, c quiz.Command) (guess *quizfold.Guess, err error) {
	q := p.quiz
	err = p.mu.Do(ctx, func() error {
		return p.log.Update(ctx, func() (err error) {
			if q.stopped.Load() {
				return errNoQuiz
			}
			// An append whose reply was lost may be there, and its resend must not be refused.
			if err := p.log.Follow(ctx); err != nil {
				return err
			}
			state := q.latest.Load().state // under mu, which a step's count waits for
			if guess, err = p.findResent(ctx, state, c); guess != nil || err != nil {
				return err
			}
			var after *quizfold.Attempt
			guess, after, err = state.DecideGuess(p.index, c, q.guessTime(), func() *quizfold.Attempt { return p.attempt(state) })
			if err == nil && p.latest.Load().hasStepAfter(guess.Step) {
				return quizfold.ErrTimeUp // this node is behind, and a journal must stay in order of steps
			}
			if err == nil {
				err = q.service.append(p.log, guess)
			}
			if err == nil {
				p.show(&guesses{p.latest.Load().with(*guess), after})
			}
			return err
		})
	})
	return guess, err
}

// guessTime returns the uptime, or a millisecond after the latest guess if that is later. The uptime
// steps back at a start and stands still in a pause, and who finished first must still count as first.
func (q *liveQuiz) guessTime() time.Duration {
	q.noteGuessTime(q.service.Clock.Now().Milliseconds() - 1)
	return time.Duration(q.lastGuessAt.Add(1)) * time.Millisecond
}

func (q *liveQuiz) noteGuessTime(millis int64) {
	for last := q.lastGuessAt.Load(); last < millis && !q.lastGuessAt.CompareAndSwap(last, millis); {
		last = q.lastGuessAt.Load()
	}
}

// findResent reads the journal for a command from a round that may have left memory.
func (p *player) findResent(ctx context.Context, state *quizfold.Quiz, c quiz.Command) (*quizfold.Guess, error) {
	known := p.latest.Load().guesses
	if c.Round < state.Round-1 || !p.read.Load() {
		var err error
		if known, err = p.readAll(ctx); err != nil {
			return nil, err
		}
	}
	earlier := findGuess(known, c)
	if earlier != nil && earlier.Sum != quizfold.Sum(c) {
		return nil, errIDReused
	}
	return earlier, nil
}

func (p *player) readAll(ctx context.Context) ([]quizfold.Guess, error) {
	records, err := p.quiz.service.Store.Read(ctx, playerJournalOf(p.quiz.code, p.index), 0)
	if err != nil {
		return nil, fmt.Errorf("reading a player's guesses: %w", err)
	}
	return p.decode(records), nil
}

func findGuess(guesses []quizfold.Guess, c quiz.Command) *quizfold.Guess {
	if i := slices.IndexFunc(guesses, func(g quizfold.Guess) bool { return g.ID == c.ID && g.Round == c.Round }); i >= 0 {
		return &guesses[i]
	}
	return nil
}
