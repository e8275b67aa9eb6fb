package journal

import (
	"context"
	"fmt"
	"maps"
	"sync"

	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
)

// Map is a map that is kept in a journal, an entry for each change, and whole in memory. A key with
// the zero value is absent. It is safe for concurrent use.
type Map[V comparable] struct {
	tasks   *task.Group
	changed func(key string)

	opening sync.Once
	writing lock.Mutex
	log     *Log

	mu     sync.RWMutex
	values map[string]V
}

type mapEntry[V any] struct {
	Key   string `json:"key"`
	Value V      `json:"value"`
}

// NewMap returns a map that is empty until [Map.Load]. It calls changed for each key that is set after
// that, on any node. changed must not call [Map.Set].
func NewMap[V comparable](store Store, code string, tasks *task.Group, changed func(key string)) *Map[V] {
	m := &Map[V]{tasks: tasks, changed: changed, writing: lock.NewMutex()}
	m.log = New(Config{Store: store, Code: code, Fold: m.fold, Behind: m.follow})
	return m
}

// Load reads the journal anew, at the start and after an erase, and follows it until Close.
// After a failure it keeps trying.
func (m *Map[V]) Load(ctx context.Context) error {
	m.opening.Do(m.log.Open)
	err := m.writing.Do(ctx, func() error {
		m.log.Restart()
		return m.log.CatchUp(ctx)
	})
	if err != nil {
		m.follow()
	}
	return err
}

// Close stops following the journal.
func (m *Map[V]) Close() { m.log.Close() }

// Get never waits for the store.
func (m *Map[V]) Get(key string) V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.values[key]
}

// All returns a copy of the map.
func (m *Map[V]) All() map[string]V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return maps.Clone(m.values)
}

// Set stores a value, unless the key has it.
func (m *Map[V]) Set(ctx context.Context, key string, value V) error {
	return m.writing.Do(ctx, func() error {
		return m.log.Update(ctx, func() error {
			if m.Get(key) == value {
				return nil
			}
			e := mapEntry[V]{key, value}
			if err := m.log.Append(m.tasks.Context(), e, nil); err != nil {
				return err
			}
			m.take([]mapEntry[V]{e}, false)
			return nil
		})
	})
}

func (m *Map[V]) follow() {
	m.tasks.GoRetry(func(ctx context.Context) error {
		return m.writing.Do(ctx, func() error { return m.log.Follow(ctx) })
	})
}

func (m *Map[V]) fold(records []storage.Record, restart bool) error {
	entries := make([]mapEntry[V], len(records))
	for i, record := range records {
		if err := DecodeKnown(record.Data, &entries[i]); err != nil {
			return fmt.Errorf("replaying %s at %d: %w", m.log.config.Code, record.Position, err)
		}
	}
	m.take(entries, restart)
	return nil
}

func (m *Map[V]) take(entries []mapEntry[V], restart bool) {
	m.mu.Lock()
	if restart || m.values == nil {
		m.values = map[string]V{}
	}
	for _, e := range entries {
		if m.values[e.Key] = e.Value; e.Value == *new(V) {
			delete(m.values, e.Key)
		}
	}
	m.mu.Unlock()
	for i := 0; i < len(entries) && !restart; i++ {
		m.changed(entries[i].Key)
	}
}
