package rooms

import (
	"context"
	"errors"
	"fmt"
	"iter"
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
	if err := h.renaming.enter(ctx); err != nil {
		return "", err
	}
	defer h.renaming.leave()
	err = h.withOwnName(ctx, guest, name, func(name string) error {
		if err := h.store.RenameGuest(ctx, guest, name); err != nil {
			return fmt.Errorf("renaming a guest: %w", err)
		}
		h.showName(guest, name)
		h.cluster.tell(news{Renamed: guest})
		kept = name
		return nil
	})
	return kept, err
}

// showName needs the renaming gate.
func (h *Hub) showName(guest, name string) {
	if h.cluster != nil {
		h.cluster.names.forget(guest)
	}
	for _, l := range h.residentsOf(guest) {
		l.rename(guest, name)
	}
	h.directory.changed.raise()
}

// followName shows the name that a guest has taken on another node.
func (h *Hub) followName(guest string) {
	if h.renaming.enter(h.life) != nil {
		return
	}
	defer h.renaming.leave()
	if name := h.nameOf(h.life, guest); name != "" {
		h.showName(guest, name)
	}
}

// residentsOf returns rooms in memory, among which are all where the guest has a seat.
func (h *Hub) residentsOf(guest string) (found []*live) {
	// Beyond a few, it is quicker to visit every room than to read which are the guest's.
	const few = 32
	listings, err := h.store.RoomsOf(h.life, guest, few)
	if err != nil || len(listings) == few {
		return h.residents()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, listing := range listings {
		if l := h.live[listing.Code]; l != nil {
			found = append(found, l)
		}
	}
	return found
}

// withOwnName finds a form of a name that is free, and keeps it so until take returns. Guests do
// not wait for one another, so a crowd's writes share a commit.
func (h *Hub) withOwnName(ctx context.Context, guest, wanted string, take func(name string) error) error {
	wanted, err := cleanText(wanted, MaxName)
	if err != nil {
		return err
	}
	for name := range h.formsOf(ctx, guest, wanted) {
		reserved, err := h.reserveName(ctx, guest, name)
		if err != nil {
			return err
		}
		if reserved {
			err := take(name)
			h.reservedNames.Delete(name)
			return err
		}
	}
	return errors.New("finding a free name")
}

// formsOf yields a name, then the name numbered in order while such numbers last, and then at random.
func (h *Hub) formsOf(ctx context.Context, guest, name string) iter.Seq[string] {
	const inOrder, atRandom = 40, 20
	form := func(n int) string { return numbered(name, " "+strconv.Itoa(n)) }
	return func(yield func(string) bool) {
		if !yield(name) {
			return
		}
		// A failure here costs only the small number.
		if free, _ := h.nameIsFree(ctx, guest, form(inOrder)); free {
			for n := 2; n <= inOrder; n++ {
				if !yield(form(n)) {
					return
				}
			}
		}
		for range atRandom {
			if !yield(form(inOrder + 1 + unpredictable.IntN(100_000))) {
				return
			}
		}
	}
}

// reserveName reports whether a name was free, and is now in reservedNames for the caller to delete.
func (h *Hub) reserveName(ctx context.Context, guest, name string) (bool, error) {
	if free, err := h.nameIsFree(ctx, guest, name); !free {
		return false, err
	}
	if _, reserved := h.reservedNames.LoadOrStore(name, nil); reserved {
		return false, nil
	}
	// Another guest may have stored it, and let it go, since the first look.
	free, err := h.nameIsFree(ctx, guest, name)
	if !free {
		h.reservedNames.Delete(name)
	}
	return free, err
}

// nameIsFree reports whether no other guest has a name.
func (h *Hub) nameIsFree(ctx context.Context, guest, name string) (bool, error) {
	switch holder, err := h.store.GuestByName(ctx, name); {
	case errors.Is(err, ErrNotFound):
		return true, nil
	case err != nil:
		return false, fmt.Errorf("looking up a name: %w", err)
	default:
		return holder.ID == guest, nil
	}
}

// numbered shortens a name as far as it must to end in a suffix.
func numbered(name, suffix string) string {
	end := 0
	for characters, n := uniseg.NewGraphemes(name), len(suffix); n < MaxName && characters.Next(); n++ {
		_, end = characters.Positions()
	}
	return name[:end] + suffix
}
