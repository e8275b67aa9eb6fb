package rooms

import (
	"context"
	"fmt"

	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/cluster"
)

// Erase removes every room, quiz, guest, result and setting, and whatever else is journalled, and
// disconnects everybody.
func (h *Hub) Erase(ctx context.Context) error {
	err := h.erasing.exclusively(ctx, func() error {
		if err := h.config.Store.Erase(h.tasks.Context()); err != nil {
			return fmt.Errorf("erasing: %w", err)
		}
		h.forgetRooms()
		return nil
	})
	if err == nil {
		h.forgetOutsideRooms()
		h.nodes.Send(cluster.News{Erased: true})
	}
	return err
}

// followErase forgets what another node has erased.
func (h *Hub) followErase(ctx context.Context) {
	if h.erasing.exclusively(ctx, func() error { h.forgetRooms(); return nil }) == nil {
		h.forgetOutsideRooms()
	}
}

func (h *Hub) forgetRooms() {
	h.rooms.DropAll()
	h.quizzes.Forget()
	h.directory.Clear()
}

func (h *Hub) forgetOutsideRooms() {
	h.guests.ClearCache()
	h.coach.Forget()
	h.results.Restart()
	h.house.Reset()
	_ = h.loadMaps(h.tasks.Context()) // it keeps trying
	h.listeners.erased()
}

// deleteRoom removes a room with its results, and disconnects whoever is in it.
func (h *Hub) deleteRoom(ctx context.Context, code string) error {
	// The spectators' chat and picks go first, since nothing would lead to them afterwards. Most rooms
	// have none, and deleting them all the same would leave a marker in the store.
	store, spectators := h.config.Store, chat.SpectatorsCode(code)
	lines, err := store.ReadChat(ctx, spectators)
	if len(lines) > 0 {
		err = store.DeleteRoom(ctx, spectators)
	}
	if err == nil {
		err = h.rooms.DeleteAudience(ctx, code)
	}
	if err == nil {
		err = store.DeleteRoom(ctx, code)
	}
	if err != nil {
		return fmt.Errorf("deleting room %s: %w", code, err)
	}
	h.forgetRoom(code)
	h.nodes.Send(cluster.News{Deleted: code})
	return nil
}

func (h *Hub) forgetRoom(code string) {
	h.rooms.Drop(code)
	h.directory.Delete(code)
	h.results.Restart()
}

// forgetDeleted does what the news of a deletion or an erase would have, had it come.
func (h *Hub) forgetDeleted(ctx context.Context) error {
	deleted, err := h.rooms.Deleted(ctx)
	if err != nil {
		return err
	}
	for _, code := range deleted {
		h.forgetRoom(code)
	}
	erased, err := h.house.Erased(ctx)
	if erased {
		h.forgetOutsideRooms()
	}
	return err
}
