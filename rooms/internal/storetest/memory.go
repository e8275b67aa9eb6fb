package storetest

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/follow"
	"github.com/parlour/parlour/rooms/internal/storage"
)

// Memory is a [rooms.Store] that keeps nothing on disk. It has no goroutines or channels, so it
// works inside a synctest bubble. Its positions have gaps, to catch callers that count on none.
type Memory struct {
	followers follow.Registry

	mu       sync.Mutex
	latest   rooms.Position
	journals map[string][]rooms.Record
	deleted  map[string]bool
	listings map[string]rooms.Listing
	open     map[string]bool
	results  []rooms.Result
	arrivals []string // guest ids, oldest first
	chats    map[string][]rooms.Record
	spoken   map[string]time.Time // when each stream had its last line
	added    map[string]time.Time // by guest
	guests   map[string]rooms.Guest
	tokens   map[rooms.TokenHash]string
	pulse    rooms.Uptime
}

var _ rooms.Store = (*Memory)(nil)

// NewMemory returns an empty store.
func NewMemory() *Memory {
	return &Memory{
		journals: map[string][]rooms.Record{},
		deleted:  map[string]bool{},
		listings: map[string]rooms.Listing{},
		open:     map[string]bool{},
		chats:    map[string][]rooms.Record{},
		spoken:   map[string]time.Time{},
		added:    map[string]time.Time{},
		guests:   map[string]rooms.Guest{},
		tokens:   map[rooms.TokenHash]string{},
	}
}

// do runs f under the lock, unless ctx has ended.
func (m *Memory) do(ctx context.Context, f func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return f()
}

// Append implements [rooms.Journal].
func (m *Memory) Append(ctx context.Context, code string, after rooms.Position, data []byte, listing *rooms.Listing) (position rooms.Position, err error) {
	err = m.do(ctx, func() error {
		if storage.End(m.journals[code]) != after || m.deleted[code] {
			return rooms.ErrConflict
		}
		m.latest += 2
		position = m.latest
		m.journals[code] = append(m.journals[code], rooms.Record{Position: position, Data: bytes.Clone(data)})
		if listing != nil {
			m.listings[code] = cloneListing(*listing)
			if result := listing.Result; result != nil {
				m.results = slices.DeleteFunc(m.results, func(r rooms.Result) bool { return r.Code == code && r.Match == result.Match })
				m.results = append(m.results, *result)
			}
			delete(m.open, code)
			if listing.Phase == rooms.Waiting || listing.Phase == rooms.Playing {
				m.open[code] = true
			}
		}
		m.followers.Notify(code, position)
		return nil
	})
	return position, err
}

// Read implements [rooms.Journal].
func (m *Memory) Read(ctx context.Context, code string, after rooms.Position) (records []rooms.Record, err error) {
	err = m.do(ctx, func() error {
		for _, record := range m.journals[code] {
			if record.Position > after {
				record.Data = bytes.Clone(record.Data)
				records = append(records, record)
			}
		}
		return nil
	})
	return records, err
}

// Follow implements [rooms.Journal].
func (m *Memory) Follow(code string, notify func(rooms.Position)) (stop func()) {
	return m.followers.Add(code, notify)
}

// DeleteRoom implements [rooms.Store].
func (m *Memory) DeleteRoom(ctx context.Context, code string) error {
	return m.do(ctx, func() error {
		m.deleted[code] = true
		delete(m.journals, code)
		delete(m.listings, code)
		delete(m.open, code)
		delete(m.chats, code)
		m.results = slices.DeleteFunc(m.results, func(r rooms.Result) bool { return r.Code == code })
		return nil
	})
}

// Erase implements [rooms.Store].
func (m *Memory) Erase(ctx context.Context) error {
	return m.do(ctx, func() error {
		for code := range m.listings {
			m.deleted[code] = true
		}
		clear(m.journals)
		clear(m.listings)
		clear(m.open)
		clear(m.chats)
		clear(m.guests)
		clear(m.tokens)
		m.results, m.arrivals = nil, nil
		return nil
	})
}

// Results implements [rooms.Index].
func (m *Memory) Results(ctx context.Context) (results []rooms.Result, err error) {
	err = m.do(ctx, func() error {
		results = slices.Clone(m.results)
		return nil
	})
	slices.SortStableFunc(results, func(a, b rooms.Result) int { return a.Ended.Compare(b.Ended) })
	return results, err
}

// OpenRooms implements [rooms.Index].
func (m *Memory) OpenRooms(ctx context.Context) (listings []rooms.Listing, err error) {
	err = m.do(ctx, func() error {
		for code := range m.open {
			listings = append(listings, cloneListing(m.listings[code]))
		}
		return nil
	})
	return listings, err
}

// RoomsOf implements [rooms.Index].
func (m *Memory) RoomsOf(ctx context.Context, guest string, limit int) (listings []rooms.Listing, err error) {
	err = m.do(ctx, func() error {
		for _, code := range slices.Sorted(maps.Keys(m.listings)) {
			if listing := m.listings[code]; guest != "" && slices.Contains(listing.Players[:], guest) {
				listings = append(listings, cloneListing(listing))
			}
		}
		return nil
	})
	slices.SortStableFunc(listings, func(a, b rooms.Listing) int { return b.Changed.Compare(a.Changed) })
	return listings[:min(max(limit, 0), len(listings))], err
}

func cloneListing(listing rooms.Listing) rooms.Listing {
	listing.Options = maps.Clone(listing.Options)
	if listing.Result != nil {
		listing.Result = new(*listing.Result)
	}
	return listing
}

// AddGuest implements [rooms.Guests].
func (m *Memory) AddGuest(ctx context.Context, guest rooms.Guest, token rooms.TokenHash, now time.Time) error {
	return m.do(ctx, func() error {
		_, idTaken := m.guests[guest.ID]
		_, tokenTaken := m.tokens[token]
		if idTaken || tokenTaken {
			return errors.New("the guest's id or token is taken")
		}
		m.guests[guest.ID], m.tokens[token] = guest, guest.ID
		m.arrivals, m.added[guest.ID] = append(m.arrivals, guest.ID), now
		return nil
	})
}

// GuestByToken implements [rooms.Guests].
func (m *Memory) GuestByToken(ctx context.Context, token rooms.TokenHash) (guest rooms.Guest, err error) {
	err = m.do(ctx, func() error {
		id, found := m.tokens[token]
		if !found {
			return rooms.ErrNotFound
		}
		guest = m.guests[id]
		return nil
	})
	return guest, err
}

// GuestByID implements [rooms.Guests].
func (m *Memory) GuestByID(ctx context.Context, id string) (guest rooms.Guest, err error) {
	err = m.do(ctx, func() error {
		var found bool
		if guest, found = m.guests[id]; !found {
			return rooms.ErrNotFound
		}
		return nil
	})
	return guest, err
}

// GuestByName implements [rooms.Guests].
func (m *Memory) GuestByName(ctx context.Context, name string) (guest rooms.Guest, err error) {
	err = m.do(ctx, func() error {
		for _, each := range m.guests {
			if each.Name == name {
				guest = each
				return nil
			}
		}
		return rooms.ErrNotFound
	})
	return guest, err
}

// NewestGuests implements [rooms.Guests].
func (m *Memory) NewestGuests(ctx context.Context, limit int) (guests []rooms.Guest, err error) {
	err = m.do(ctx, func() error {
		for _, id := range slices.Backward(m.arrivals) {
			if len(guests) < limit {
				guests = append(guests, m.guests[id])
			}
		}
		return nil
	})
	return guests, err
}

// ReplaceToken implements [rooms.Guests].
func (m *Memory) ReplaceToken(ctx context.Context, id string, token rooms.TokenHash) error {
	return m.do(ctx, func() error {
		if _, found := m.guests[id]; !found {
			return rooms.ErrNotFound
		}
		maps.DeleteFunc(m.tokens, func(_ rooms.TokenHash, holder string) bool { return holder == id })
		m.tokens[token] = id
		return nil
	})
}

// RenameGuest implements [rooms.Guests].
func (m *Memory) RenameGuest(ctx context.Context, id, name string) error {
	return m.do(ctx, func() error {
		if _, found := m.guests[id]; !found {
			return rooms.ErrNotFound
		}
		m.guests[id] = rooms.Guest{ID: id, Name: name}
		return nil
	})
}

// AddChat implements [rooms.Chats].
func (m *Memory) AddChat(ctx context.Context, code string, after rooms.Position, line []byte, now time.Time) (position rooms.Position, err error) {
	err = m.do(ctx, func() error {
		lines := m.chats[code]
		if storage.End(lines) != after {
			return rooms.ErrConflict
		}
		m.latest += 2
		position, m.spoken[code] = m.latest, now
		m.chats[code] = append(lines[max(0, len(lines)+1-rooms.KeptLines):], rooms.Record{Position: position, Data: bytes.Clone(line)})
		return nil
	})
	return position, err
}

// ReadChat implements [rooms.Chats].
func (m *Memory) ReadChat(ctx context.Context, code string) (lines []rooms.Record, err error) {
	err = m.do(ctx, func() error {
		for _, line := range m.chats[code] {
			line.Data = bytes.Clone(line.Data)
			lines = append(lines, line)
		}
		return nil
	})
	return lines, err
}

// SavePulse implements [rooms.Pulse].
func (m *Memory) SavePulse(ctx context.Context, now rooms.Uptime) error {
	return m.do(ctx, func() error {
		m.pulse = now
		return nil
	})
}

// LastPulse implements [rooms.Pulse].
func (m *Memory) LastPulse(ctx context.Context) (pulse rooms.Uptime, err error) {
	err = m.do(ctx, func() error {
		pulse = m.pulse
		return nil
	})
	return pulse, err
}
