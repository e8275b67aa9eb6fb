package party

import (
	"context"
	"math"
	"slices"

	"github.com/parlour/parlour/rooms/party/internal/pairing"
)

// List returns every tournament, newest first.
func (p *Party) List() []Summary {
	p.mu.Lock()
	defer p.mu.Unlock()
	list := make([]Summary, 0, len(p.tournaments))
	for _, t := range slices.Backward(p.tournaments) {
		list = append(list, t.summary())
	}
	return list
}

// View returns a tournament as it is now. A round robin can have thousands of tables: see [Party.Current].
func (p *Party) View(ctx context.Context, id string) (View, error) {
	return p.view(ctx, id, math.MaxInt)
}

// Current is [Party.View] without the rounds before the latest, so its cost does not grow with them. Of an
// arena's one round it has the open tables and the last few others.
func (p *Party) Current(ctx context.Context, id string) (View, error) { return p.view(ctx, id, 1) }

// view has up to so many of the latest rounds.
func (p *Party) view(ctx context.Context, id string, rounds int) (View, error) {
	// Names may come from the store, which is no work to hold the lock for.
	known := map[string]Player{}
	names := func(id string) Player {
		player, ok := known[id]
		if !ok {
			player = p.player(ctx, id)
			known[id] = player
		}
		return player
	}
	for _, e := range p.entrantsOf(id) {
		names(e.guest)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	t, err := find(p.tournaments, id)
	if err != nil {
		return View{}, err
	}
	return viewBuilder{t, names}.view(rounds, p.hub.House().Paused), nil
}

func (p *Party) entrantsOf(id string) []entrant {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hub.Ready() == nil {
		_ = p.catchUp() // if reading fails, what is known will do
	}
	if t, err := find(p.tournaments, id); err == nil {
		return slices.Clone(t.entrants)
	}
	return nil
}

func (p *Party) player(ctx context.Context, id string) Player {
	shown := p.hub.PlayerOf(ctx, id)
	return Player{ID: id, Name: shown.Name, Face: shown.Face, Bot: shown.Bot}
}

// digest is what views need of all the rounds so far.
type digest struct {
	standings []line
	// upcoming is the pairs of the next round that are known.
	upcoming  []pairing.Pair
	lastRound int
}

// digest is worked out once after an entry, however often the tournament is drawn.
func (t *tournament) digest() *digest {
	if t.digested == nil {
		t.digested = &digest{standings: t.standings(), lastRound: t.lastRound()}
		if t.phase == Running {
			t.digested.upcoming = t.knownPairs()
		}
	}
	return t.digested
}

func (t *tournament) summary() Summary {
	return Summary{
		ID: t.id, Plan: t.plan, Phase: t.phase, Players: t.present(),
		Round: len(t.rounds), LastRound: t.digest().lastRound, Created: t.created, Ended: t.ended,
	}
}
