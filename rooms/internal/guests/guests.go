// Package guests admits guests, and keeps their tokens and names.
package guests

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/lock"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/usertext"
	"github.com/parlour/parlour/rules"
)

const (
	// MaxName is the longest name, in characters as a reader counts them.
	MaxName = 24

	cachedNames = 50_000
)

// Store is the part of rooms.Store that keeps guests.
type Store interface {
	AddGuest(ctx context.Context, guest storage.Guest, token storage.TokenHash, now time.Time) error
	GuestByToken(ctx context.Context, token storage.TokenHash) (storage.Guest, error)
	GuestByID(ctx context.Context, id string) (storage.Guest, error)
	GuestByName(ctx context.Context, name string) (storage.Guest, error)
	RenameGuest(ctx context.Context, id, name string) error
	ReplaceToken(ctx context.Context, id string, token storage.TokenHash) error
}

// Registry is safe for concurrent use.
type Registry struct {
	store   Store
	log     *slog.Logger
	renamed func(guest, name string)

	// renaming makes names show in the order in which they were stored.
	renaming lock.Mutex
	// reserved holds the names that are on their way to the store.
	reserved sync.Map

	mu    sync.Mutex
	names *simplelru.LRU[string, string] // by guest
	// evictions tells a lookup that a rename may have overtaken it.
	evictions uint64
}

// New returns a registry that calls renamed, one call at a time, to have a new name shown.
func New(store Store, log *slog.Logger, renamed func(guest, name string)) *Registry {
	names, _ := simplelru.NewLRU[string, string](cachedNames, nil) // it fails only for a size below 1
	return &Registry{store: store, log: log, renamed: renamed, renaming: lock.NewMutex(), names: names}
}

func hash(token string) storage.TokenHash { return sha256.Sum256([]byte(token)) }

// Add stores a guest, and returns the token that proves who they are. Only its hash is kept.
func (r *Registry) Add(ctx context.Context, name string) (guest storage.Guest, token string, err error) {
	if name, err = usertext.Clean(name, MaxName); err != nil {
		return storage.Guest{}, "", err
	}
	guest, token = storage.Guest{ID: strings.ToLower(rand.Text()[:16]), Name: name}, newToken()
	if err := r.store.AddGuest(ctx, guest, hash(token), time.Now()); err != nil {
		return storage.Guest{}, "", fmt.Errorf("storing a guest: %w", err)
	}
	return guest, token, nil
}

// Identify returns the guest that a token belongs to, or [storage.ErrNotFound].
func (r *Registry) Identify(ctx context.Context, token string) (storage.Guest, error) {
	return r.store.GuestByToken(ctx, hash(token))
}

// ReplaceToken returns a guest's new token. The old one no longer proves anything.
func (r *Registry) ReplaceToken(ctx context.Context, guest string) (token string, err error) {
	token = newToken()
	switch err := r.store.ReplaceToken(ctx, guest, hash(token)); {
	case errors.Is(err, storage.ErrNotFound):
		return "", rules.Refuse("unknown-guest")
	case err != nil:
		return "", fmt.Errorf("replacing a token: %w", err)
	default:
		return token, nil
	}
}

// Name reads a guest's name from the store. It is "" for a bot, and for a guest who cannot be looked up.
func (r *Registry) Name(ctx context.Context, id string) string {
	if !fold.IsPerson(id) {
		return ""
	}
	guest, err := r.store.GuestByID(ctx, id)
	if err != nil && !errors.Is(err, storage.ErrNotFound) && !storage.IsOutage(err) && ctx.Err() == nil {
		r.log.Error("cannot look up a guest", "guest", id, "error", err)
	}
	return guest.Name
}

// CachedName is Name for lists, which would otherwise cost a round trip for every line.
func (r *Registry) CachedName(ctx context.Context, id string) string {
	r.mu.Lock()
	name, cached := r.names.Get(id)
	before := r.evictions
	r.mu.Unlock()
	if cached {
		return name
	}
	name = r.Name(ctx, id)
	r.mu.Lock()
	defer r.mu.Unlock()
	if name != "" && r.evictions == before { // an empty name may come of a fault
		r.names.Add(id, name)
	}
	return name
}

func (r *Registry) evict(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names.Remove(id)
	r.evictions++
}

// ClearCache is for when any name may have changed unseen.
func (r *Registry) ClearCache() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names.Purge()
	r.evictions++
}
