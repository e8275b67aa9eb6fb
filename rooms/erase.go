package rooms

import (
	"context"
	"fmt"

	"github.com/parlour/parlour/rules"
)

// Erase removes every room, guest, result and setting, and whatever else is journalled, and
// disconnects everybody.
func (h *Hub) Erase(ctx context.Context) error {
	if err := h.hosting.enter(ctx); err != nil {
		return err
	}
	defer h.hosting.leave()
	if err := h.store.Erase(h.life); err != nil {
		return fmt.Errorf("erasing: %w", err)
	}
	h.forgetAll()
	h.cluster.tell(news{Erased: true})
	return nil
}

// followErase forgets what another node has erased.
func (h *Hub) followErase() {
	if h.hosting.enter(h.life) != nil {
		return
	}
	defer h.hosting.leave()
	h.forgetAll()
	// Some of that may have come since.
	h.cluster.unsure.raise()
	h.cluster.house.raise()
}

// forgetAll needs the hosting gate.
func (h *Hub) forgetAll() {
	for _, l := range h.residents() {
		h.expel(l, rules.Refuse("signed-out"))
	}
	h.directory.assume(nil)
	h.coach.forget()
	h.results.restart()
	h.housePosition = 0
	h.adoptHouse(&House{})
}

// deleteRoom removes a room with its results, and disconnects whoever is in it.
func (h *Hub) deleteRoom(ctx context.Context, code string) error {
	if err := h.store.DeleteRoom(ctx, code); err != nil {
		return fmt.Errorf("deleting room %s: %w", code, err)
	}
	h.forgetRoom(code)
	h.cluster.tell(news{Deleted: code})
	return nil
}

func (h *Hub) forgetRoom(code string) {
	if l := h.resident(code); l != nil {
		h.expel(l, rules.Refuse("no-room"))
	}
	h.directory.put(Listing{Code: code, Phase: Closed}, false, false)
	h.results.restart()
}

// expel takes a room out of memory, and dismisses its watches.
func (h *Hub) expel(l *live, reason *rules.Refusal) {
	h.mu.Lock()
	h.evict(l)
	h.mu.Unlock()
	l.dismiss(reason, func(string) bool { return true })
}
