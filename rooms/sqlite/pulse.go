package sqlite

import (
	"context"

	"github.com/parlour/parlour/rooms"
)

// SavePulse implements [rooms.Pulse].
func (s *Store) SavePulse(ctx context.Context, now rooms.Uptime) error {
	return s.writer.do(ctx, &write{apply: func() error {
		return s.writer.exec("REPLACE INTO pulse (id, uptime_ns) VALUES (1, ?)", now.Nanoseconds())
	}})
}

// LastPulse implements [rooms.Pulse].
func (s *Store) LastPulse(ctx context.Context) (rooms.Uptime, error) {
	saved, err := selectAll(ctx, s.reader, scanValue[rooms.Uptime], "SELECT uptime_ns FROM pulse")
	if err != nil || len(saved) == 0 {
		return 0, err
	}
	return saved[0], nil
}
