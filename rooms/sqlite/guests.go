package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/parlour/parlour/rooms"
)

// AddGuest implements [rooms.Guests]. It fails if the id or the token is taken.
func (s *Store) AddGuest(ctx context.Context, guest rooms.Guest, token rooms.TokenHash, now time.Time) error {
	return s.writer.do(ctx, &write{apply: func() error {
		return s.writer.exec("INSERT INTO guests (id, name, token_hash, created) VALUES (?, ?, ?, ?)",
			guest.ID, guest.Name, token[:], timestamp(now))
	}})
}

// GuestByToken implements [rooms.Guests].
func (s *Store) GuestByToken(ctx context.Context, token rooms.TokenHash) (rooms.Guest, error) {
	return s.findGuest(ctx, "SELECT id, name FROM guests WHERE token_hash = ?", token[:])
}

// GuestByID implements [rooms.Guests].
func (s *Store) GuestByID(ctx context.Context, id string) (rooms.Guest, error) {
	return s.findGuest(ctx, "SELECT id, name FROM guests WHERE id = ?", id)
}

// RenameGuest implements [rooms.Guests].
func (s *Store) RenameGuest(ctx context.Context, id, name string) error {
	return s.writer.do(ctx, &write{apply: func() error {
		return s.writer.execOr(rooms.ErrNotFound, "UPDATE guests SET name = ? WHERE id = ?", name, id)
	}})
}

// GuestByName implements [rooms.Guests].
func (s *Store) GuestByName(ctx context.Context, name string) (rooms.Guest, error) {
	return s.findGuest(ctx, "SELECT id, name FROM guests WHERE name = ? LIMIT 1", name)
}

// NewestGuests implements [rooms.Guests].
func (s *Store) NewestGuests(ctx context.Context, limit int) ([]rooms.Guest, error) {
	return selectAll(ctx, s.reader, scanGuest, "SELECT id, name FROM guests ORDER BY created DESC LIMIT ?", max(limit, 0))
}

// ReplaceToken implements [rooms.Guests].
func (s *Store) ReplaceToken(ctx context.Context, id string, token rooms.TokenHash) error {
	return s.writer.do(ctx, &write{apply: func() error {
		return s.writer.execOr(rooms.ErrNotFound, "UPDATE guests SET token_hash = ? WHERE id = ?", token[:], id)
	}})
}

func scanGuest(rows *sql.Rows, guest *rooms.Guest) error { return rows.Scan(&guest.ID, &guest.Name) }

func (s *Store) findGuest(ctx context.Context, query string, key any) (rooms.Guest, error) {
	guests, err := selectAll(ctx, s.reader, scanGuest, query, key)
	if err != nil {
		return rooms.Guest{}, err
	}
	if len(guests) == 0 {
		return rooms.Guest{}, rooms.ErrNotFound
	}
	return guests[0], nil
}
