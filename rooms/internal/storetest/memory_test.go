package storetest_test

import (
	"testing"
	"testing/synctest"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storetest"
)

func TestMemory(t *testing.T) {
	storetest.Run(t, func(*testing.T) (rooms.Store, func() rooms.Store) { return storetest.NewMemory(), nil })
}

func TestMemoryInBubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := storetest.NewMemory()
		heard := make(chan rooms.Position, 1)
		defer store.Follow("A", func(position rooms.Position) { heard <- position })()
		position, err := store.Append(t.Context(), "A", 0, nil, nil)
		if got := <-heard; err != nil || got != position {
			t.Errorf("appended at %d (error %v) and heard of %d", position, err, got)
		}
	})
}
