//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// comparePerft times both move generators from the start. Each counts its last ply without playing
// it. The peer is warmed up first, while Parlour is charged even for starting.
func (c contest) comparePerft(p *peer, parlour string) error {
	if _, err := p.ask(question{Depth: c.peerDepth - 1}); err != nil {
		return err
	}
	theirs, err := p.ask(question{Depth: c.peerDepth})
	if err != nil {
		return err
	}
	want, _, err := perft(parlour, c.variant, c.peerDepth)
	if err != nil {
		return err
	}
	if theirs.Nodes != want {
		return fmt.Errorf("perft %d is %d for the peer and %d for Parlour", c.peerDepth, theirs.Nodes, want)
	}
	nodes, cpu, err := perft(parlour, c.variant, c.ownDepth)
	if err != nil {
		return err
	}
	ownRate, peerRate := float64(nodes)/cpu.Seconds(), float64(theirs.Nodes)/theirs.CPU.Seconds()
	fmt.Printf("  perft: %.1f million nodes a CPU second against %.2f million, %.0f times\n", ownRate/1e6, peerRate/1e6, ownRate/peerRate)
	if ownRate < targetSpeedUp*peerRate {
		return fmt.Errorf("perft is less than %d times as fast", targetSpeedUp)
	}
	return nil
}

func perft(parlour, variant string, depth int) (nodes uint64, cpu time.Duration, err error) {
	process := exec.Command(parlour, "perft", strconv.Itoa(depth), "--variant", variant)
	output, err := process.Output()
	if err != nil {
		return 0, 0, fmt.Errorf("running %s: %w", process, err)
	}
	nodes, err = strconv.ParseUint(strings.TrimSpace(string(output)), 10, 64)
	return nodes, process.ProcessState.UserTime() + process.ProcessState.SystemTime(), err
}
