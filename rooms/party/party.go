// Package party runs tournaments over a hub's rooms, and keeps the leaderboard.
//
// An error from a method is a *rules.Refusal, or a fault of the server. Nothing here checks who is
// asking: that the host is, is the caller's to know.
package party

import (
	"context"
	"log/slog"
	"sync/atomic"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// Config is what a party needs.
type Config struct {
	Hub *rooms.Hub
	// Journal is the hub's store.
	Journal rooms.Journal
	// Log hears of faults. Nil discards them.
	Log *slog.Logger
}

// Party runs the tournaments of one hub. It is safe for concurrent use.
type Party struct {
	hub     *rooms.Hub
	changed chan struct{}
	ranking atomic.Pointer[ranking]
}

// Open resumes the tournaments in a journal. Close the party before its hub.
func Open(_ context.Context, config Config) (*Party, error) {
	return &Party{hub: config.Hub, changed: make(chan struct{}, 1)}, nil
}

// Close stops the countdowns, and waits for work under way.
func (p *Party) Close() {}

// Changed yields after any change to a tournament. It is for one receiver.
func (p *Party) Changed() <-chan struct{} { return p.changed }

// Create opens a tournament for entries.
func (p *Party) Create(_ context.Context, plan Plan) (id string, err error) {
	if _, err := plan.resolve(p.hub.Games()); err != nil {
		return "", err
	}
	return "", rules.Refuse("unavailable")
}

// Enter adds a guest, also late, or brings back one who withdrew.
func (p *Party) Enter(_ context.Context, id, guest string) error { return unknown() }

// Withdraw takes a guest out of the rounds to come.
func (p *Party) Withdraw(_ context.Context, id, guest string) error { return unknown() }

// Start pairs the first round.
func (p *Party) Start(_ context.Context, id string) error { return unknown() }

// Ready answers the call to a guest's table. If the opponent is ready too, the room is open when it returns.
func (p *Party) Ready(_ context.Context, id, guest string) error { return unknown() }

// Correct gives a table to the winner's seat, or makes it a draw with [rules.Nobody].
func (p *Party) Correct(_ context.Context, id string, table int, winner rules.Seat) error {
	return unknown()
}

// Cancel ends a tournament without a podium.
func (p *Party) Cancel(_ context.Context, id string) error { return unknown() }

// Reset forgets what [rooms.Hub.Erase] has removed. Call it straight afterwards.
func (p *Party) Reset(_ context.Context) error { return nil }

// List returns every tournament, newest first.
func (p *Party) List() []Summary { return nil }

// View returns a tournament as it is now.
func (p *Party) View(_ context.Context, id string) (View, error) { return View{}, unknown() }

// Call returns the most pressing thing that a tournament which is not over asks of a guest.
func (p *Party) Call(_ context.Context, guest string) Call { return Call{Seat: rules.Spectator} }

func unknown() error { return rules.Refuse("no-tournament") }

func (p *Party) names(ctx context.Context) func(id string) Player {
	return func(id string) Player {
		guest, _ := p.hub.Guest(ctx, id)
		return Player{ID: id, Name: guest.Name}
	}
}
