//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/server/internal/duel"
)

const (
	// openingPlies are played at random.
	openingPlies = 4
	// warmUps are searches from the start, so that the peer's code is compiled before it is timed.
	warmUps = 10
)

// meter adds up the CPU time of one side's moves, over all games.
type meter struct {
	cpu   time.Duration
	moves int
}

func (m *meter) add(cpu time.Duration) { m.cpu, m.moves = m.cpu+cpu, m.moves+1 }
func (m *meter) mean() time.Duration   { return m.cpu / time.Duration(max(m.moves, 1)) }

func (c contest) playGames(p *peer, seed uint64) error {
	draughts, err := catalog.Games().Find("draughts")
	if err != nil {
		return err
	}
	start, _, err := draughts.Start(rules.Options{"variant": c.variant})
	if err != nil {
		return err
	}
	for range warmUps {
		if _, err := p.ask(question{FEN: viewOf(start).FEN}); err != nil {
			return err
		}
	}
	positions, err := openings(start, c.games/2, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return err
	}
	// The peer moves first in the first game, which gives its time a measure.
	theirs := &peerPlayer{peer: p}
	own := &hurriedPlayer{rival: &theirs.meter}
	config := duel.Config{Game: draughts, Games: c.games, MoveTime: time.Minute, Seed: seed}
	config.Contestants = [2]duel.Contestant{func() (duel.Player, error) { return theirs, nil }, own.join}
	for _, fen := range positions {
		config.Openings = append(config.Openings, rules.Options{"variant": c.variant, "fen": fen})
	}
	var peerScore duel.Score
	for result, err := range duel.Play(context.Background(), config) {
		if err := errors.Join(err, result.Forfeit); err != nil {
			return err
		}
		peerScore.Add(result)
	}

	score := duel.Score{Wins: peerScore.Losses, Draws: peerScore.Draws, Losses: peerScore.Wins}
	fmt.Printf("  games: %s\n", &score)
	fmt.Printf("  CPU a move: %.1f ms against %.1f ms\n", 1000*own.mean().Seconds(), 1000*theirs.mean().Seconds())
	fmt.Printf("  the peer's moves that had to be mended: %d of %d\n", theirs.corrected, theirs.moves)
	switch share, _ := score.Share(); {
	case own.mean() > theirs.mean():
		return fmt.Errorf("hard took %v a move, more than the peer's %v", own.mean(), theirs.mean())
	case share < targetScore:
		return fmt.Errorf("hard scored less than %.0f%%", 100*targetScore)
	default:
		return nil
	}
}

// openings returns distinct positions, none with a capture pending.
func openings(start rules.Match, n int, rng *rand.Rand) (found []string, err error) {
	seen := map[string]bool{}
	for range 100 * n {
		match := start
		for range openingPlies {
			legal := viewOf(match).Legal
			if match, _, err = match.Play(mover(match), legal[rng.IntN(len(legal))]); err != nil {
				return nil, err
			}
		}
		if view := viewOf(match); !seen[view.FEN] && view.Routes == nil {
			seen[view.FEN], found = true, append(found, view.FEN)
		}
		if len(found) == n {
			return found, nil
		}
	}
	return nil, fmt.Errorf("found only %d of %d openings", len(found), n)
}

// hurriedPlayer is hard, on the peer's time. The meters keep the CPU time of both players.
type hurriedPlayer struct {
	duel.Player
	meter
	rival *meter
}

func (h *hurriedPlayer) join() (_ duel.Player, err error) {
	h.Player, err = duel.Bot(rules.Hard)()
	return h, err
}

// Move gives hard a little less than the peer's mean CPU time, and takes any overrun out of the
// next moves. The deadline is by the wall clock, so a busy machine can only take time away.
func (h *hurriedPlayer) Move(ctx context.Context, turn duel.Turn) (string, error) {
	share := h.rival.mean() * 95 / 100
	overrun := max(h.cpu-share*time.Duration(h.moves), 0)
	ctx, cancel := context.WithTimeout(ctx, max(share-overrun, share/4))
	defer cancel()
	start := duel.ProcessCPU()
	defer func() { h.add(duel.ProcessCPU() - start) }()
	return h.Player.Move(ctx, turn)
}

// peerPlayer plays every game in one process, which has been warmed up.
type peerPlayer struct {
	peer *peer
	meter
	// corrected counts the moves that the rules did not allow as they came.
	corrected int
}

func (p *peerPlayer) Move(_ context.Context, turn duel.Turn) (string, error) {
	v := readView(turn.View)
	a, err := p.peer.ask(question{FEN: v.FEN, Seen: v.Seen})
	if err != nil {
		return "", err
	}
	p.add(a.CPU)
	move, exact := v.nearest(a.Move)
	if !exact {
		p.corrected++
		fmt.Printf("  in %s, %v is played as %s\n", v.FEN, a.Move, move)
	}
	return move, nil
}

func (*peerPlayer) Leave() time.Duration { return 0 }
