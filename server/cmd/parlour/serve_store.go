package main

import (
	"context"
	"io"
	"log/slog"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/sqlite"
)

type closingStore interface {
	rooms.Store
	io.Closer
}

// openStore returns no bus unless the store is a cluster.
func (c serveCommand) openStore(ctx context.Context, dir string, log *slog.Logger) (closingStore, rooms.Bus, error) {
	if c.NATS == "" {
		store, err := sqlite.Open(ctx, dir)
		return store, nil, err
	}
	store, err := c.openCluster(ctx, log)
	if err != nil {
		return nil, nil, err
	}
	return store, store.Bus(), nil
}
