package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// trialLimit bounds one run of one experiment on one candidate.
const trialLimit = 10 * time.Minute

// experiment is one load, and the figures that it yields.
type experiment struct {
	name string
	// against says who takes part: this kind of candidate, and the kinds before it.
	against kind
	// needsQuizzes leaves out --release, since the first release has none.
	needsQuizzes bool
	rows         []row
	// measure returns a figure for each row.
	measure func(context.Context, *trial) ([]float64, error)
}

func experiments() []experiment {
	return slices.Concat(loadExperiments(), movesExperiments(), spectatorExperiments(), idleExperiments(),
		latencyExperiments(), startExperiments(), growthExperiments(), quizExperiments(), scriptSizeExperiments())
}

func experimentNames() (names []string) {
	for _, e := range experiments() {
		names = append(names, e.name)
	}
	return names
}

func (e experiment) takes(s candidate) bool {
	return s.kind <= e.against && (s.name != releaseName || !e.needsQuizzes)
}

func choose(only string) (chosen []experiment, err error) {
	if only == "" {
		return experiments(), nil
	}
	for name := range strings.SplitSeq(only, ",") {
		named := slices.DeleteFunc(experiments(), func(e experiment) bool { return !strings.HasPrefix(e.name+"/", name+"/") })
		if len(named) == 0 {
			return nil, fmt.Errorf("--only knows no %q; there are %s", name, strings.Join(experimentNames(), ", "))
		}
		chosen = append(chosen, named...)
	}
	return chosen, nil
}

// runner is what all experiments share.
type runner struct {
	dir        string
	scale      float64
	runs       int
	candidates []candidate
	progress   io.Writer

	plans map[plan][]*script
}

// scaled shrinks a count by --scale.
func (rn *runner) scaled(count int) int { return int(math.Ceil(float64(count) * rn.scale)) }

// runExperiment lets the candidates take turns within each run, so that they meet the same noise. A
// candidate that fails has no figures, and the others go on.
func (rn *runner) runExperiment(ctx context.Context, e experiment) (r result, failures error) {
	r = result{e, map[string][][]float64{}}
	for run := range rn.runs {
		record := func(s candidate, turns turns) {
			if failedBefore := len(r.runs[s.name]) < run; failedBefore || !e.takes(s) || ctx.Err() != nil {
				return
			}
			figures, err := rn.try(ctx, e, s, turns)
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s, %s: %w", e.name, s.name, err))
				delete(r.runs, s.name)
				return
			}
			fmt.Fprintf(rn.progress, "%s, run %d, %s: %s\n", e.name, run+1, s.name, e.describe(figures))
			r.runs[s.name] = append(r.runs[s.name], figures)
		}
		var builds []candidate
		for _, s := range rn.candidates {
			if s.kind == own {
				builds = append(builds, s)
			} else {
				record(s, nil)
			}
		}
		if run%2 == 1 {
			slices.Reverse(builds)
		}
		alternate(builds, record)
	}
	return r, failures
}

// trial is one run of one experiment on one candidate. Whatever it starts ends with it.
type trial struct {
	*runner
	candidate  candidate
	experiment string
	cleanups   []func()
	// turns is shared with another build's trial, or is nil.
	turns turns
}

func (rn *runner) try(ctx context.Context, e experiment, s candidate, turns turns) ([]float64, error) {
	ctx, cancel := context.WithTimeout(ctx, trialLimit)
	t := &trial{runner: rn, candidate: s, experiment: e.name, turns: turns}
	defer t.cleanUp()
	defer cancel()
	return e.measure(ctx, t)
}

func (t *trial) cleanUp() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	t.cleanups = nil
}

// folder returns an empty data folder.
func (t *trial) folder() (string, error) {
	dir, err := os.MkdirTemp(t.dir, "data-")
	if err == nil {
		t.cleanups = append(t.cleanups, func() { _ = os.RemoveAll(dir) }) // the runner's folder is removed at the end anyway
	}
	return dir, err
}

// start runs the candidate on an empty data folder.
func (t *trial) start(ctx context.Context) (*service, error) {
	dir, err := t.folder()
	if err != nil {
		return nil, err
	}
	return t.startOn(ctx, dir)
}

func (t *trial) startOn(ctx context.Context, dir string) (*service, error) {
	s, err := t.candidate.launch(ctx, dir)
	if err != nil {
		return nil, err
	}
	return t.adopt(s), nil
}

// adopt makes a service that has been launched this trial's.
func (t *trial) adopt(s *service) *service {
	s.protocol, s.label = t.candidate.protocol, strings.ReplaceAll(t.experiment, "/", "-")
	t.cleanups = append(t.cleanups, s.stop)
	return s
}

// each calls do for 0 to n-1, with at most atOnce calls under way, until one fails.
func each(ctx context.Context, n, atOnce int, do func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return do(running, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
