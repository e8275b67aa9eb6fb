package rooms

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
)

// MaxName is the longest name, in characters as a reader counts them.
const MaxName = 24

// NewGuest admits a guest and returns the token that proves who they are. Only its hash is kept.
func (h *Hub) NewGuest(ctx context.Context, name string) (guest Guest, token string, err error) {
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

// Rename changes a guest's name, at once in every room where they sit, and returns it as kept.
func (h *Hub) Rename(ctx context.Context, guest, name string) (string, error) {
	name, err := cleanText(name, MaxName)
	if err != nil {
		return "", err
	}
	if err := h.store.RenameGuest(ctx, guest, name); err != nil {
		return "", fmt.Errorf("renaming a guest: %w", err)
	}
	h.mu.Lock()
	resident := slices.Collect(maps.Values(h.live))
	h.mu.Unlock()
	for _, l := range resident {
		l.rename(guest, name)
	}
	return name, nil
}

// nameOf returns "" for a bot, and for a guest who cannot be looked up.
func (h *Hub) nameOf(ctx context.Context, id string) string {
	if _, isBot := botLevel(id); isBot || id == "" {
		return ""
	}
	guest, err := h.store.GuestByID(ctx, id)
	if err != nil && !errors.Is(err, ErrNotFound) && ctx.Err() == nil {
		h.log.Error("cannot look up a guest", "guest", id, "error", err)
	}
	return guest.Name
}

// bytesPerCharacter leaves room for emoji, but not for one letter under a kilobyte of accents.
const bytesPerCharacter = 16

// cleanText makes one line of what a guest typed. Marks that reorder the text around them are
// dropped, since some keyboards add them unseen; other control characters are refused.
func cleanText(text string, limit int) (string, error) {
	if len(text) > limit*bytesPerCharacter {
		return "", rules.Refuse("text-too-long", "n", limit)
	}
	if !utf8.ValidString(text) {
		return "", rules.Refuse("not-utf8")
	}
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	visible := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		return "", rules.Refuse("text-control")
	case !strings.ContainsFunc(text, visible):
		return "", rules.Refuse("text-empty")
	case uniseg.GraphemeClusterCount(text) > limit:
		return "", rules.Refuse("text-too-long", "n", limit)
	default:
		return text, nil
	}
}
