package bots

import (
	"context"
	"sync/atomic"

	"github.com/parlour/parlour/rooms/internal/lock"
)

// loan is the one processor that the pool lends out.
type loan struct {
	// byGuest gives each guest one place in the queue for turn.
	byGuest lock.KeyedMutex
	turn    lock.Mutex
	// recall ends the work under way, if there is any.
	recall atomic.Pointer[context.CancelFunc]
}

// Lend runs a guest's work on a processor of the bots. Guests take turns. The work's context ends
// after a bot's longest thought, and as soon as a bot would have to wait for it.
func (p *Pool) Lend(ctx context.Context, guest string, work func(context.Context) error) error {
	return p.loan.byGuest.Do(ctx, guest, func() error {
		return p.loan.turn.Do(ctx, func() error {
			if err := p.processors.Acquire(ctx, 1); err != nil {
				return err
			}
			defer p.processors.Release(1)
			lent, recall := context.WithTimeout(ctx, longestThought)
			defer recall()
			p.loan.recall.Store(&recall)
			defer p.loan.recall.Store(nil)
			p.recallIfNeeded()
			return work(lent)
		})
	})
}

func (p *Pool) recallIfNeeded() {
	if recall := p.loan.recall.Load(); recall != nil && p.queued.Load() >= p.size {
		(*recall)()
	}
}
