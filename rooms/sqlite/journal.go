package sqlite

import (
	"context"
	"database/sql"
	"math"

	"github.com/parlour/parlour/rooms"
)

// An append is one statement, which inserts nothing on a conflict. A journal has no gaps, so it
// ends at ?2 exactly when that entry exists (or seq would be NULL) and the next one does not (or
// the key would be taken).
const (
	insertFirstEntry = `INSERT OR IGNORE INTO entries (room, seq, data)
		SELECT ?1, ?2 + 1, ?3 WHERE NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE room = ?1)`
	insertNextEntry = `INSERT OR IGNORE INTO entries (room, seq, data)
		VALUES (?1, (SELECT seq + 1 FROM entries WHERE room = ?1 AND seq = ?2), ?3)`
)

// Append implements [rooms.Journal].
func (s *Store) Append(ctx context.Context, code string, after rooms.Position, data []byte, listing *rooms.Listing) (rooms.Position, error) {
	insert := insertNextEntry
	if after == 0 {
		insert = insertFirstEntry
	}
	entryRow := []any{code, sequence(after), blob(data)}
	index, err := indexRows(code, listing)
	if err != nil {
		return 0, err
	}
	err = s.writer.do(ctx, &write{
		apply: func() error {
			if err := s.writer.execOr(rooms.ErrConflict, insert, entryRow...); err != nil {
				return err
			}
			return s.writer.execAll(index)
		},
		committed: func() { s.followers.Notify(code, after+1) },
	})
	if err != nil {
		return 0, err
	}
	return after + 1, nil
}

// Read implements [rooms.Journal].
func (s *Store) Read(ctx context.Context, code string, after rooms.Position) ([]rooms.Record, error) {
	scan := func(rows *sql.Rows, record *rooms.Record) error { return rows.Scan(&record.Position, &record.Data) }
	return selectAll(ctx, s.reader, scan,
		"SELECT seq, data FROM entries WHERE room = ? AND seq > ? ORDER BY seq", code, sequence(after))
}

// Follow implements [rooms.Journal]. Only this Store writes to its database, so it sees every append.
func (s *Store) Follow(code string, notify func(rooms.Position)) (stop func()) {
	return s.followers.Add(code, notify)
}

// sequence fits a position into SQLite's signed integers.
func sequence(position rooms.Position) int64 {
	return int64(min(position, math.MaxInt64))
}
