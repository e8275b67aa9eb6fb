package main

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alecthomas/kong"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/sqlite"
	"github.com/parlour/parlour/rules/catalog"
)

func TestRetentionFlags(t *testing.T) {
	const day = period(24 * time.Hour)
	t.Setenv("PARLOUR_KEEP_CHAT", "90m")
	var got retention
	_, err := kong.Must(&got).Parse([]string{"--keep-guests", "0"})
	if want := (retention{KeepRooms: 30 * day, KeepChat: period(90 * time.Minute)}); err != nil || got != want {
		t.Errorf("got %v (error %v), want %v", got, err, want)
	}
	for _, bad := range []string{"30", "d", "-1d", "-1h", "1.5d", "1d12h", "999999d", "soon", ""} {
		_, err := kong.Must(&got).Parse([]string{"--keep-matches=" + bad})
		if err == nil || !strings.Contains(err.Error(), "--keep-matches: must be days") {
			t.Errorf("%q gives the error %v", bad, err)
		}
	}
}

func TestExpiryRunsSoonAndThenHourlyAndSparesTournaments(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		store, err := sqlite.Open(ctx, t.TempDir())
		must(err)
		hub, err := rooms.Open(ctx, rooms.Config{Store: store, Games: catalog.Games()})
		must(err)
		defer func() { must(errors.Join(hub.Close(), store.Close())) }()
		tournaments, err := party.Open(ctx, party.Config{Hub: hub, Journal: store})
		must(err)
		defer tournaments.Close()
		cup, err := tournaments.Create(ctx, party.Plan{
			Format: party.Knockout, Games: []party.Game{{Name: "tictactoe"}}, Clock: rooms.TimeControl{Bank: time.Minute},
		})
		must(err)
		arrive := func() string {
			guest, _, err := hub.NewGuest(ctx, "Ana")
			must(err)
			return guest.ID
		}
		after := func(wait time.Duration, want int) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			if guests, err := hub.NewestGuests(ctx, 10); err != nil || len(guests) != want {
				t.Fatalf("%d guests are left (error %v), want %d", len(guests), err, want)
			}
		}
		must(tournaments.Enter(ctx, cup, arrive()))
		arrive()

		var log strings.Builder
		spared := tournaments.Spared()
		stop := retention{KeepGuests: period(time.Second)}.startExpiry(ctx, hub, spared, slog.New(slog.NewTextHandler(&log, nil)))
		defer stop()
		after(firstExpiry-time.Second, 2)
		after(time.Second, 1)
		arrive()
		after(expiryEvery-time.Second, 2)
		after(time.Second, 1)
		stop()
		if strings.Count(log.String(), "guests=1\n") != 2 {
			t.Errorf("logged %q", log.String())
		}

		open := spared.Event(cup)
		if must(tournaments.Cancel(ctx, cup)); !open || spared.Event(cup) {
			t.Error("a tournament's rooms must be spared until it is over, and no longer")
		}
	})
}
