package main

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
)

const (
	// firstExpiry leaves the start alone, and lets players come back before any room is judged empty.
	firstExpiry = time.Minute
	expiryEvery = time.Hour
)

// retention holds the flags that say how long things are kept.
type retention struct {
	KeepRooms   period `env:"PARLOUR_KEEP_ROOMS" default:"30d" help:"Close a room in which nothing has happened for this long."`
	KeepChat    period `env:"PARLOUR_KEEP_CHAT" default:"30d" help:"Delete a room's chat this long after its last line."`
	KeepGuests  period `env:"PARLOUR_KEEP_GUESTS" default:"90d" help:"Forget a guest who has never played or come back, this long after they came."`
	KeepMatches period `env:"PARLOUR_KEEP_MATCHES" default:"0" help:"Delete finished matches and their results after this long."`
}

// period is a flag's length of time, in which 0 means for ever.
type period time.Duration

func (p *period) UnmarshalText(text []byte) error {
	length, err := time.ParseDuration(string(text))
	if count, inDays := strings.CutSuffix(string(text), "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16) // which a Duration can hold
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length < 0 {
		return fmt.Errorf("must be days as in 30d, a duration as in 12h, or 0 for never, not %q", text)
	}
	*p = period(length)
	return nil
}

// startExpiry has the hub remove what is old, soon and then every hour. Stop waits for it to end.
func (r retention) startExpiry(ctx context.Context, hub *rooms.Hub, spared rooms.Spared, log *slog.Logger) (stop func()) {
	keep := rooms.Retention{
		Rooms: time.Duration(r.KeepRooms), Chat: time.Duration(r.KeepChat),
		Guests: time.Duration(r.KeepGuests), Matches: time.Duration(r.KeepMatches),
	}
	ctx, cancel := context.WithCancel(ctx)
	var work sync.WaitGroup
	work.Go(func() {
		for wait := firstExpiry; ; wait = expiryEvery {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			expired, err := hub.Expire(ctx, keep, spared)
			if expired != (rooms.Expired{}) {
				log.Info("expired", "closed_rooms", expired.ClosedRooms, "deleted_rooms", expired.DeletedRooms, "guests", expired.Guests)
			}
			if err != nil && ctx.Err() == nil {
				log.Error("cannot remove what is old", "error", err)
			}
		}
	})
	return func() {
		cancel()
		work.Wait()
	}
}
