package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"github.com/parlour/parlour/rooms"
)

// Filing brings the heads, listings and results up to date with the entries. It is most of the cost
// of a write, so it is kept off the path of a move, and done once for all the moves that a room has
// had meanwhile. Nothing rests on its having been done: a start finds the backlog in the entries.

const (
	// filingSlice is how many rooms one transaction files, and so bounds the wait of a move behind it.
	filingSlice = 8
	// filingLull is how long the writes must have ceased for the whole backlog to be filed.
	filingLull = time.Second

	replaceHead = "REPLACE INTO heads (room, position) VALUES (?, ?)"
)

// filer is the goroutine that files in the background.
type filer struct {
	nudged chan struct{}
	done   chan struct{}
}

func (f *filer) nudge() {
	select {
	case f.nudged <- struct{}{}:
	default:
	}
}

// startFiler finds the backlog that the last run left, and keeps the backlog short from then on.
func (s *Store) startFiler(ctx context.Context) error {
	if err := s.readBacklog(ctx); err != nil {
		return err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.filer = filer{nudged: make(chan struct{}, 1), done: make(chan struct{})}
	go s.keepFiling(life)
	s.closers = append(s.closers, func() error {
		stop()
		<-s.filer.done
		_, last, _ := s.backlog.span()
		_ = s.fileUpTo(context.WithoutCancel(life), last) // or else the next start does
		return nil
	})
	return nil
}

func (s *Store) readBacklog(ctx context.Context) error {
	filed, err := selectAll(ctx, s.reader, scanValue[int64], "SELECT coalesce(max(position), 0) FROM filed")
	if err != nil {
		return err
	}
	s.backlog.byRoom, s.backlog.last = map[string]*unfiled{}, filed[0]
	add := func(rows *sql.Rows, _ *struct{}) error {
		var code string
		var position int64
		var encoded sql.RawBytes
		var listing *rooms.Listing
		if err := rows.Scan(&code, &position, &encoded); err != nil {
			return err
		}
		if err := json.Unmarshal(encoded, &listing); len(encoded) > 0 && err != nil {
			return fmt.Errorf("%w: the listing of entry %d is malformed", errDamaged, position)
		}
		index, err := indexOf(code, listing)
		s.backlog.add(code, position, index)
		return err
	}
	_, err = selectAll(ctx, s.reader, add,
		"SELECT room, position, listing FROM entries LEFT JOIN unfiled USING (position) WHERE position > ? ORDER BY position", filed[0])
	s.issued = s.backlog.last
	return err
}

// keepFiling needs no word of a failure: the moves that fail with it are reported, and it tries again.
func (s *Store) keepFiling(life context.Context) {
	defer close(s.filer.done)
	for {
		var lull <-chan time.Time
		filed, seen, _ := s.backlog.span()
		if filed < seen {
			lull = time.After(filingLull)
		}
		select {
		case <-life.Done():
			return
		case <-s.filer.nudged:
			_, last, _ := s.backlog.span()
			_ = s.fileUpTo(life, last-maxBacklog)
		case <-lull:
			if _, last, _ := s.backlog.span(); last == seen {
				_ = s.fileUpTo(life, last)
			}
		}
	}
}

// fileUpTo returns once every entry up to a position is filed. Other writes go between its slices.
func (s *Store) fileUpTo(ctx context.Context, position int64) error {
	for filed, _, _ := s.backlog.span(); filed < position; filed, _, _ = s.backlog.span() {
		if err := s.writer.do(ctx, s.filing(filingSlice, nil)); err != nil {
			return err
		}
	}
	return nil
}

// freshen files the listings that a read of the index must see. On a disk that takes no writes,
// an index that is a little behind is better than none.
func (s *Store) freshen(ctx context.Context) { _ = s.fileListings(ctx) }

func (s *Store) fileListings(ctx context.Context) error {
	if _, last, listings := s.backlog.span(); listings {
		return s.fileUpTo(ctx, last)
	}
	return nil
}

// filing returns the write that files up to limit rooms, and then runs some more statements.
func (s *Store) filing(limit int, then []row) *write {
	var taken []*unfiled
	return &write{
		alone: true,
		apply: func() error {
			var filed int64
			var rows []row
			taken, filed = s.backlog.oldest(limit)
			for _, room := range taken {
				rows = append(append(rows, row{replaceHead, []any{room.code, room.head}}), room.results...)
				if room.listing != nil {
					rows = append(rows, *room.listing)
				}
			}
			rows = append(rows,
				row{"REPLACE INTO filed (id, position) VALUES (1, ?)", []any{filed}},
				row{"DELETE FROM unfiled WHERE position <= ?", []any{filed}})
			return s.writer.execAll(append(rows, then...))
		},
		committed: func() { s.backlog.drop(taken) },
	}
}
