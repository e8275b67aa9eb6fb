package sqlite

import "context"

// AddChat implements [rooms.Chats].
func (s *Store) AddChat(ctx context.Context, code string, line []byte, keep int) error {
	const (
		last   = "(SELECT coalesce(max(seq), 0) FROM chat WHERE room = ?1)"
		insert = "INSERT INTO chat (room, seq, line) VALUES (?1, " + last + " + 1, ?2)"
		forget = "DELETE FROM chat WHERE room = ?1 AND seq <= " + last + " - ?2"
	)
	line = blob(line)
	return s.writer.do(ctx, &write{apply: func() error {
		if err := s.writer.exec(insert, code, line); err != nil {
			return err
		}
		return s.writer.exec(forget, code, keep)
	}})
}

// ReadChat implements [rooms.Chats].
func (s *Store) ReadChat(ctx context.Context, code string) ([][]byte, error) {
	return selectAll(ctx, s.reader, scanValue[[]byte], "SELECT line FROM chat WHERE room = ? ORDER BY seq", code)
}
