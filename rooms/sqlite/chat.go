package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/parlour/parlour/rooms"
)

// AddChat implements [rooms.Chats].
func (s *Store) AddChat(ctx context.Context, code string, after rooms.Position, line []byte, now time.Time) (rooms.Position, error) {
	const insert = `INSERT INTO chat (room, seq, added, line) SELECT ?1, ?2 + 1, ?3, ?4
		WHERE ?2 = (SELECT coalesce(max(seq), 0) FROM chat WHERE room = ?1)`
	line = blob(line)
	err := s.writer.do(ctx, &write{apply: func() error {
		if err := s.writer.execOr(rooms.ErrConflict, insert, code, sequence(after), timestamp(now), line); err != nil {
			return err
		}
		return s.writer.exec("DELETE FROM chat WHERE room = ? AND seq <= ?", code, sequence(after)+1-rooms.KeptLines)
	}})
	if err != nil {
		return 0, err
	}
	return after + 1, nil
}

// ReadChat implements [rooms.Chats].
func (s *Store) ReadChat(ctx context.Context, code string) ([]rooms.Record, error) {
	scan := func(rows *sql.Rows, line *rooms.Record) error { return rows.Scan(&line.Position, &line.Data) }
	return selectAll(ctx, s.reader, scan, "SELECT seq, line FROM chat WHERE room = ? ORDER BY seq", code)
}
