package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
)

// applicationID marks a database as Parlour's. It spells "Prlr".
const applicationID = 0x50726c72

// migrations[n] takes a database from format n to format n+1. To change the format, add a step;
// never edit one that has been released.
var migrations = []string{`
	CREATE TABLE entries (
		position INTEGER PRIMARY KEY,
		room     TEXT NOT NULL,
		previous INTEGER NOT NULL, -- the room's entry before this one, or 0
		data     BLOB NOT NULL
	) STRICT;

	-- Heads, listings and results are up to date with the entries as far as this position.
	CREATE TABLE filed (id INTEGER PRIMARY KEY CHECK (id = 1), position INTEGER NOT NULL) STRICT;
	-- The listings that came with later entries.
	CREATE TABLE unfiled (position INTEGER PRIMARY KEY, listing BLOB NOT NULL) STRICT;

	CREATE TABLE heads (
		room     TEXT PRIMARY KEY,
		position INTEGER NOT NULL -- the room's last entry, or -1 once it is deleted
	) STRICT, WITHOUT ROWID;

	CREATE TABLE listings (
		room    TEXT NOT NULL UNIQUE,
		open    INTEGER NOT NULL,
		seat0   TEXT,
		seat1   TEXT,
		changed TEXT NOT NULL,
		listing BLOB NOT NULL -- JSON; the other columns are there for the indexes
	) STRICT;
	CREATE INDEX open_listings ON listings (open) WHERE open;
	CREATE INDEX listings_by_seat0 ON listings (seat0, changed);
	CREATE INDEX listings_by_seat1 ON listings (seat1, changed);

	CREATE TABLE results (
		room   TEXT NOT NULL,
		number INTEGER NOT NULL,
		ended  TEXT NOT NULL,
		result BLOB NOT NULL, -- JSON
		PRIMARY KEY (room, number)
	) STRICT, WITHOUT ROWID;

	CREATE TABLE chat (
		room  TEXT NOT NULL,
		seq   INTEGER NOT NULL,
		added TEXT NOT NULL,
		line  BLOB NOT NULL,
		PRIMARY KEY (room, seq)
	) STRICT, WITHOUT ROWID;

	CREATE TABLE guests (
		id         TEXT PRIMARY KEY,
		name       TEXT NOT NULL,
		token_hash BLOB NOT NULL UNIQUE,
		created    TEXT NOT NULL
	) STRICT, WITHOUT ROWID;
	CREATE INDEX guests_by_name ON guests (name);
	CREATE INDEX guests_by_age ON guests (created);

	CREATE TABLE pulse (id INTEGER PRIMARY KEY CHECK (id = 1), uptime_ns INTEGER NOT NULL) STRICT;
`}

// inspect returns the format of the database at path without changing it. Where there is no
// file, it makes an empty one, which has format 0.
func inspect(ctx context.Context, path string, everyPage bool) (version int, err error) {
	if size(path+"-wal") > 0 && size(path) == 0 {
		return 0, fmt.Errorf("%w: it is missing or empty, but its write-ahead log is not", errDamaged)
	}
	if size(path) == 1 { // SQLite would take it for an empty file and write over it.
		return 0, fmt.Errorf("%w: it is one byte long", errDamaged)
	}
	if err := createPrivate(path); !errors.Is(err, os.ErrExist) {
		return 0, err
	}
	db, err := openPool(path, inspectionMode(path), readerPragmas)
	if err != nil {
		return 0, err
	}
	version, err = checkFormat(ctx, db, everyPage)
	return version, errors.Join(explain(err), db.Close())
}

// inspectionMode is the mode in which reading a database leaves its directory as it was. The last
// writable connection to close folds the log into the database and removes it. That tidies away a
// log made by the reading, but must not happen to one left by a crash.
func inspectionMode(path string) string {
	if size(path+"-wal") > 0 {
		return "ro"
	}
	return "rw"
}

// size returns 0 for a file that cannot be found.
func size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// createPrivate gives [os.ErrExist] for a file that exists, and never opens one: closing it would drop
// the locks that SQLite holds on it anywhere in this process.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err != nil {
		return err
	}
	return file.Close()
}

func checkFormat(ctx context.Context, db *sql.DB, everyPage bool) (int, error) {
	const marks = `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`
	var id, version, objects int
	if err := db.QueryRowContext(ctx, marks).Scan(&id, &version, &objects); err != nil {
		return 0, err
	}
	switch {
	case id == 0 && version == 0 && objects == 0:
		return 0, nil
	case id != applicationID || version < 1:
		return 0, errForeign
	case version > len(migrations):
		return 0, fmt.Errorf("the database has format %d, and this Parlour reads up to format %d: upgrade Parlour",
			version, len(migrations))
	case !everyPage:
		return version, nil
	}
	return version, checkPages(ctx, db)
}

func checkPages(ctx context.Context, db *sql.DB) error {
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %q", errDamaged, verdict)
	}
	return nil
}

// migrate takes a database from the given format to the last, wholly or not at all.
func migrate(ctx context.Context, conn *sql.Conn, steps []string, version int) error {
	if version == len(steps) {
		return nil
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It does nothing after a commit.
	for ; version < len(steps); version++ {
		stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, version+1)
		if _, err := tx.ExecContext(ctx, stamp+steps[version]); err != nil {
			return fmt.Errorf("migrate to format %d: %w", version+1, err)
		}
	}
	return tx.Commit()
}
