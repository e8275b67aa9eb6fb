package bots

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestGuestsTakeTurnsOfASecondAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool()
		var order []string
		var all sync.WaitGroup
		began := time.Now()
		for _, guest := range []string{"greedy", "greedy", "greedy", "other"} {
			all.Go(func() {
				_ = pool.Lend(t.Context(), guest, func(ctx context.Context) error {
					order = append(order, guest)
					<-ctx.Done()
					return nil
				})
			})
			synctest.Wait()
		}
		all.Wait()
		if want := []string{"greedy", "other", "greedy", "greedy"}; !slices.Equal(order, want) || time.Since(began) != 4*time.Second {
			t.Errorf("%v in %v", order, time.Since(began))
		}
	})
}
