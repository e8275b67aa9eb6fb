package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlour/parlour/rooms"
)

// defaultHostKey returns the key in the data folder, and first makes one if there is none. The
// nodes of a cluster all take the first one's.
func (c serveCommand) defaultHostKey(ctx context.Context, dir string, journal rooms.Journal) (key string, err error) {
	path := filepath.Join(dir, "host-key")
	text, err := os.ReadFile(path)
	stored := strings.TrimSpace(string(text))
	if key = stored; errors.Is(err, fs.ErrNotExist) || err == nil && key == "" {
		key, err = rand.Text(), os.MkdirAll(dir, 0o700)
	}
	if err == nil && c.NATS != "" {
		key, err = agreeOnHostKey(ctx, journal, key)
	}
	if err == nil && key != stored {
		err = os.WriteFile(path, []byte(key+"\n"), 0o600)
	}
	if err != nil {
		return "", fmt.Errorf("the host key: %w", err)
	}
	return key, nil
}

func agreeOnHostKey(ctx context.Context, journal rooms.Journal, proposed string) (string, error) {
	const name = "_hostkey"
	_, err := journal.Append(ctx, name, 0, []byte(proposed), nil)
	if !errors.Is(err, rooms.ErrConflict) {
		return proposed, err
	}
	records, err := journal.Read(ctx, name, 0)
	if err != nil || len(records) == 0 { // it may have been erased just now
		return proposed, err
	}
	return string(records[0].Data), nil
}
