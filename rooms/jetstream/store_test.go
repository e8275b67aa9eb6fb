package jetstream

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	natsjs "github.com/nats-io/nats.go/jetstream"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storetest"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
)

func TestContractOnOneServer(t *testing.T) {
	t.Parallel()
	checkContract(t, 1)
}

func checkContract(t *testing.T, servers int) {
	cluster := natstest.Run(t, servers, nil)
	storetest.Run(t, func(t *testing.T) (rooms.Store, func() rooms.Store) {
		s := mustOpen(t, cluster.URL())
		// Emptying the stream is much quicker than electing the leader of a new one.
		ok(t, streamOf(t, s).Purge(t.Context()))
		return s, func() rooms.Store {
			ok(t, s.Close())
			return mustOpen(t, cluster.URL())
		}
	})
}

func TestAnyTextIsACode(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, natstest.Run(t, 1, nil).URL())
	codes := []string{"", "*", ">", "a.b", "a", "a b\r\n", "ж", string(hashed("*")), strings.Repeat("long", 2000)}
	for _, code := range codes {
		mustAppend(t, s, code, 0, code, playing(code, code+"'s"))
	}
	for _, code := range codes {
		wantEntries(t, s, code, code)
		if got, err := s.RoomsOf(t.Context(), code+"'s", 5); err != nil || len(got) != 1 || got[0].Code != code {
			t.Errorf("the rooms of %.20q are %.20v, %v", code, got, err)
		}
	}
}

func TestReadsTakeFewRoundTrips(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, natstest.Run(t, 1, nil).URL())
	var want []string
	var before, end rooms.Position
	for i := range pageMessages + 10 {
		want = append(want, strconv.Itoa(i))
		before, end = end, mustAppend(t, s, "A", end, want[i], nil)
	}
	// A read of everything asks for the last entry and for two pages.
	for after, most := range map[rooms.Position]uint64{end: 1, before: 1, 0: 3} {
		sent := s.link.issued.Load()
		_, err := s.Read(t.Context(), "A", after)
		if trips := s.link.issued.Load() - sent; err != nil || trips > most {
			t.Errorf("a read after %d took %d round trips (error %v), want %d", after, trips, err, most)
		}
	}
	wantEntries(t, s, "A", want...)
}

func TestReadsNeedOnlyTheLeader(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, natstest.Run(t, 1, nil).URL())
	reconfigure(t, s, func(config *natsjs.StreamConfig) { config.AllowDirect = false })
	mustAppend(t, s, "A", mustAppend(t, s, "A", 0, "one", playing("A")), "two", nil)
	mustAppend(t, s, "B", 0, "one", playing("B"))
	wantEntries(t, s, "A", "one", "two")
	if open, err := s.OpenRooms(t.Context()); err != nil || len(open) != 2 {
		t.Errorf("the open rooms are %v, %v", open, err)
	}
}

func TestTheStreamKeepsOnePulseAndTheLastOfAChat(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, natstest.Run(t, 1, nil).URL())
	var end rooms.Position
	var err error
	for i := range rooms.KeptLines + 3 {
		end, err = s.AddChat(t.Context(), "A", end, nil, time.Now())
		ok(t, err)
		if i < 3 {
			ok(t, s.SavePulse(t.Context(), time.Second))
		}
	}
	ok(t, s.verifyTotal(t.Context(), rooms.KeptLines+1))
}

func TestNewestGuestsAreFoundFarBack(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, natstest.Run(t, 1, nil).URL())
	for i, id := range []string{"old", "middle", "new"} {
		ok(t, s.AddGuest(t.Context(), rooms.Guest{ID: id}, rooms.TokenHash{byte(i)}, time.Now()))
		if id == "middle" {
			var end rooms.Position
			for range pageMessages {
				end = mustAppend(t, s, "A", end, "", nil)
			}
		}
	}
	ok(t, s.RenameGuest(t.Context(), "old", "Lately renamed"))
	if got, err := s.NewestGuests(t.Context(), 2); err != nil || !slices.Equal(got, []rooms.Guest{{ID: "new"}, {ID: "middle"}}) {
		t.Errorf("the newest are %v, %v", got, err)
	}
}

func TestAFullStreamRefusesWrites(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, natstest.Run(t, 1, nil).URL())
	end := mustAppend(t, s, "A", 0, "one", nil)
	reconfigure(t, s, func(config *natsjs.StreamConfig) { config.MaxBytes = 1000 })
	for _, listing := range []*rooms.Listing{nil, playing("A")} {
		if _, err := s.Append(t.Context(), "A", end, make([]byte, 999), listing); !errors.Is(err, rooms.ErrDiskFull) {
			t.Errorf("got error %v", err)
		}
	}
	ok(t, s.verifyTotal(t.Context(), 1))
}
