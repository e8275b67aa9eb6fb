package sqlite

import (
	"context"
	"errors"
)

var roomTables = []string{"entries", "listings", "results", "chat"}

// DeleteRoom implements [rooms.Store].
func (s *Store) DeleteRoom(ctx context.Context, code string) error {
	rows := []row{{"INSERT OR IGNORE INTO deleted_rooms (room) VALUES (?)", []any{code}}}
	for _, table := range roomTables {
		rows = append(rows, row{"DELETE FROM " + table + " WHERE room = ?", []any{code}})
	}
	return s.writer.do(ctx, &write{apply: func() error { return s.writer.execAll(rows) }})
}

// Erase implements [rooms.Store].
func (s *Store) Erase(ctx context.Context) error {
	rows := []row{{query: "INSERT OR IGNORE INTO deleted_rooms (room) SELECT room FROM listings"}, {query: "DELETE FROM guests"}}
	for _, table := range roomTables {
		rows = append(rows, row{query: "DELETE FROM " + table})
	}
	var scrubbed error
	err := s.writer.do(ctx, &write{
		apply: func() error { return s.writer.execAll(rows) },
		// Deleted rows stay in free pages and in the log until both are written anew.
		committed: func() {
			scrubbed = errors.Join(s.writer.exec("VACUUM"), s.writer.exec("PRAGMA wal_checkpoint(TRUNCATE)"))
		},
	})
	if err != nil {
		return err
	}
	return scrubbed
}
