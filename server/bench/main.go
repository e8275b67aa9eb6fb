// Bench measures Parlour beside a bare WebSocket relay and, where there is Node, Colyseus and
// boardgame.io. It prints the figures against their targets, and exits with 1 if one is missed.
// The method is in docs/performance.md.
//
//	go run ./server/bench
//	go run ./server/bench --only moves/json,idle --peers=false --runs 1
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
