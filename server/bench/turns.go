package main

import (
	"context"
	"sync"
	"time"
)

// bursts is how many turns each of two builds gets in one measured load.
const bursts = 10

// turns lets one trial at a time load the machine, in the order in which they asked. Two builds that
// take short turns meet the same noise, which one after the other they do not.
type turns chan struct{}

func (t turns) take()    { t <- struct{}{} }
func (t turns) release() { <-t }

// alternate runs a trial for each build, the first first. Only the one whose turn it is runs.
func alternate(builds []candidate, try func(candidate, turns)) {
	if len(builds) == 1 {
		try(builds[0], nil)
		return
	}
	shared := make(turns, 1)
	var trials sync.WaitGroup
	for _, build := range builds {
		shared.take()
		trials.Go(func() {
			defer shared.release()
			try(build, shared)
		})
	}
	trials.Wait()
}

// giveWay lets the other build, if there is one, have a turn.
func (t *trial) giveWay() {
	if t.turns != nil {
		t.turns.release()
		t.turns.take()
	}
}

// playToTheEnd returns the moves that the rooms had left, and the server's CPU time for all of them.
func (t *trial) playToTheEnd(ctx context.Context, s *service, groups []*roomClients) (moves int, cpu time.Duration, err error) {
	parts := 1
	if t.turns != nil {
		parts = bursts
	}
	t.giveWay() // so that the other has warmed up too
	defer t.giveWay()
	cpu, err = s.cpuDuring(func() error {
		for part := 1; part <= parts; part++ {
			played, err := playAll(ctx, groups, func(s *script) int { return s.warmUp + (len(s.steps)-s.warmUp)*part/parts })
			if moves += played; err != nil || part == parts {
				return err
			}
			t.giveWay()
		}
		return nil
	})
	return moves, cpu, err
}
