package jetstream

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/parlour/parlour/rooms"
)

// maxInFlight is how many requests a long job keeps in flight. It leaves most of the 50 batches that a
// stream takes at once to the moves.
const maxInFlight = 16

// each does something for every item, several at a time, until it fails for one.
func each[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(maxInFlight)
	for _, item := range items {
		if running.Err() != nil {
			break
		}
		group.Go(func() error { return do(running, item) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// DeleteRoom implements [rooms.Store].
func (s *Store) DeleteRoom(ctx context.Context, code string) error {
	return s.remove(ctx, wordOf(code), true)
}

// remove empties a journal and all that goes with it. The code of a room with a listing stays taken in
// any case.
func (s *Store) remove(ctx context.Context, room word, keepTaken bool) error {
	return retryOnConflict(func() error {
		last, err := s.get(ctx, lastOn(journals.at(room)))
		if err != nil {
			return err
		}
		listing, err := s.listing(ctx, room)
		if err != nil {
			return err
		}
		played, err := s.latest(ctx, results.at(room, anything), 0)
		if err != nil {
			return err
		}
		index, err := listingMessages(room, listing, nil)
		if err != nil {
			return err
		}
		end := blank(journals.at(room))
		if keepTaken || listing != nil || last.header.Get(goneHeader) == goneForGood {
			end = tombstone(end.Subject)
		}
		messages := append(blanks(played), index...)
		return s.writeMany(ctx, append(messages, blank(chats.at(room)), expecting(last.sequence, end)))
	})
}

// Erase implements [rooms.Store], in part. It goes room by room, so after a failure it must be called
// again. And what it deletes can be read back from the servers' files until they have compacted
// those, which no client can ask for.
func (s *Store) Erase(ctx context.Context) error {
	// Guests go first. A node that opens a room looks for its guest afterwards, so either it finds them
	// gone and deletes the room itself, or the room is there for the rest of this.
	if err := s.eraseGuests(ctx); err != nil {
		return err
	}
	// Rooms go by their listings first, which spares reading their journals.
	for _, family := range []kind{listings, journals} {
		found, err := s.latest(ctx, family.at(anything), 0)
		if err != nil {
			return err
		}
		err = each(ctx, found, func(ctx context.Context, m stored) error { return s.remove(ctx, lastWord(m.subject), false) })
		if err != nil {
			return err
		}
	}
	talk, err := s.latest(ctx, chats.at(anything), 0)
	if err != nil {
		return err
	}
	return s.writeMany(ctx, blanks(talk))
}

func (s *Store) eraseGuests(ctx context.Context) error {
	everybody, err := s.guestsCreated(ctx, 0)
	if err != nil {
		return err
	}
	return each(ctx, everybody, func(ctx context.Context, record guestRecord) error {
		if err := s.deleteGuest(ctx, record.ID); !errors.Is(err, rooms.ErrNotFound) {
			return err
		}
		return nil
	})
}
