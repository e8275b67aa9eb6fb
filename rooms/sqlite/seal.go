package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	sqlite3 "modernc.org/sqlite/lib"
)

// Checking every page would make a start as slow as the file is long. So a clean stop notes the
// file's size and time in the lock file, and a long file is checked before the start only if
// something else has touched it since. After a crash that cannot be told, and the pages are checked
// while the games go on.

const (
	// alwaysChecked is the size up to which the check takes a few milliseconds.
	alwaysChecked = 4 << 20
	// damagedNote takes the place of the seal once damage is found.
	damagedNote = "damaged\n"
)

// checking is when a start has the pages checked.
type checking int

const (
	checkNever checking = iota
	checkFirst
	checkMeanwhile
)

// condition is what is known of the pages of an open database.
type condition struct {
	path string
	lock *os.File
	// sound is set once the pages have been checked, in this run or before a seal.
	sound  atomic.Bool
	damage atomic.Pointer[error]
}

// sealOf is empty for a file that cannot be found.
func sealOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
}

func (c *condition) plan(head header) checking {
	note, _ := io.ReadAll(io.NewSectionReader(c.lock, 0, 64))
	switch length := size(c.path); {
	case length <= alwaysChecked || length < head.length || string(note) == damagedNote:
		return checkFirst
	case size(c.path+"-wal") > 0:
		return checkMeanwhile
	case string(note) == sealOf(c.path):
		return checkNever
	default:
		return checkFirst
	}
}

// seal may fail, which costs the next start a check.
func (c *condition) seal() {
	switch {
	case c.err() != nil:
	case c.sound.Load():
		c.note(sealOf(c.path))
	default:
		c.note("")
	}
}

func (c *condition) note(text string) {
	if c.lock.Truncate(0) == nil {
		_, _ = c.lock.WriteAt([]byte(text), 0)
	}
}

// observe passes an error on. If it shows damaged pages, every later statement fails with it,
// since writing on would bury what can still be saved, and the next start checks first.
func (c *condition) observe(err error) error {
	if resultCode(err) != sqlite3.SQLITE_CORRUPT {
		return err
	}
	return c.condemn(explain(err))
}

func (c *condition) condemn(damage error) error {
	if c.damage.CompareAndSwap(nil, &damage) {
		c.note(damagedNote)
	}
	return damage
}

func (c *condition) err() error {
	if damage := c.damage.Load(); damage != nil {
		return *damage
	}
	return nil
}

// startCheck checks the pages in the background. Stopping it cuts it short.
func (c *condition) startCheck(ctx context.Context, db *sql.DB) (stop func() error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := explain(checkPages(ctx, db)); errors.Is(err, errDamaged) {
			_ = c.condemn(err)
		} else {
			c.sound.Store(err == nil)
		}
	}()
	return func() error {
		cancel()
		<-done
		return nil
	}
}
