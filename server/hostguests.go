package server

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

// mostGuests bounds each of the console's two lists of guests: twice the largest tournament.
const mostGuests = 256

func (s *server) guestList(ctx context.Context) (here []web.Visitor, away []rooms.Guest, err error) {
	here, removed := s.here(ctx, mostGuests), s.hub.House().Removed
	away, err = s.hub.NewestGuests(ctx, mostGuests)
	return here, slices.DeleteFunc(away, func(guest rooms.Guest) bool {
		return slices.Contains(removed, guest.ID) || slices.ContainsFunc(here, func(v web.Visitor) bool { return v.ID == guest.ID })
	}), err
}

// knownGuest refuses a guest who has been removed or erased.
func (s *server) knownGuest(ctx context.Context, id string) (rooms.Guest, error) {
	guest, err := s.hub.Guest(ctx, id)
	if errors.Is(err, rooms.ErrNotFound) || slices.Contains(s.hub.House().Removed, id) {
		return rooms.Guest{}, rules.Refuse("unknown-guest")
	}
	return guest, err
}

func (s *server) renameGuest(r *http.Request) error {
	guest, err := s.knownGuest(r.Context(), r.PathValue("guest"))
	if err == nil {
		_, err = s.hub.Rename(r.Context(), guest.ID, r.PostForm.Get("name"))
	}
	return err
}

func (s *server) muteGuest(r *http.Request) error {
	guest, err := s.knownGuest(r.Context(), r.PathValue("guest"))
	if err != nil {
		return err
	}
	muted, err := yesOrNo(r, "muted")
	if err != nil {
		return err
	}
	return s.hub.ChangeHouse(r.Context(), func(house *rooms.House) {
		house.Muted = slices.DeleteFunc(house.Muted, func(id string) bool { return id == guest.ID })
		if muted {
			house.Muted = append(house.Muted, guest.ID)
		}
	})
}

// removeGuest takes the guest off the console last, so that the host can try again after a failure.
func (s *server) removeGuest(r *http.Request) error {
	ctx := context.WithoutCancel(r.Context())
	guest, err := s.knownGuest(ctx, r.PathValue("guest"))
	if err != nil {
		return err
	}
	// Withdrawing comes first, or the loss of their match could get them paired for the next round.
	for _, cup := range s.party.List() {
		if cup.Phase != party.Finished && cup.Phase != party.Cancelled {
			if err := s.party.Withdraw(ctx, cup.ID, guest.ID); err != nil {
				return err
			}
		}
	}
	if err := s.hub.Remove(ctx, guest.ID); err != nil {
		return err
	}
	s.signOut(guest.ID)
	return s.hub.ChangeHouse(ctx, func(house *rooms.House) { house.Removed = append(slices.Clip(house.Removed), guest.ID) })
}
