//go:build unix

// Draughts compares the hard bot and the move generator with npm's rapid-draughts and jocly, and
// exits with 1 if it misses a target. It needs Node, and is run from the root of the repository:
//
//	npm ci --ignore-scripts --prefix server/bench/draughts
//	go build ./server/cmd/parlour
//	go run ./server/bench/draughts
//
// Method. rapid-draughts plays English draughts at depth 6, and jocly International at level Medium. The run
// fails if hard scores under 80%, uses more CPU than the peer, or perft is under 25 times as fast.
//
//   - Each opening is four seeded random plies, played with both colours. The games still vary, since hard
//     stops at a deadline and jocly is random and searches in slices of 100 ms.
//   - hard's deadline is 95% of the peer's mean CPU time so far. It runs by the wall clock, so on a busy
//     machine hard has less.
//   - Parlour's rules referee. rapid-draughts cuts a king's circular capture short, and jocly lets a king cross
//     pieces it has taken. The peer does not forfeit: it gets the legal capture most like its own, and the
//     program prints it.
//   - Every perft counts its last ply without playing it. The peers go to depths 8 and 7, where the counts must
//     agree with Parlour's, and Parlour is timed at 11 and 10.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

const (
	targetScore   = 0.8
	targetSpeedUp = 25
)

// contest is the comparison with one peer.
type contest struct {
	peer, variant string
	// strength is the peer's depth or level.
	strength string
	games    int
	// The perfts are of different depths, so that each runs for long enough to be timed.
	peerDepth, ownDepth int
}

func main() {
	english := contest{peer: "rapid-draughts", variant: "english", peerDepth: 8, ownDepth: 11}
	international := contest{peer: "jocly", variant: "international", peerDepth: 7, ownDepth: 10}
	flag.StringVar(&english.strength, "depth", "6", "how deep rapid-draughts searches")
	flag.StringVar(&international.strength, "level", "Medium", "jocly's level")
	flag.IntVar(&english.games, "english", 100, "games against rapid-draughts")
	flag.IntVar(&international.games, "international", 20, "games against jocly")
	scripts := flag.String("scripts", "server/bench/draughts", "the folder with the peers' scripts and node_modules")
	parlour := flag.String("parlour", "./parlour", "the program whose perft is timed")
	seed := flag.Uint64("seed", 1, "the seed of the openings")
	flag.Parse()

	var failures error
	for _, c := range []contest{english, international} {
		if err := c.run(*scripts, *parlour, *seed); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", c.peer, err))
		}
	}
	if failures != nil {
		fmt.Fprintln(os.Stderr, failures)
		os.Exit(1)
	}
}

func (c contest) run(scripts, parlour string, seed uint64) error {
	if c.games < 2 || c.games%2 != 0 {
		return fmt.Errorf("each opening is played with both colours, so %d games will not do", c.games)
	}
	p, err := startPeer(filepath.Join(scripts, c.peer+".js"), c.strength)
	if err != nil {
		return err
	}
	defer p.stop()
	fmt.Printf("%s (%s), %s draughts\n", c.peer, c.strength, c.variant)
	return errors.Join(c.comparePerft(p, parlour), c.playGames(p, seed))
}
