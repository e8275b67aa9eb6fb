package rooms

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/rivo/uniseg"
)

// Welcome is NewGuest for a person, who is given a name that no other guest has.
func (h *Hub) Welcome(ctx context.Context, name string) (guest Guest, token string, err error) {
	err = h.withOwnName(ctx, "", name, func(name string) error {
		guest, token, err = h.NewGuest(ctx, name)
		return err
	})
	return guest, token, err
}

// Rename changes a guest's name, at once in every room where they sit, and returns it as kept.
// A name that another guest has gets a number, so that thirty pupils can be told apart.
func (h *Hub) Rename(ctx context.Context, guest, name string) (kept string, err error) {
	err = h.withOwnName(ctx, guest, name, func(name string) error {
		if err := h.store.RenameGuest(ctx, guest, name); err != nil {
			return fmt.Errorf("renaming a guest: %w", err)
		}
		for _, l := range h.residents() {
			l.rename(guest, name)
		}
		kept = name
		return nil
	})
	h.directory.announce()
	return kept, err
}

// withOwnName finds the first form of a name that is free, and keeps it so until take returns.
func (h *Hub) withOwnName(ctx context.Context, guest, wanted string, take func(name string) error) error {
	const inOrder, tries = 40, 60
	wanted, err := cleanText(wanted, MaxName)
	if err != nil {
		return err
	}
	if err := h.naming.enter(ctx); err != nil {
		return err
	}
	defer h.naming.leave()
	name := wanted
	for n := 2; n < tries; n++ {
		holder, err := h.store.GuestByName(ctx, name)
		if errors.Is(err, ErrNotFound) || err == nil && holder.ID == guest {
			break
		} else if err != nil {
			return fmt.Errorf("looking up a name: %w", err)
		}
		number := n
		if n > inOrder {
			number += unpredictable.IntN(100_000)
		}
		name = numbered(wanted, " "+strconv.Itoa(number))
	}
	return take(name)
}

// numbered shortens a name as far as it must to end in a suffix.
func numbered(name, suffix string) string {
	end := 0
	for characters, n := uniseg.NewGraphemes(name), len(suffix); n < MaxName && characters.Next(); n++ {
		_, end = characters.Positions()
	}
	return name[:end] + suffix
}
