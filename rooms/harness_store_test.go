package rooms_test

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
)

var errDisk = errors.New("the disk is unwell")

// A fault stands between the hub and one call of the store.
type fault func(call func() error) error

func fail(func() error) error           { return errDisk }
func succeed(call func() error) error   { return call() }
func loseReply(call func() error) error { return cmp.Or(call(), errDisk) }

// slowStart waits a second before the call, and slowReply a second after it.
func slowStart(call func() error) error {
	time.Sleep(time.Second)
	return call()
}

func slowReply(call func() error) error {
	defer time.Sleep(time.Second)
	return call()
}

// faultyStore passes calls on, except those that a test has queued a fault for.
type faultyStore struct {
	rooms.Store
	mu     sync.Mutex
	faults map[string][]fault // by method
	outage error              // fails every write
}

func (s *faultyStore) next(method string, faults ...fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.faults == nil {
		s.faults = map[string][]fault{}
	}
	s.faults[method] = append(s.faults[method], faults...)
}

func (s *faultyStore) setOutage(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outage = err
}

func (s *faultyStore) run(method string, call func() error) error {
	s.mu.Lock()
	if s.outage != nil && (method == "Append" || method == "SavePulse") {
		defer s.mu.Unlock()
		return s.outage
	}
	queue := s.faults[method]
	if len(queue) == 0 {
		s.mu.Unlock()
		return call()
	}
	s.faults[method] = queue[1:]
	s.mu.Unlock()
	return queue[0](call)
}

func fetch[T any](s *faultyStore, method string, call func() (T, error)) (result T, err error) {
	err = s.run(method, func() error {
		result, err = call()
		return err
	})
	if err != nil {
		return *new(T), err
	}
	return result, nil
}

func (s *faultyStore) Append(ctx context.Context, code string, after rooms.Position, data []byte, listing *rooms.Listing) (rooms.Position, error) {
	return fetch(s, "Append", func() (rooms.Position, error) { return s.Store.Append(ctx, code, after, data, listing) })
}

func (s *faultyStore) Read(ctx context.Context, code string, after rooms.Position) ([]rooms.Record, error) {
	return fetch(s, "Read", func() ([]rooms.Record, error) { return s.Store.Read(ctx, code, after) })
}

func (s *faultyStore) GuestByID(ctx context.Context, id string) (rooms.Guest, error) {
	return fetch(s, "GuestByID", func() (rooms.Guest, error) { return s.Store.GuestByID(ctx, id) })
}

func (s *faultyStore) AddChat(ctx context.Context, code string, after rooms.Position, line []byte, now time.Time) (rooms.Position, error) {
	return fetch(s, "AddChat", func() (rooms.Position, error) { return s.Store.AddChat(ctx, code, after, line, now) })
}

func (s *faultyStore) OpenRooms(ctx context.Context) ([]rooms.Listing, error) {
	return fetch(s, "OpenRooms", func() ([]rooms.Listing, error) { return s.Store.OpenRooms(ctx) })
}

func (s *faultyStore) RenameGuest(ctx context.Context, id, name string) error {
	return s.run("RenameGuest", func() error { return s.Store.RenameGuest(ctx, id, name) })
}

func (s *faultyStore) SavePulse(ctx context.Context, now rooms.Uptime) error {
	return s.run("SavePulse", func() error { return s.Store.SavePulse(ctx, now) })
}

func (w *world) journal(code string) []rooms.Record {
	w.Helper()
	records, err := w.store.Store.Read(w.Context(), code, 0)
	w.must(err)
	return records
}

// stored returns the phase of Ana's latest room from the index, which does not wake the room.
func (w *world) stored() rooms.Phase {
	w.Helper()
	tables, err := w.hub.RoomsOf(w.Context(), w.ana, 1)
	w.must(err)
	return tables[0].Phase
}
