package rooms

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parlour/parlour/rules"
)

// MaxName is the longest name, in characters as a reader counts them.
const MaxName = 24

// NewGuest admits a guest and returns the token that proves who they are. Only its hash is kept.
func (h *Hub) NewGuest(ctx context.Context, name string) (guest Guest, token string, err error) {
	if h.House().Locked {
		return Guest{}, "", rules.Refuse("locked")
	}
	if name, err = cleanText(name, MaxName); err != nil {
		return Guest{}, "", err
	}
	guest, token = Guest{ID: strings.ToLower(rand.Text()[:16]), Name: name}, rand.Text()
	if err := h.store.AddGuest(ctx, guest, sha256.Sum256([]byte(token)), time.Now()); err != nil {
		return Guest{}, "", fmt.Errorf("storing a guest: %w", err)
	}
	return guest, token, nil
}

// Identify returns the guest that a token belongs to, or [ErrNotFound].
func (h *Hub) Identify(ctx context.Context, token string) (Guest, error) {
	return h.store.GuestByToken(ctx, sha256.Sum256([]byte(token)))
}

// Guest returns the guest with an id, or [ErrNotFound].
func (h *Hub) Guest(ctx context.Context, id string) (Guest, error) { return h.store.GuestByID(ctx, id) }

// NewestGuests returns up to limit guests, the last to come first.
func (h *Hub) NewestGuests(ctx context.Context, limit int) ([]Guest, error) {
	return h.store.NewestGuests(ctx, limit)
}

// nameOf returns "" for a bot, and for a guest who cannot be looked up.
func (h *Hub) nameOf(ctx context.Context, id string) string {
	if _, isBot := botLevel(id); isBot || id == "" {
		return ""
	}
	guest, err := h.store.GuestByID(ctx, id)
	if err != nil && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrNoQuorum) && ctx.Err() == nil {
		h.log.Error("cannot look up a guest", "guest", id, "error", err)
	}
	return guest.Name
}
