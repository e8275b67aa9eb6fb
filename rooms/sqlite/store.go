// Package sqlite keeps a hub's rooms, guests and chat in one SQLite file.
//
// One goroutine does all the writing. It commits whatever is queued in one transaction, so rooms
// share the cost of waiting for the disk. Reads of a journal have their own connections and
// never wait for it.
//
// All journals share one table, in which each entry names its room's entry before, so a commit writes only the
// table's last page. The indexes are most of SQLite's cost, and are brought up to date in the background, once
// for all the moves that a room has had meanwhile. Nothing rests on that: a start finds the backlog in the
// entries.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/follow"
)

const (
	databaseName = "parlour.db"
	lockName     = "parlour.lock"

	// The journal holds the players' secrets, so only its owner may read it.
	privateDir  = 0o700
	privateFile = 0o600

	readConnections = 4
)

var (
	errInUse    = errors.New("another Parlour server is using this directory")
	errStaleLog = errors.New("it is a backup, and the log beside it belongs to the database that it replaced: remove " +
		databaseName + "-wal and " + databaseName + "-shm")
)

// Store is a [rooms.Store] on disk.
type Store struct {
	writer    *writer
	reader    *statements
	followers follow.Registry
	backlog   backlog
	indexer   indexer
	integrity integrity
	// issued is the last position that an append was given. It belongs to the writer's goroutine.
	issued int64

	// closers release what Open acquired, last first.
	closers   []func() error
	closeOnce sync.Once
	closeErr  error
}

var _ rooms.Store = (*Store)(nil)

// Open opens dir/parlour.db, making it if need be and bringing an older format up to date. A file
// that is damaged, newer or another program's is refused and left as it is. Only one Store at a
// time, in any process, can have a directory open, but others may read the database meanwhile.
//
// After a crash, a file of more than 4 MiB is checked in the background. Once damage is found,
// then or later, every read and write fails with it, and so does the next Open.
func Open(ctx context.Context, dir string) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, dir); err != nil {
		path := filepath.Join(dir, databaseName)
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, withDiskCause(path, err)), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, dir string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	lock, err := s.lockDir(dir)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(filepath.Join(dir, databaseName))
	if err != nil {
		return err
	}
	head := readHeader(path)
	if head.logless && size(path+"-wal") > 0 { // SQLite would mix the two.
		return errStaleLog
	}
	s.integrity.path, s.integrity.lock = path, lock
	check, version := s.integrity.plan(head), len(migrations)
	if check != checkNever || !head.current { // After a clean stop there is no log, and the header has the format.
		if version, err = inspect(ctx, path, check == checkFirst); err != nil {
			return err
		}
	}
	if err := makePrivate(path); err != nil {
		return err
	}
	s.integrity.sound.Store(check != checkInBackground)
	s.closers = append(s.closers, func() error { s.integrity.writeStamp(); return nil })

	_, conn, err := s.connect(ctx, path, writerPragmas)
	if err != nil {
		return err
	}
	if err := migrate(ctx, conn, migrations, version); err != nil {
		return err
	}
	s.writer = startWriter(conn, &s.integrity)
	s.closers = append(s.closers, s.writer.close)

	pool, conn, err := s.connect(ctx, path, readerPragmas)
	if err != nil {
		return err
	}
	pool.SetMaxOpenConns(readConnections)
	pool.SetMaxIdleConns(readConnections)
	s.reader = &statements{source: pool, integrity: &s.integrity} // A pool releases its own statements.
	if err := conn.Close(); err != nil {                          // It goes back to the pool.
		return err
	}
	if check == checkInBackground {
		s.closers = append(s.closers, s.integrity.startCheck(ctx, pool))
	}
	return s.startIndexer(ctx)
}

// lockDir makes dir and locks it. The system drops the lock when the process ends, however it ends.
// The lock file is never removed: two processes could then each lock a different file.
func (s *Store) lockDir(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, privateDir); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, lockName), os.O_RDWR|os.O_CREATE, privateFile)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, file.Close)
	if err := lock(file); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, func() error { return unlock(file) })
	return file, nil
}

// connect opens a pool that closes with the store, and checks the pragmas on its first connection.
func (s *Store) connect(ctx context.Context, path string, pragmas []pragma) (*sql.DB, *sql.Conn, error) {
	pool, err := openPool(path, "rw", pragmas)
	if err != nil {
		return nil, nil, err
	}
	s.closers = append(s.closers, pool.Close)
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, nil, explain(err)
	}
	s.closers = append(s.closers, func() error {
		if err := conn.Close(); !errors.Is(err, sql.ErrConnDone) {
			return err
		}
		return nil
	})
	return pool, conn, checkPragmas(ctx, conn, pragmas)
}

// makePrivate keeps others out of a database that was copied in with wider permissions. SQLite
// gives the files that it makes later the permissions of the database.
func makePrivate(path string) error {
	for _, name := range []string{path, path + "-wal", path + "-shm"} {
		if err := os.Chmod(name, privateFile); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Close commits the writes that are queued and gives up the directory. Later reads and writes fail.
func (s *Store) Close() error {
	s.closeOnce.Do(func() {
		for _, release := range slices.Backward(s.closers) {
			s.closeErr = errors.Join(s.closeErr, release())
		}
	})
	return s.closeErr
}
