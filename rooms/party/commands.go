package party

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// Create opens a tournament for entries.
func (p *Party) Create(ctx context.Context, plan Plan) (id string, err error) {
	err = rooms.Contain(func() (err error) {
		plan, err = plan.resolve(p.hub.Games())
		return err
	})
	if err != nil {
		return "", err
	}
	err = p.do(ctx, func() error {
		id = strconv.Itoa(len(p.tournaments) + 1)
		return p.commit(id, entry{Kind: created, Plan: &plan, Revision: latestRevision})
	})
	if err != nil {
		return "", err
	}
	return id, nil
}

// Enter adds a guest, also late, or brings back one who withdrew. Like every command but Create,
// it has no second effect when it is repeated.
func (p *Party) Enter(ctx context.Context, id, guest string) error {
	if _, err := p.hub.Guest(ctx, guest); errors.Is(err, rooms.ErrNotFound) {
		return rules.Refuse("unknown-guest")
	} else if err != nil {
		return fmt.Errorf("looking up a player: %w", err)
	}
	return p.changeOpen(ctx, id, func(t *tournament) error {
		defer t.attend(guest)
		if player := t.indexOf(guest); player == nobody {
			if err := t.admit(); err != nil {
				return err
			}
		} else if !t.withdrawn(player) {
			return nil
		}
		return p.commit(id, entry{Kind: entered, Guest: guest})
	})
}

// Withdraw takes a guest out of the rounds to come. They forfeit a table that is being called, but
// a match that has begun is played out.
func (p *Party) Withdraw(ctx context.Context, id, guest string) error {
	return p.changeOpen(ctx, id, func(t *tournament) error {
		if player := t.indexOf(guest); player == nobody || t.withdrawn(player) && !t.entrants[player].absent {
			return nil
		}
		return p.commit(id, entry{Kind: withdrew, Guest: guest})
	})
}

// Start seeds the players, by their points on the leaderboard and then in the order of entry, and
// pairs the first round.
func (p *Party) Start(ctx context.Context, id string) error {
	board, err := p.rankings.top(ctx, p.hub, latestEvening, math.MaxInt)
	if err != nil {
		return err
	}
	earned := map[string]float64{}
	for _, leader := range board.Overall {
		earned[leader.Player.ID] = leader.Points
	}
	return p.changeOpen(ctx, id, func(t *tournament) error {
		if t.phase == Running {
			return nil
		}
		if len(t.entrants) < 2 {
			return rules.Refuse("tournament-few")
		}
		var seeds []string
		for _, e := range t.entrants {
			seeds = append(seeds, e.guest)
		}
		slices.SortStableFunc(seeds, func(a, b string) int { return cmp.Compare(earned[b], earned[a]) })
		return p.commit(id, entry{Kind: started, Seeds: seeds})
	})
}

// Ready answers the call to a guest's table. If the opponent is ready too, the room is open when it returns.
// An arena has no call, and takes it as [Party.Attend].
func (p *Party) Ready(ctx context.Context, id, guest string) error {
	return p.changeOpen(ctx, id, func(t *tournament) error {
		player := t.indexOf(guest)
		if t.attend(guest); t.isArena() && player != nobody {
			return nil
		}
		for _, table := range t.tablesOf(player, len(t.rounds)-1) {
			switch {
			case table.result != nil:
			case table.ready[slices.Index(table.seats[:], player)]:
				return nil
			default:
				return p.commit(id, entry{Kind: readied, Table: table.number, Guest: guest})
			}
		}
		return rules.Refuse("tournament-not-called")
	})
}

// Cancel ends a tournament without a podium. Matches that have begun are played out.
func (p *Party) Cancel(ctx context.Context, id string) error {
	return p.change(ctx, id, func(t *tournament) error {
		switch t.phase {
		case Cancelled:
			return nil
		case Finished:
			return rules.Refuse("tournament-over")
		default:
			return p.commit(id, entry{Kind: cancelled})
		}
	})
}

func (p *Party) changeOpen(ctx context.Context, id string, command func(*tournament) error) error {
	return p.change(ctx, id, func(t *tournament) error {
		if t.over() {
			return rules.Refuse("tournament-over")
		}
		return command(t)
	})
}

func (p *Party) change(ctx context.Context, id string, command func(*tournament) error) error {
	return p.do(ctx, func() error {
		t, err := find(p.tournaments, id)
		if err != nil {
			return err
		}
		return command(t)
	})
}

// do runs a command against tournaments that are up to date, and then whatever it made due.
func (p *Party) do(ctx context.Context, command func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.wake.Raise()
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := p.hub.Ready(); errors.Is(err, rooms.ErrNoQuorum) {
		return err
	}
	if err := p.catchUp(); err != nil {
		return err
	}
	// A fault in advancing is not the command's: the next step meets it again, and logs it.
	_ = p.update(p.advance)
	if err := p.update(command); err != nil {
		return err
	}
	_ = p.update(p.advance)
	return nil
}
