package main

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/evaluate"
	"github.com/parlour/parlour/rules/draughts/internal/search"
	"github.com/parlour/parlour/rules/draughts/internal/tablebase"
)

const (
	// pointsPerOdds is the lead at which a side expects e times the other's share of the points.
	pointsPerOdds = 60
	// A position's share is a mean of what the search expected at each later ply, and of the result.
	// Each ply counts for decay times the one before. The result alone would need far more games.
	decay = 0.88
	// One move in strayOneIn is random, so that the games also meet what a search has to refute.
	strayOneIn = 25
	// A game is cut short at a lead of hopeless, or once kings alone have moved for idlePlies.
	hopeless, idlePlies = 700, 16
)

func share(lead float64) float64 { return 1 / (1 + math.Exp(-lead/pointsPerOdds)) }

// playRound gives the same samples for a seed, however many processors play.
func (t training) playRound(patterns *evaluate.Patterns, seed uint64) []sample {
	games, workers := make([][]sample, t.games), runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(games); i += workers {
				games[i] = samplesOf(t.variant, t.play(patterns, rand.New(rand.NewPCG(seed, uint64(i)))))
			}
		})
	}
	group.Wait()
	return slices.Concat(games...)
}

// ply is a position of a game, with White's share as the search saw it.
type ply struct {
	sample
	// strayed says that the move from here was random, so what followed tells nothing about it.
	strayed bool
}

func (t training) play(patterns *evaluate.Patterns, rng *rand.Rand) (plies []ply) {
	v := t.variant
	game := search.Game{
		Variant: v, Position: randomOpening(v, rng), Score: patterns.Score, Endings: tablebase.Stored(v),
		Count:  func(search.Counts, engine.Position, engine.Move) (search.Counts, bool) { return search.Counts{}, false },
		Leeway: func(search.Counts) int { return math.MaxInt },
	}
	for len(game.Seen) < idlePlies {
		p := game.Position
		moves := v.AppendMoves(nil, p)
		if len(moves) == 0 {
			break
		}
		move := moves[0]
		if len(moves) > 1 || moves[0].Victims == 0 {
			best := search.Result{Move: move}
			for result := range search.Deepen(context.Background(), game, search.Limits{Depth: search.MaxDepth, Work: 3 * t.work}) {
				if best = result; result.Work > t.work {
					break
				}
			}
			lead := best.Score * (1 - 2*int(p.Turn))
			strayed := rng.IntN(strayOneIn) == 0
			plies = append(plies, ply{sample{p, float32(share(float64(lead)))}, strayed})
			if max(lead, -lead) > hopeless || (p.White|p.Black).Len() <= tablebase.MostPieces {
				break
			}
			if move = best.Move; strayed {
				move = moves[rng.IntN(len(moves))]
			}
		}
		if game.Seen = append(game.Seen, p); move.Victims != 0 || !p.Kings.Has(move.From) {
			game.Seen = nil
		}
		game.Position = p.Play(move)
	}
	return plies
}

// randomOpening goes a few random plies beyond an opening that is not held out.
func randomOpening(v *engine.Variant, rng *rand.Rand) engine.Position {
	after := func(p engine.Position, plies int) engine.Position {
		for range plies {
			if moves := v.AppendMoves(nil, p); len(moves) > 0 {
				p = p.Play(moves[rng.IntN(len(moves))])
			}
		}
		return p
	}
	for {
		if opening := after(v.Start(), openingPlies); !isHeldOut(v, opening) {
			return after(opening, rng.IntN(4))
		}
	}
}

func samplesOf(v *engine.Variant, plies []ply) (samples []sample) {
	var later float32
	for i, ply := range slices.Backward(plies) {
		if ply.strayed || i == len(plies)-1 {
			later = ply.Share
		}
		later = decay*later + (1-decay)*ply.Share
		waiting := ply.Position
		waiting.Turn = waiting.Turn.Other()
		if !v.CanCapture(ply.Position) && !v.CanCapture(waiting) {
			samples = append(samples, sample{ply.Position, later})
		}
	}
	return samples
}
