package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	module = "github.com/parlour/parlour"

	parlourName = "Parlour"
	releaseName = "release"
	floorName   = "floor"
)

// kind says which experiments a candidate takes part in.
type kind int

const (
	// own is Parlour.
	own kind = iota
	// floor relays any game, and knows none.
	floor
	// peer is another framework, which knows only tic-tac-toe.
	peer
)

// candidate is a server to measure. To add one, say how to launch it and how to speak to it.
type candidate struct {
	name     string
	kind     kind
	protocol protocol
	launch   func(ctx context.Context, dataFolder string) (*service, error)
	// launchNode starts a node of a cluster, and is nil for a candidate that has none.
	launchNode func(ctx context.Context, dataFolder, natsURL string) (*service, error)
}

// protocol opens a room on a running candidate.
type protocol func(ctx context.Context, s *service, game *script) (room, error)

// room is a room in one candidate's terms.
type room interface {
	// enter connects player 0 or 1, or a spectator, and returns once the server has let them in.
	// Only Parlour has more than one format.
	enter(ctx context.Context, who int, f format) (*client, error)
}

// auditor is a room that keeps its matches.
type auditor interface {
	// audit checks that the matches which these steps finished are on record.
	audit(ctx context.Context, played []step) error
}

func prepareCandidates(ctx context.Context, o options, dir string, progress io.Writer) ([]candidate, error) {
	candidates := []candidate{floorCandidate()}
	if o.peers {
		peers, err := installPeers(ctx, dir, progress)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, peers...)
	}
	if o.release != "" {
		release := builtParlour(o.release)
		release.name = releaseName
		candidates = append(candidates, release)
	}
	switch {
	case o.profile != "":
		return append(candidates, embeddedParlour(o.profile)), os.MkdirAll(o.profile, 0o750)
	case o.parlour != "":
		return append(candidates, builtParlour(o.parlour)), nil
	}
	fmt.Fprintln(progress, "building Parlour")
	program := filepath.Join(dir, "parlour")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", program, module+"/server/cmd/parlour").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building Parlour: %w\n%s", err, output)
	}
	return append(candidates, builtParlour(program)), nil
}
