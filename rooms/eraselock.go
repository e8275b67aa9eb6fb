package rooms

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/live"
	"github.com/parlour/parlour/rules"
)

// requestLife outlasts any request, so one that opens a room later has identified its guest since the erase.
const requestLife = time.Minute

// eraseLock keeps a room or a quiz that is being opened from outlasting an erase. It is a read-write lock whose
// waiters can give up.
type eraseLock struct {
	holders  *semaphore.Weighted
	erasedAt time.Time
}

func newEraseLock() *eraseLock { return &eraseLock{holders: semaphore.NewWeighted(math.MaxInt64)} }

func (l *eraseLock) exclusively(ctx context.Context, erase func() error) error {
	if err := l.holders.Acquire(ctx, math.MaxInt64); err != nil {
		return err
	}
	defer l.holders.Release(math.MaxInt64)
	defer func() { l.erasedAt = time.Now() }() // an erase that fails may have done a part
	return erase()
}

// withNewRoom runs open either before an erase, or after it for guests who are still known.
func (h *Hub) withNewRoom(ctx context.Context, code string, guests []string, open func(*live.Room) error) error {
	return h.guardErase(ctx, guests,
		func() error { return h.rooms.WithNew(ctx, code, open) },
		func(ctx context.Context) error { return h.deleteRoom(ctx, code) })
}

func (h *Hub) guardEraseFor(ctx context.Context, guest string, open func() error, undo func(context.Context) error) error {
	return h.guardErase(ctx, []string{guest}, open, undo)
}

// guardErase calls undo if another node has erased the guests while open ran. No lock holds that node back.
func (h *Hub) guardErase(ctx context.Context, guests []string, open func() error, undo func(context.Context) error) error {
	if err := h.erasing.holders.Acquire(ctx, 1); err != nil {
		return err
	}
	defer h.erasing.holders.Release(1)
	if time.Since(h.erasing.erasedAt) <= requestLife {
		if err := h.checkKnown(ctx, guests); err != nil {
			return err
		}
	}
	if err := open(); err != nil || !h.InCluster() {
		return err
	}
	// A look that fails is no reason to refuse a room that is stored.
	if gone := h.checkKnown(h.tasks.Context(), guests); rules.CodeOf(gone) != "" {
		return cmp.Or(undo(h.tasks.Context()), gone)
	}
	return nil
}

func (h *Hub) checkKnown(ctx context.Context, guests []string) error {
	for _, guest := range guests {
		if !fold.IsPerson(guest) {
			continue
		}
		if _, err := h.Guest(ctx, guest); errors.Is(err, ErrNotFound) {
			return rules.Refuse(fold.RefusalNoGuest)
		} else if err != nil {
			return err
		}
	}
	return nil
}
