package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/parlour/parlour/rooms"
)

// maxBatch bounds a transaction, and so how long its first write waits for the others.
const maxBatch = 1024

var errClosed = errors.New("the store is closed")

// write is one caller's change.
type write struct {
	// apply makes the change in the open transaction, and runs again if that is rolled back. It
	// may refuse with ErrConflict or ErrNotFound, but only before it has changed anything.
	apply func() error
	// committed, if set, runs once the change is on disk, even if the caller has stopped waiting.
	committed func()
	// alone asks for a transaction of its own.
	alone bool

	result error
	done   chan struct{}
}

func (w *write) answer(result error) {
	if result == nil && w.committed != nil {
		w.committed()
	}
	w.result = result
	close(w.done)
}

// writer owns the one connection that writes.
type writer struct {
	statements statements
	queue      chan *write
	stopped    chan struct{}
	// staged holds the journals' new ends in the open transaction.
	staged map[string]int64

	closing sync.RWMutex // Held for reading while sending to queue.
	closed  bool
}

func startWriter(conn *sql.Conn, file *integrity) *writer {
	w := &writer{
		statements: statements{source: conn, integrity: file},
		queue:      make(chan *write, maxBatch),
		stopped:    make(chan struct{}),
		staged:     map[string]int64{},
	}
	go w.run()
	return w
}

// do queues a write and waits until it is on disk. If ctx ends first, the write may still happen,
// so it must not refer to the caller's memory.
func (w *writer) do(ctx context.Context, change *write) error {
	if err := w.enqueue(ctx, change); err != nil {
		return err
	}
	select {
	case <-change.done:
		return change.result
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) enqueue(ctx context.Context, change *write) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w.closing.RLock()
	defer w.closing.RUnlock()
	if w.closed {
		return errClosed
	}
	change.done = make(chan struct{})
	select {
	case w.queue <- change:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// close returns once every queued write has its answer.
func (w *writer) close() error {
	w.closing.Lock()
	w.closed = true
	close(w.queue)
	w.closing.Unlock()
	<-w.stopped
	return w.statements.close()
}

func (w *writer) run() {
	defer close(w.stopped)
	batch := make([]*write, 0, maxBatch)
	for first := range w.queue {
		w.gather()
		batch = append(batch[:0], first)
		for range min(len(w.queue), maxBatch-1) {
			batch = append(batch, <-w.queue)
		}
		w.commit(batch)
		clear(batch)
	}
}

// gather lets goroutines that are about to write join the batch, since a commit costs as much as forty
// writes. It yields again only while more keep coming, so a lone write waits for nothing.
func (w *writer) gather() {
	const mostYields = 8
	for range mostYields {
		waiting := len(w.queue)
		if runtime.Gosched(); len(w.queue) == waiting {
			return
		}
	}
}

// commit answers every write of a batch. When one fails, the transaction is rolled back and its
// other writes are committed without it. Unlike a savepoint for each write, this costs nothing while
// all is well, and holds when SQLite abandons the whole transaction by itself.
func (w *writer) commit(batch []*write) {
	if len(batch) == 0 {
		return
	}
	if i := slices.IndexFunc(batch, func(change *write) bool { return change.alone }); i >= 0 && len(batch) > 1 {
		w.commit(batch[:i])
		w.commit(batch[i : i+1])
		w.commit(batch[i+1:])
		return
	}
	clear(w.staged)
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		w.rollBack(batch, err)
		return
	}
	for i, change := range batch {
		err := change.apply()
		if err != nil && !errors.Is(err, rooms.ErrConflict) && !errors.Is(err, rooms.ErrNotFound) {
			w.rollBack(batch[i:i+1], err)
			w.commit(batch[:i])
			w.commit(batch[i+1:])
			return
		}
		change.result = err
	}
	if err := w.exec("COMMIT"); err != nil {
		// Refusals fail too, since they may rest on another write that is now undone.
		w.rollBack(batch, err)
		return
	}
	for _, change := range batch {
		change.answer(change.result)
	}
}

// rollBack rolls back the transaction and fails the given writes.
func (w *writer) rollBack(failed []*write, cause error) {
	// This fails where SQLite has rolled back already. Should a transaction stay open, the next
	// BEGIN fails and leads here again.
	_ = w.exec("ROLLBACK")
	cause = withDiskCause(w.statements.integrity.path, cause)
	for _, change := range failed {
		change.answer(fmt.Errorf("write to the database: %w", cause))
	}
}

// exec runs a statement. Only the writer's goroutine may call it.
func (w *writer) exec(query string, args ...any) error {
	return w.execOr(nil, query, args...)
}

// execOr is like exec, but returns refusal if the statement changed no row. It takes no context:
// interrupting one caller's statement would roll back everyone's.
func (w *writer) execOr(refusal error, query string, args ...any) error {
	stmt, err := w.statements.prepare(context.Background(), query)
	if err != nil {
		return err
	}
	result, err := stmt.ExecContext(context.Background(), args...)
	if err != nil {
		return w.statements.integrity.observe(err)
	}
	if changed, err := result.RowsAffected(); err != nil || changed > 0 {
		return err
	}
	return refusal
}

// row is a statement with its arguments.
type row struct {
	query string
	args  []any
}

func (w *writer) execAll(rows []row) error {
	for _, r := range rows {
		if err := w.exec(r.query, r.args...); err != nil {
			return err
		}
	}
	return nil
}
