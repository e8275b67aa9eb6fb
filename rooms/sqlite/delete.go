package sqlite

import (
	"context"
	"errors"
	"math"
)

// deletedHead is where a deleted room's journal ends. No append expects it.
const deletedHead = -1

var roomTables = []string{"listings", "results", "chat"}

// DeleteRoom implements [rooms.Store].
func (s *Store) DeleteRoom(ctx context.Context, code string) error {
	rows := []row{
		{withChain + "DELETE FROM entries WHERE position IN (SELECT position FROM chain)", []any{code, 0, nil}},
		{replaceHead, []any{code, deletedHead}},
	}
	for _, table := range roomTables {
		rows = append(rows, row{"DELETE FROM " + table + " WHERE room = ?", []any{code}})
	}
	return s.writer.do(ctx, s.indexingWrite(math.MaxInt, rows))
}

// Erase implements [rooms.Store].
func (s *Store) Erase(ctx context.Context) error {
	rows := []row{
		{"UPDATE heads SET position = ? WHERE room IN (SELECT room FROM listings)", []any{deletedHead}},
		{"DELETE FROM heads WHERE position != ?", []any{deletedHead}},
	}
	for _, table := range append([]string{"entries", "guests"}, roomTables...) {
		rows = append(rows, row{query: "DELETE FROM " + table})
	}
	erasing := s.indexingWrite(math.MaxInt, rows)
	dropBacklog := erasing.committed
	var scrubbed error
	erasing.committed = func() {
		dropBacklog()
		// Deleted rows stay in free pages and in the log until both are written anew.
		scrubbed = errors.Join(s.writer.exec("VACUUM"), s.writer.exec("PRAGMA wal_checkpoint(TRUNCATE)"))
	}
	if err := s.writer.do(ctx, erasing); err != nil {
		return err
	}
	return withDiskCause(s.integrity.path, scrubbed)
}
