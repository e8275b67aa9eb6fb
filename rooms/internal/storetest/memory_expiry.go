package storetest

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
)

// EndedRooms implements [rooms.Expiry].
func (m *Memory) EndedRooms(ctx context.Context, before time.Time, played bool, limit int) (codes []string, err error) {
	err = m.do(ctx, func() error {
		for code, listing := range m.listings {
			if !m.open[code] && listing.Changed.Before(before) && listing.Matches > 0 == played && len(codes) < limit {
				codes = append(codes, code)
			}
		}
		return nil
	})
	return codes, err
}

// ForgetChat implements [rooms.Expiry].
func (m *Memory) ForgetChat(ctx context.Context, before time.Time) error {
	return m.do(ctx, func() error {
		maps.DeleteFunc(m.chats, func(code string, _ []rooms.Record) bool { return m.spoken[code].Before(before) })
		return nil
	})
}

// ForgetGuests implements [rooms.Expiry].
func (m *Memory) ForgetGuests(ctx context.Context, before time.Time, spare func(id string) bool) (n int, err error) {
	guests, err := m.NewestGuests(ctx, math.MaxInt)
	guests = slices.DeleteFunc(guests, func(guest rooms.Guest) bool { return spare(guest.ID) })
	if err != nil {
		return 0, err
	}
	err = m.do(ctx, func() error {
		seated := map[string]bool{}
		for _, listing := range m.listings {
			seated[listing.Players[0]], seated[listing.Players[1]] = true, true
		}
		for _, guest := range guests {
			if !seated[guest.ID] && m.added[guest.ID].Before(before) {
				delete(m.guests, guest.ID)
				maps.DeleteFunc(m.tokens, func(_ rooms.TokenHash, id string) bool { return id == guest.ID })
				m.arrivals = slices.DeleteFunc(m.arrivals, func(id string) bool { return id == guest.ID })
				n++
			}
		}
		return nil
	})
	return n, err
}
