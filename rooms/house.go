package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// House is what the host has decided for the whole server.
type House struct {
	// Paused stops every clock, and every countdown to a claim. Moves can still be made.
	Paused bool `json:"paused,omitempty"`
	// Locked admits no new guest.
	Locked  bool `json:"locked,omitempty"`
	ChatOff bool `json:"chatOff,omitempty"`
	// MadeUpNames keeps guests from choosing their names. The server enforces it, as it makes them up.
	MadeUpNames bool `json:"madeUpNames,omitempty"`
	// Gentle asks boards for pictures that suit children.
	Gentle bool `json:"gentle,omitempty"`
	// Muted holds the guests who may not chat.
	Muted []string `json:"muted,omitempty"`
	// Removed holds the guests who were signed out for good, whose names stay for their results.
	Removed []string `json:"removed,omitempty"`
	// Address is the host's choice among the machine's addresses, for invitations.
	Address string `json:"address,omitempty"`
	// Secrets holds, by game, the moves from which a bot sets its secret.
	Secrets map[string][]string `json:"secrets,omitempty"`
}

// houseJournal is no room's code. Each of its entries is a whole House.
const houseJournal = "_house"

// House returns what the host has decided. Readers must not change it.
func (h *Hub) House() House { return *h.house.Load() }

// ChangeHouse stores a change, and then brings it to every room. After a race it calls change again.
func (h *Hub) ChangeHouse(ctx context.Context, change func(*House)) error {
	if err := h.hosting.enter(ctx); err != nil {
		return err
	}
	defer h.hosting.leave()
	for range maxConflicts {
		// Another node's change may be there, or an earlier append that seemed to fail.
		if err := h.readHouse(ctx); err != nil {
			return err
		}
		house := h.House()
		house.Muted, house.Secrets = slices.Clone(house.Muted), maps.Clone(house.Secrets)
		change(&house)
		data, err := json.Marshal(house)
		if err == nil {
			_, err = h.store.Append(h.life, houseJournal, h.housePosition, data, nil)
		}
		if err == nil {
			return h.readHouse(h.life)
		}
		if !errors.Is(err, ErrConflict) {
			return fmt.Errorf("storing the host's settings: %w", err)
		}
		h.housePosition = 0 // it may have been erased
	}
	return errors.New("the host's settings do not settle")
}

// readHouse needs the hosting gate.
func (h *Hub) readHouse(ctx context.Context) error {
	records, err := h.store.Read(ctx, houseJournal, h.housePosition)
	if err != nil {
		return fmt.Errorf("reading the host's settings: %w", err)
	}
	if len(records) == 0 {
		return nil
	}
	last, house := records[len(records)-1], new(House)
	if json.Unmarshal(last.Data, house) != nil {
		return errors.New("the host's settings are malformed")
	}
	h.housePosition = last.Position
	h.adoptHouse(house)
	return nil
}

func (h *Hub) adoptHouse(house *House) {
	h.uptime.setPaused(house.Paused)
	h.house.Store(house)
	h.republish(func(*Snapshot) bool { return true })
	h.directory.changed.raise()
}

// followHouse takes in the changes that other nodes make.
func (h *Hub) followHouse() error {
	if err := h.hosting.enter(h.life); err != nil {
		return err
	}
	defer h.hosting.leave()
	return h.readHouse(h.life)
}
