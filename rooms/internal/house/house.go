// Package house keeps what the host has decided for the whole server, in a journal of its own.
package house

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
)

// House is what the host has decided for the whole server.
type House struct {
	// Paused stops every clock, and every countdown to a claim. Moves can still be made.
	Paused bool `json:"paused,omitempty"`
	// Locked admits no new guest.
	Locked  bool `json:"locked,omitempty"`
	ChatOff bool `json:"chatOff,omitempty"`
	// MadeUpNames keeps guests from choosing their names, which the server enforces. While it is set,
	// the hub shows a name from NameWords in place of any that a guest has chosen. None is lost.
	MadeUpNames bool `json:"madeUpNames,omitempty"`
	// NameWords holds, for each language, the first and the second words of made-up names. Those that
	// stand in for chosen names come from the first language.
	NameWords [][2][]string `json:"nameWords,omitempty"`
	// Names holds, by guest, the names that the host has given. They are shown in place of any other.
	Names map[string]string `json:"names,omitempty"`
	// Gentle asks boards for pictures that suit children.
	Gentle bool `json:"gentle,omitempty"`
	// Muted holds the guests who may not chat.
	Muted []string `json:"muted,omitempty"`
	// Removed holds the guests who are signed out for good, whose names stay for their results.
	Removed []string `json:"removed,omitempty"`
	// Address is the host's choice among the machine's addresses, for invitations.
	Address string `json:"address,omitempty"`
	// Secrets holds, by game, the moves from which a bot sets its secret.
	Secrets map[string][]string `json:"secrets,omitempty"`
	// SecretsOption holds, by game, the [List.Option] of its Secrets.
	SecretsOption map[string]string `json:"secretsOption,omitempty"`
	// Dealt holds, by game, the Secrets that have been dealt to players, the latest last.
	Dealt map[string][]string `json:"dealt,omitempty"`
	// Evenings holds when the host began each new evening, in order. Each has tables of points of its own.
	Evenings []time.Time `json:"evenings,omitempty"`
	// Pinned is what the big screen stays on: a room's code, the name of a scene, or "".
	Pinned string `json:"pinned,omitempty"`
}

// EveningBegan returns when the latest evening began, or the zero time during the first.
func (h House) EveningBegan() (began time.Time) {
	if len(h.Evenings) > 0 {
		began = h.Evenings[len(h.Evenings)-1]
	}
	return began
}

// journalCode is no room's. Each entry of that journal is a whole House.
const journalCode = "_house"

// Keeper holds the latest House, whichever node stored it. It is safe for concurrent use.
type Keeper struct {
	tasks   *task.Group
	changed func(before, after *House)
	current atomic.Pointer[House]

	mu  lock.Mutex
	log *journal.Log
}

// New returns a keeper that has the zero House until [Keeper.Load]. It calls changed with each new
// one, in order.
func New(store journal.Store, tasks *task.Group, changed func(before, after *House)) *Keeper {
	k := &Keeper{tasks: tasks, changed: changed, mu: lock.NewMutex()}
	k.current.Store(&House{})
	k.log = journal.New(journal.Config{Store: store, Code: journalCode, Fold: k.fold, Behind: k.follow})
	return k
}

// Get returns the latest House. Readers must not change it.
func (k *Keeper) Get() *House { return k.current.Load() }

// Load reads the journal, and follows it until Close.
func (k *Keeper) Load(ctx context.Context) error {
	k.log.Open()
	return k.mu.Do(ctx, func() error { return k.log.CatchUp(ctx) })
}

// Close stops following the journal.
func (k *Keeper) Close() { k.log.Close() }

// Change stores a change, and then shows it. After a race it calls change again.
func (k *Keeper) Change(ctx context.Context, change func(*House)) error {
	return k.mu.Do(ctx, func() error {
		return k.log.Update(ctx, func() error {
			next := *k.Get()
			next.Muted, next.Removed, next.Secrets = slices.Clone(next.Muted), slices.Clone(next.Removed), maps.Clone(next.Secrets)
			next.Names, next.Dealt, next.Evenings = maps.Clone(next.Names), maps.Clone(next.Dealt), slices.Clone(next.Evenings)
			next.SecretsOption = maps.Clone(next.SecretsOption)
			change(&next)
			err := k.log.Append(k.tasks.Context(), next, nil)
			if err == nil {
				k.set(&next)
			}
			return err
		})
	})
}

// Reset goes back to the zero House after an erase, and then takes in whatever has been stored since.
func (k *Keeper) Reset() {
	ctx := k.tasks.Context()
	err := k.mu.Do(ctx, func() error {
		k.set(&House{})
		k.log.Restart()
		return k.log.CatchUp(ctx)
	})
	if err != nil {
		k.follow()
	}
}

// Erased reports whether the journal has been erased since the latest House was stored.
func (k *Keeper) Erased(ctx context.Context) (bool, error) { return k.log.Truncated(ctx) }

func (k *Keeper) follow() {
	k.tasks.GoRetry(func(ctx context.Context) error {
		return k.mu.Do(ctx, func() error { return k.log.Follow(ctx) })
	})
}

// fold ignores a field that it does not know, so that nodes can be upgraded one by one.
func (k *Keeper) fold(entries []storage.Record, _ bool) error {
	next := new(House)
	if len(entries) > 0 && json.Unmarshal(entries[len(entries)-1].Data, next) != nil {
		return errors.New("the host's settings are malformed")
	}
	k.set(next)
	return nil
}

func (k *Keeper) set(next *House) {
	k.changed(k.current.Swap(next), next)
}
