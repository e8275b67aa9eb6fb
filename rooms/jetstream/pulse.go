package jetstream

import (
	"context"
	"strconv"

	"github.com/parlour/parlour/rooms"
)

// SavePulse implements [rooms.Pulse]. It takes the same way as a move, so it succeeds when one would.
func (s *Store) SavePulse(ctx context.Context, now rooms.Uptime) error {
	_, err := s.write(ctx, replacing(pulseSubject, strconv.AppendInt(nil, now.Nanoseconds(), 10)))
	return err
}

// LastPulse implements [rooms.Pulse].
func (s *Store) LastPulse(ctx context.Context) (rooms.Uptime, error) {
	m, err := s.get(ctx, lastOn(pulseSubject))
	if err != nil || !m.present() {
		return 0, err
	}
	return decode[rooms.Uptime](m)
}
