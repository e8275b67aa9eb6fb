//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// peer is a Node process that speaks as serve.js describes.
type peer struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  *json.Decoder
}

type question struct {
	Depth int      `json:"depth,omitempty"`
	FEN   string   `json:"fen,omitempty"`
	Seen  []string `json:"seen,omitempty"`
}

type answer struct {
	Nodes uint64
	Move  peerMove
	CPU   time.Duration
}

type peerMove struct {
	From, To json.Number
	Taken    []json.Number
}

func startPeer(script, strength string) (*peer, error) {
	// Node's background threads would add to the CPU time that the peer is charged.
	process := exec.Command("node", "--single-threaded", script, strength)
	process.Stderr = os.Stderr
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &peer{process, input, json.NewDecoder(output)}, process.Start()
}

func (p *peer) ask(q question) (a answer, err error) {
	if err = json.NewEncoder(p.input).Encode(q); err == nil {
		err = p.output.Decode(&a)
	}
	if err != nil {
		return a, fmt.Errorf("no answer from Node (has npm ci been run?): %w", err)
	}
	return a, nil
}

func (p *peer) stop() {
	p.input.Close()
	_ = p.process.Wait() // a peer that died has already failed to answer
}
