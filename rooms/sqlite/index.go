package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/parlour/parlour/rooms"
)

const (
	replaceListing = `REPLACE INTO listings (room, open, seat0, seat1, changed, listing)
		VALUES (?, ?, nullif(?, ''), nullif(?, ''), ?, ?)`

	selectOpenRooms = "SELECT listing, changed FROM listings INDEXED BY open_listings WHERE open"

	// SQLite merges the two indexes in order and stops at the limit, where an OR would sort all
	// of a guest's rooms.
	selectRoomsOf = `SELECT listing, changed FROM listings WHERE seat0 = ?1
		UNION ALL
		SELECT listing, changed FROM listings WHERE seat1 = ?1 AND seat0 IS NOT ?1
		ORDER BY changed DESC LIMIT ?2`
)

// OpenRooms implements [rooms.Index].
func (s *Store) OpenRooms(ctx context.Context) ([]rooms.Listing, error) {
	return selectAll(ctx, s.reader, scanListing, selectOpenRooms)
}

// RoomsOf implements [rooms.Index].
func (s *Store) RoomsOf(ctx context.Context, guest string, limit int) ([]rooms.Listing, error) {
	// To SQLite, a negative limit means no limit.
	return selectAll(ctx, s.reader, scanListing, selectRoomsOf, guest, max(limit, 0))
}

// encodeListing returns the arguments of replaceListing, or nil for no listing.
func encodeListing(code string, listing *rooms.Listing) ([]any, error) {
	if listing == nil {
		return nil, nil
	}
	encoded, err := json.Marshal(listing)
	if err != nil {
		return nil, fmt.Errorf("encode a listing: %w", err)
	}
	open := listing.Phase == rooms.Waiting || listing.Phase == rooms.Playing
	return []any{code, open, listing.Players[0], listing.Players[1], timestamp(listing.Changed), encoded}, nil
}

// scanListing skips the second column, which a UNION must select to be ordered by it.
func scanListing(rows *sql.Rows, listing *rooms.Listing) error {
	var encoded sql.RawBytes
	if err := rows.Scan(&encoded, new(sql.RawBytes)); err != nil {
		return err
	}
	if err := json.Unmarshal(encoded, listing); err != nil {
		return fmt.Errorf("decode a listing: %w", err)
	}
	return nil
}
