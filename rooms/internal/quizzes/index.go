package quizzes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/storage"
)

const indexJournal = "_quizzes"

// index lists the stored quizzes, so that a start finds the open ones and expiry the old ones.
type index struct {
	service *Service

	writing lock.Mutex
	log     *journal.Log

	mu     sync.Mutex
	byCode map[string]indexEntry // the latest of each
}

// indexEntry is stored as JSON. A node ignores a field that it does not know.
type indexEntry struct {
	Code  string     `json:"code"`
	State indexState `json:"state"`
	At    time.Time  `json:"at"`
	// Played says that a quiz which has ended had a round revealed.
	Played bool `json:"played,omitempty"`
}

type indexState string

const (
	open    indexState = "open"
	ended   indexState = "ended"
	deleted indexState = "deleted"
)

func (x *index) init(s *Service) {
	x.service, x.writing, x.byCode = s, lock.NewMutex(), map[string]indexEntry{}
	x.log = journal.New(journal.Config{Store: s.Store, Code: indexJournal, Fold: x.fold, Behind: x.follow})
	x.log.Open()
}

func (x *index) follow() {
	x.service.Tasks.GoRetry(func(ctx context.Context) error {
		return x.writing.Do(ctx, func() error { return x.log.Follow(ctx) })
	})
}

// catchUp starts afresh if the journal has been erased.
func (x *index) catchUp(ctx context.Context) error {
	return x.writing.Do(ctx, func() error {
		erased, err := x.log.Truncated(ctx)
		if err != nil {
			return err
		}
		if erased {
			x.log.Restart()
		}
		return x.log.CatchUp(ctx)
	})
}

func (x *index) fold(records []storage.Record, restart bool) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	touched := map[string]bool{}
	if restart {
		for code := range x.byCode {
			touched[code] = true
		}
		clear(x.byCode)
	}
	for _, record := range records {
		var e indexEntry
		if err := journal.DecodeKnown(record.Data, &e); err != nil {
			return fmt.Errorf("replaying the list of quizzes at %d: %w", record.Position, err)
		}
		x.take(e)
		touched[e.Code] = true
	}
	for code := range touched {
		s := x.service
		if e, listed := x.byCode[code]; e.State == open {
			s.Tasks.GoRetry(func(ctx context.Context) error { return s.keepLoaded(ctx, code) })
		} else if q := s.inMemory(code); q != nil && !listed {
			s.Tasks.Go(func() { s.drop(q, errNoQuiz) })
		}
	}
	return nil
}

// take needs mu.
func (x *index) take(e indexEntry) {
	if x.byCode[e.Code] = e; e.State == deleted {
		delete(x.byCode, e.Code)
	}
}

// move appends an entry if its quiz is in a given state, where "" is not listed.
func (x *index) move(ctx context.Context, e indexEntry, from indexState) error {
	return x.writing.Do(ctx, func() error {
		return x.log.Update(ctx, func() error {
			if x.stateOf(e.Code) != from {
				return nil
			}
			err := x.service.append(x.log, e)
			if err == nil {
				x.mu.Lock()
				defer x.mu.Unlock()
				x.take(e)
			}
			return err
		})
	})
}

func (x *index) stateOf(code string) indexState {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.byCode[code].State
}

func (x *index) entries() []indexEntry {
	x.mu.Lock()
	defer x.mu.Unlock()
	return slices.Collect(maps.Values(x.byCode))
}

func (x *index) openCodes() (codes []string) {
	for _, e := range x.entries() {
		if e.State == open {
			codes = append(codes, e.Code)
		}
	}
	return codes
}
