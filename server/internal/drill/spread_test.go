//go:build unix

package drill

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
)

// openGame returns a game that has no secrets, so that a spectator sees each move whole.
func openGame(i int) *rules.Game {
	name := []string{"tictactoe", "draughts"}[i%2]
	games := catalog.Games()
	return games[slices.IndexFunc(games, func(game *rules.Game) bool { return game.Name() == name })]
}

// placeOn connects a player to one node, if that is up. After a break they go to any.
func (p *player) placeOn(s site, node int) error {
	p.site = site{s[node%len(s)]}
	defer func() { p.site = s }()
	if err := p.connect(); !errors.Is(err, errAway) {
		return err
	}
	return nil
}

// spectate returns every move that a spectator is shown, until the match is over.
func (p *player) spectate() (shown []rooms.Move, err error) {
	defer p.hangUp()
	note := func(message) bool {
		if last := p.state.Last; last.Number > 0 && !slices.Contains(shown, last) {
			shown = append(shown, last)
		}
		return p.state.Outcome != nil
	}
	err = persist(func() error {
		err := p.connect()
		if err == nil && !note(p.state) {
			_, err = p.readUntil(note)
		}
		return err
	})
	return shown, err
}

// playApart plays a match with each seat on a node of its own, and a spectator on each of the others.
// Everybody must see the same moves, and only the players may end the match.
func (t *table) playApart(ctx context.Context, rng *rand.Rand, between func()) error {
	first, everybody := rng.IntN(len(t.site)), slices.Clone(t.players)
	for len(everybody) < len(t.site) {
		everybody = append(everybody, &player{site: t.site, tally: new(tally), code: t.code})
	}
	for i, p := range everybody {
		if err := p.placeOn(t.site, first+i); err != nil {
			return err
		}
	}
	spectators := everybody[len(t.players):]
	shown, failures := make([][]rooms.Move, len(spectators)), make([]error, len(spectators))
	var watching sync.WaitGroup
	for i, p := range spectators {
		watching.Go(func() { shown[i], failures[i] = p.spectate() })
	}
	if err := t.play(ctx, rng, between); err != nil {
		return err
	}
	watching.Wait()
	for i, p := range spectators {
		if failures[i] != nil {
			return fmt.Errorf("a spectator: %w", failures[i])
		}
		unplayed := func(m rooms.Move) bool { return !slices.Contains(t.moves, m) }
		if p.state.Last.Number != len(t.moves) || slices.ContainsFunc(shown[i], unplayed) {
			return fmt.Errorf("a spectator saw\n%v\nand the players\n%v", shown[i], t.moves)
		}
		if ended := p.state.Outcome.Reason; t.match.Status().Outcome == nil && ended != "resigned" {
			return fmt.Errorf("the match was ended with %q", ended)
		}
	}
	return nil
}

// startLoadApart is startLoad with playApart, and at a pace that leaves the machine to the servers.
func startLoadApart(t *testing.T, s site, tables int) *load {
	ctx, stop := context.WithCancel(t.Context())
	l := &load{t: t, stop: stop}
	t.Cleanup(l.playing.Wait)
	for i := range tables {
		l.playing.Go(func() {
			pace := time.Tick(40 * time.Millisecond)
			for rng := random(i + 1); ctx.Err() == nil; {
				table, err := openTable(s, &l.tally, openGame(i), "")
				if err == nil {
					err = table.playApart(ctx, rng, func() { <-pace })
				}
				if err != nil {
					t.Errorf("-seed %d, table %d: %v", *seed, i, err)
					return
				}
				l.mu.Lock()
				l.finished = append(l.finished, table)
				l.mu.Unlock()
			}
		})
	}
	return l
}
