package rooms_test

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storetest"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/tictactoe"
)

// BenchmarkDirectory asks the same of a hub with n waiting rooms, and with ten times as many.
func BenchmarkDirectory(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		ctx := b.Context()
		check := func(_ string, err error) {
			if err != nil {
				b.Fatal(err)
			}
		}
		hub, err := rooms.Open(ctx, rooms.Config{Store: storetest.NewMemory(), Games: rules.Games{tictactoe.Game}, NoRateLimits: true})
		check("", err)
		for i := range n {
			check(hub.Create(ctx, "host"+strconv.Itoa(i), 0, game("tictactoe size=4", "")))
		}
		for _, task := range []struct {
			name string
			do   func()
		}{
			{"lobby", func() { hub.Lobby(ctx, rooms.Waiting, 20) }},
			{"page", func() { hub.Listed(ctx, "M", 20) }},
			{"pair", func() { check(hub.Pair(ctx, "ana", noughts)) }},
			{"open and close", func() {
				code, err := hub.Create(ctx, "bob", 0, game("tictactoe size=4", ""))
				check(code, err)
				check(code, hub.CloseRoom(ctx, code))
			}},
		} {
			b.Run(fmt.Sprintf("%s/%d", task.name, n), func(b *testing.B) {
				for b.Loop() {
					task.do()
				}
			})
		}
		check("", hub.Close())
	}
}

// slowNames takes its time to store a guest, and counts the names that it is asked for.
type slowNames struct {
	rooms.Store
	mu      sync.Mutex
	lookups int
}

func (s *slowNames) AddGuest(ctx context.Context, guest rooms.Guest, token rooms.TokenHash, now time.Time) error {
	time.Sleep(time.Second)
	return s.Store.AddGuest(ctx, guest, token, now)
}

func (s *slowNames) GuestByName(ctx context.Context, name string) (rooms.Guest, error) {
	s.mu.Lock()
	s.lookups++
	s.mu.Unlock()
	return s.Store.GuestByName(ctx, name)
}

func TestACrowdOfOneNameIsWelcomedTogetherAndToldApart(t *testing.T) {
	inWorld(t, func(w *world) {
		const size = 100
		store := &slowNames{Store: w.store}
		w.config.Store = store
		w.restart(0)
		began, names := time.Now(), make(chan string, size)
		for range size {
			go func() {
				guest, _, err := w.hub.Welcome(w.Context(), "Mila")
				if err != nil {
					w.Error(err)
				}
				names <- guest.Name
			}()
		}
		distinct := map[string]bool{}
		for range size {
			distinct[<-names] = true
		}
		equal(w, "names", len(distinct), size)
		equal(w, "time taken", time.Since(began), time.Second)

		store.lookups = 0
		_, _, err := w.hub.Welcome(w.Context(), "Mila")
		w.must(err)
		equal(w, "few lookups for a latecomer", store.lookups < 10, true)
	})
}
