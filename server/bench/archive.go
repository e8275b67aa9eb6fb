package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const storedMatches = 100_000

// folderWith returns a data folder of the trial's own that holds finished matches. A subject that
// keeps nothing gets an empty one.
func (t *trial) folderWith(ctx context.Context, matches int) (string, error) {
	dir, err := t.folder()
	if err != nil || matches == 0 || t.subject.kind != own {
		return dir, err
	}
	archive := filepath.Join(t.dir, fmt.Sprint("archive-", matches))
	if _, err := os.Stat(archive); err != nil {
		fmt.Fprintf(t.progress, "storing %d matches\n", matches)
		if err := t.fill(ctx, archive, matches); err != nil {
			return "", errors.Join(err, os.RemoveAll(archive))
		}
	}
	if err := os.CopyFS(dir, os.DirFS(archive)); err != nil {
		return "", err
	}
	return dir, syncFiles(dir)
}

// fill plays each match in a room of its own, between two new guests.
func (l *lab) fill(ctx context.Context, dir string, matches int) error {
	scripts, err := l.scripts(ctx, oneMatch)
	if err != nil {
		return err
	}
	hub, store, closeHub, err := openHub(ctx, dir)
	if err != nil {
		return err
	}
	const atOnce = 1000 // so that many writes share a commit
	err = each(ctx, matches, atOnce, func(ctx context.Context, i int) error {
		return rehearse(ctx, hub, scripts[i%len(scripts)], nil)
	})
	if err != nil {
		return errors.Join(err, closeHub())
	}
	results, err := store.Results(ctx)
	if err == nil && len(results) != matches {
		err = fmt.Errorf("%d of %d matches were stored", len(results), matches)
	}
	return errors.Join(err, closeHub())
}

// syncFiles keeps the writing of a copy out of the server's first commit.
func syncFiles(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		file, err := os.Open(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}
