package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/parlour/parlour/rooms/jetstream"
	"github.com/parlour/parlour/rooms/sqlite"
)

type migrateCommand struct {
	dataFolder
	natsCluster
}

func (migrateCommand) Help() string {
	return `Stop the server first. The cluster must never have been served, and the data folder keeps all
that it has. If the copy is interrupted, run the command again.

Examples:

	parlour migrate --nats nats://nats-1:4222,nats://nats-2:4222,nats://nats-3:4222
	parlour migrate --nats nats://127.0.0.1:4222 --data ./evening`
}

func (c migrateCommand) Run(ctx context.Context, std streams) (err error) {
	if c.NATS == "" {
		return usageError{errors.New("name the cluster to copy into with --nats")}
	}
	dir, err := c.path()
	if err != nil {
		return err
	}
	// Open would make an empty database in a misspelt folder, and the copy would seem to succeed.
	if _, err := os.Stat(filepath.Join(dir, "parlour.db")); err != nil {
		return fmt.Errorf("there is no database to copy: %w", err)
	}
	source, err := sqlite.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	counts, err := jetstream.Import(ctx, c.natsConfig(slog.New(slog.NewTextHandler(std.err, nil))), source)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(std.out, `Copied and verified:
  journals       %d
  entries        %d
  listings       %d
  results        %d
  deleted codes  %d
  guests         %d
  lines of chat  %d
`, counts.Journals, counts.Entries, counts.Listings, counts.Results, counts.DeletedCodes, counts.Guests, counts.ChatLines)
	return err
}
