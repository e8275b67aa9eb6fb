package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"

	"github.com/parlour/parlour/rooms"
)

// All journals share one table, in which each entry names its room's entry before. An append thus
// writes only the table's last page, where an index would cost a page for each room of a batch.
const (
	insertEntry     = "INSERT INTO entries (position, room, previous, data) VALUES (?, ?, ?, ?)"
	insertUnindexed = "INSERT INTO unfiled (position, listing) VALUES (?, ?)"
	selectHead      = "SELECT position FROM heads WHERE room = ?"

	// withChain walks room ?1 back to position ?2, from ?3 or else from its indexed head.
	withChain = `WITH RECURSIVE chain (position, previous, data) AS (
			SELECT position, previous, data FROM entries
			WHERE position = coalesce(?3, (SELECT position FROM heads WHERE room = ?1)) AND position > ?2
		UNION ALL
			SELECT entries.position, entries.previous, entries.data
			FROM chain JOIN entries ON entries.position = chain.previous
			WHERE chain.previous > ?2 AND chain.previous < chain.position
		) `
)

// Append implements [rooms.Journal].
func (s *Store) Append(ctx context.Context, code string, after rooms.Position, data []byte, listing *rooms.Listing) (rooms.Position, error) {
	index, err := indexOf(code, listing)
	if err != nil {
		return 0, err
	}
	change := &appending{store: s, code: code, after: sequence(after), data: blob(data), index: index}
	if err := s.writer.do(ctx, &write{apply: change.apply, committed: change.committed}); err != nil {
		return 0, err
	}
	return rooms.Position(change.position), nil
}

// appending is an append on its way through the writer.
type appending struct {
	store           *Store
	code            string
	after, position int64
	data            []byte
	index           *indexed
}

func (a *appending) apply() error {
	s := a.store
	if head, err := s.head(a.code); err != nil {
		return err
	} else if head != a.after {
		return rooms.ErrConflict
	}
	s.issued++
	a.position, s.writer.staged[a.code] = s.issued, s.issued
	if err := s.writer.exec(insertEntry, a.position, a.code, a.after, a.data); err != nil || a.index == nil {
		return err
	}
	return s.writer.exec(insertUnindexed, a.position, a.index.encoded)
}

func (a *appending) committed() {
	if a.store.backlog.add(a.code, a.position, a.index) {
		a.store.indexer.woken.Raise()
	}
	a.store.followers.Notify(a.code, rooms.Position(a.position))
}

// head returns where a room's journal ends, as the writer's open transaction has it.
func (s *Store) head(code string) (int64, error) {
	if head, ok := s.writer.staged[code]; ok {
		return head, nil
	}
	if head := s.backlog.head(code); head.Valid {
		return head.V, nil
	}
	heads, err := selectAll(context.Background(), &s.writer.statements, scanValue[int64], selectHead, code)
	if err != nil || len(heads) == 0 {
		return 0, err
	}
	return heads[0], nil
}

// Read implements [rooms.Journal].
func (s *Store) Read(ctx context.Context, code string, after rooms.Position) ([]rooms.Record, error) {
	var previous rooms.Position
	scan := func(rows *sql.Rows, record *rooms.Record) error {
		return rows.Scan(&record.Position, &previous, &record.Data)
	}
	// A room leaves the backlog only once its head is indexed, so one of the two has it.
	records, err := selectAll(ctx, s.reader, scan, withChain+"SELECT * FROM chain", code, sequence(after), s.backlog.head(code))
	if err == nil && previous > after {
		return nil, fmt.Errorf("%w: entry %d is missing", errDamaged, previous)
	}
	slices.Reverse(records)
	return records, err
}

// Follow implements [rooms.Journal]. Only this Store writes to its database, so it sees every append.
func (s *Store) Follow(code string, notify func(rooms.Position)) (stop func()) {
	return s.followers.Add(code, notify)
}

// sequence fits a position into SQLite's signed integers.
func sequence(position rooms.Position) int64 {
	return int64(min(position, math.MaxInt64))
}
