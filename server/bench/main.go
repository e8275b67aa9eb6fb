// Bench measures Parlour beside a bare WebSocket relay and, where there is Node, Colyseus and
// boardgame.io. It prints the figures against their targets, and exits with 1 if one is missed.
// The method is in docs/performance.md.
//
//	go run ./server/bench
//	go run ./server/bench --only moves/json,idle --peers=false --runs 1
//
// The servers:
//
//   - Parlour runs with --no-rate-limits. It checks a move, puts it on disk, acknowledges it, and sends each
//     client its view.
//   - The floor forwards the bytes to the others in the room, and answers the sender. It is gorilla/websocket
//     with a 512-byte read buffer, pooled write buffers and one goroutine for a connection.
//   - Colyseus checks a move, acknowledges it, and sends the state's patch at once instead of on the 50 ms
//     tick, which still runs.
//   - boardgame.io checks it, keeps it in memory, and sends the state. Both peers play only tic-tac-toe, and
//     are pinned in ./peers.
//
// Every run starts a new process, and the servers take turns within a run. A refusal, a closed socket or 30 s
// of silence fails an experiment for that server. Matches come in 20 variations. Patches are private, so an
// HTML client checks only that one came. With --profile, Parlour runs inside this program, and the figures
// include the profiler. Under --scale, fewer rooms share a commit, so a move costs more.
//
// The experiments, beyond what docs/performance.md says:
//
//   - moves: at least 100 moves a room of tic-tac-toe after 30 to warm up, or 50 of Battleship or draughts.
//   - moves/cluster: tic-tac-toe in JSON on three nodes and three NATS servers, with the opponents on different
//     nodes. NATS runs server/packaging/nats/nats.conf, all on one disk. The floor is still one process.
//   - spectators: a move waits until all have the one before.
//   - quiz: 2,000 players for 3 rounds, and 200 for 20. All guess at once, 8 times a round at Mastermind or 20
//     at Battleship, and the leader then ends the round. A reveal is timed from the leader's command until all
//     have it. The results must count every guess.
//   - idle: CPU is taken over the last 15 s, in which Parlour pings each connection once. A move in every room
//     then shows them alive.
//   - latency: the target allows the 99th percentile of an fsync, timed on 4 KiB overwrites at the same rate on
//     the same disk.
//   - start: wall time to an accepted connection, on a new data folder and on one with 100,000 matches, each
//     with its own room and guests. The files are in the page cache, and as a clean stop left them.
//   - script: the gzipped modules of the heaviest page as served, among each entry script and each game's form,
//     room, replay and quiz.
//   - growth/rooms: a move with 400 and 4,000 open rooms. The same 200 play, since more would share each commit
//     and hide any growth.
//   - growth/lobby: at the same sizes, the arrival of each of 200 readers, and each update that one receives
//     while a room opens every 300 ms for 15 s, less the CPU of 15 s of quiet.
//   - growth/spectators, growth/stored and growth/length: 500 and 5,000 spectators; 10,000 and 100,000 stored
//     matches; moves 11 to 30, and 191 to 210, of tic-tac-toe on 15 × 15.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

// options are the command line.
type options struct {
	only                      string
	runs                      int
	scale                     float64
	peers                     bool
	parlour, release, profile string
}

var errMissed = errors.New("a target was missed")

func main() {
	serveIfChild()
	var o options
	flag.StringVar(&o.only, "only", "", "run only these, with commas between: a `name`, or its part before a slash, of\n"+
		strings.Join(experimentNames(), "\n"))
	flag.IntVar(&o.runs, "runs", 3, "the runs of which each figure is the median")
	flag.Float64Var(&o.scale, "scale", 1, "shrinks the numbers of rooms, connections and matches, for a quick run")
	flag.BoolVar(&o.peers, "peers", true, "also measure Colyseus and boardgame.io, if there is Node")
	flag.StringVar(&o.parlour, "parlour", "", "measure this `program` instead of building one; stored matches are in this checkout's format")
	flag.StringVar(&o.release, "release", "", "also measure this `program`, a build of an earlier Parlour")
	flag.StringVar(&o.profile, "profile", "", "write profiles of what is measured in Parlour into this `folder`")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out, progress io.Writer) (err error) {
	if o.runs < 1 || o.runs > 100 || !(o.scale > 0 && o.scale <= 1) {
		return errors.New("--runs must be from 1 to 100, and --scale above 0 and at most 1")
	}
	chosen, err := choose(o.only)
	if err != nil {
		return err
	}
	if _, err := cpuOf(os.Getpid()); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "parlour-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	l := &runner{dir: dir, scale: o.scale, runs: o.runs, progress: progress}
	o.peers = o.peers && slices.ContainsFunc(chosen, func(e experiment) bool { return e.against == peer })
	if l.candidates, err = prepareCandidates(ctx, o, dir, progress); err != nil {
		return err
	}

	var results []result
	for _, e := range chosen {
		r, failures := l.runExperiment(ctx, e)
		results, err = append(results, r), errors.Join(err, failures)
	}
	if met := l.report(out, results); !met {
		err = errors.Join(err, errMissed)
	}
	return errors.Join(err, ctx.Err())
}
