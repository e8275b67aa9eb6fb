package jetstream

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/nats-io/nats.go"

	"github.com/parlour/parlour/rooms"
)

// OpenRooms implements [rooms.Index].
func (s *Store) OpenRooms(ctx context.Context) ([]rooms.Listing, error) {
	return all[rooms.Listing](ctx, s, openings.at(anything))
}

// RoomsOf implements [rooms.Index]. It reads all of the guest's listings, whatever the limit.
func (s *Store) RoomsOf(ctx context.Context, guest string, limit int) ([]rooms.Listing, error) {
	found, err := all[rooms.Listing](ctx, s, seats.at(wordOf(guest), anything))
	slices.SortFunc(found, func(a, b rooms.Listing) int { return b.Changed.Compare(a.Changed) })
	return first(limit, found), err
}

// Results implements [rooms.Index].
func (s *Store) Results(ctx context.Context) ([]rooms.Result, error) {
	found, err := all[rooms.Result](ctx, s, results.at(anything, anything))
	slices.SortFunc(found, func(a, b rooms.Result) int {
		return cmp.Or(a.Ended.Compare(b.Ended), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Match, b.Match))
	})
	return found, err
}

func first[T any](limit int, list []T) []T { return list[:min(max(limit, 0), len(list))] }

// listing returns nil for a room that has none.
func (s *Store) listing(ctx context.Context, room word) (*rooms.Listing, error) {
	m, err := s.get(ctx, lastOn(listings.at(room)))
	if err != nil || !m.present() {
		return nil, err
	}
	return decode[*rooms.Listing](m)
}

// listingMessages returns the messages that put one listing in the place of another. Either may be nil.
func listingMessages(room word, old, next *rooms.Listing) (messages []*nats.Msg, err error) {
	subjects := listingSubjects(room, next)
	for _, subject := range listingSubjects(room, old) {
		if !slices.Contains(subjects, subject) {
			messages = append(messages, blank(subject))
		}
	}
	if next == nil {
		return messages, nil
	}
	encoded, err := json.Marshal(next)
	if err != nil {
		return nil, fmt.Errorf("encode a listing: %w", err)
	}
	for _, subject := range subjects {
		messages = append(messages, replacing(subject, encoded))
	}
	if next.Result == nil {
		return messages, nil
	}
	result, err := resultMessage(room, *next.Result)
	return append(messages, result), err
}

// listingSubjects returns the subjects that hold a copy of a listing.
func listingSubjects(room word, listing *rooms.Listing) []string {
	if listing == nil {
		return nil
	}
	subjects := []string{listings.at(room)}
	if isOpen(listing) {
		subjects = append(subjects, openings.at(room))
	}
	for _, guest := range listing.Players {
		if guest != "" {
			subjects = append(subjects, seats.at(wordOf(guest), room))
		}
	}
	return slices.Compact(subjects) // One guest may have both seats.
}

func isOpen(listing *rooms.Listing) bool {
	return listing.Phase == rooms.Waiting || listing.Phase == rooms.Playing
}

func resultMessage(room word, result rooms.Result) (*nats.Msg, error) {
	encoded, err := json.Marshal(result)
	if err != nil {
		return nil, fmt.Errorf("encode a result: %w", err)
	}
	return replacing(results.at(room, word(strconv.Itoa(result.Match))), encoded), nil
}
