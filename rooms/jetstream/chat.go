package jetstream

import (
	"context"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
)

// countHeader is how many lines a room's chat has had, with this one.
const countHeader = "Parlour-Count"

// AddChat implements [rooms.Chats].
func (s *Store) AddChat(ctx context.Context, code string, after rooms.Position, line []byte, now time.Time) (rooms.Position, error) {
	subject := chats.at(wordOf(code))
	last, err := s.get(ctx, lastOn(subject))
	if err != nil {
		return 0, err
	}
	var end uint64
	if last.present() {
		end = last.sequence
	}
	if end != uint64(after) {
		return 0, rooms.ErrConflict
	}
	count := number(last.header, countHeader) + 1
	msg := chained(subject, end, line)
	msg.Header.Set(countHeader, strconv.FormatUint(count, 10))
	msg.Header.Set(addedHeader, now.UTC().Format(time.RFC3339Nano))
	sequence, err := s.write(ctx, expecting(last.sequence, msg))
	if err == nil && count > rooms.KeptLines {
		// A stream has one cap for all its subjects, so this one is kept here. If the purge fails, the
		// next line's does its work, and no reader is given more meanwhile.
		_, _ = s.link.ask(ctx, request("STREAM.PURGE", query{"filter": subject, "keep": rooms.KeptLines}))
	}
	return rooms.Position(sequence), err
}

// ReadChat implements [rooms.Chats].
func (s *Store) ReadChat(ctx context.Context, code string) ([]rooms.Record, error) {
	lines, err := s.chain(ctx, chats.at(wordOf(code)), 0, rooms.KeptLines)
	return records(lines), err
}
