package jetstream

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	natsjs "github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/transfer"
)

// Counts says how much an [Import] has copied.
type Counts struct {
	Journals, Entries, Listings, Results, DeletedCodes, Guests, ChatLines int
}

// Import copies a SQLite store that nobody is writing to into a cluster that holds nothing, and reads
// it all back. Until that has succeeded, [Open] refuses the cluster, and Import starts afresh.
func Import(ctx context.Context, config Config, source transfer.Source) (counts Counts, err error) {
	s, err := open(ctx, config)
	if err != nil {
		return counts, err
	}
	defer s.Close()
	mark, err := s.beginImport(ctx)
	if err != nil {
		return counts, err
	}
	if err := s.copyFrom(ctx, source); err != nil {
		return counts, fmt.Errorf("copy: %w", err)
	}
	if counts, err = s.verify(ctx, source); err != nil {
		return Counts{}, fmt.Errorf("verify the copy: %w", err)
	}
	if _, err = s.write(ctx, expecting(mark, blank(importSubject))); errors.Is(err, rooms.ErrConflict) {
		return Counts{}, errors.New("another copy into this cluster has begun meanwhile")
	}
	return counts, err
}

func (s *Store) refuseUnfinishedImport(ctx context.Context) error {
	mark, err := s.get(ctx, lastOn(importSubject))
	if mark.present() {
		return errors.New(`a copy into this cluster has not finished: let "parlour migrate" end, or run it again`)
	}
	return err
}

// beginImport leaves nothing in the stream but the mark of an unfinished copy, and returns its sequence.
func (s *Store) beginImport(ctx context.Context) (uint64, error) {
	errInUse := fmt.Errorf("the cluster has been used already: if nothing there is wanted, stop its nodes and delete the stream %s", streamName)
	old, err := s.get(ctx, lastOn(importSubject))
	if err != nil {
		return 0, err
	}
	mark := replacing(importSubject, nil)
	if old.present() {
		mark.Header.Set(natsjs.MsgRollup, natsjs.MsgRollupAll)
	} else if other, err := s.get(ctx, lastOn(storePrefix+">")); err != nil {
		return 0, err
	} else if other.sequence != 0 {
		return 0, errInUse
	} else {
		mark.Header.Set(natsjs.ExpectedLastSubjSeqSubjHeader, storePrefix+">")
	}
	sequence, err := s.write(ctx, expecting(old.sequence, mark))
	if errors.Is(err, rooms.ErrConflict) {
		return 0, errInUse
	}
	return sequence, err
}

func (s *Store) copyFrom(ctx context.Context, source transfer.Source) error {
	group, copying := errgroup.WithContext(ctx)
	group.SetLimit(maxInFlight + 1)
	group.Go(func() error {
		var pending []*nats.Msg
		room := func(room transfer.Room) error {
			group.Go(func() error { return s.copyRoom(copying, room) })
			return copying.Err()
		}
		// Guests are written in order, which is what NewestGuests goes by.
		guest := func(guest transfer.Guest) error {
			messages, err := recordOf(guest).messages()
			if pending = append(pending, messages...); err == nil && len(pending)+len(messages) > maxBatch {
				err, pending = s.writeMany(copying, pending), nil
			}
			return err
		}
		if err := source.Export(copying, room, guest); err != nil {
			return err
		}
		return s.writeMany(copying, pending)
	})
	if err := group.Wait(); err != nil {
		return err
	}
	pulse, err := source.LastPulse(ctx)
	if err != nil {
		return err
	}
	return s.SavePulse(ctx, pulse)
}

func recordOf(guest transfer.Guest) guestRecord {
	return guestRecord{ID: guest.ID, Name: guest.Name, Token: tokenWord(guest.Token), Added: guest.Added}
}

func (s *Store) copyRoom(ctx context.Context, room transfer.Room) (err error) {
	var end, chatEnd rooms.Position
	for _, entry := range room.Entries {
		if end, err = s.Append(ctx, room.Code, end, entry.Data, nil); err != nil {
			return err
		}
	}
	for _, line := range room.Chat {
		if chatEnd, err = s.AddChat(ctx, room.Code, chatEnd, line.Data, line.Added); err != nil {
			return err
		}
	}
	code := wordOf(room.Code)
	messages, err := listingMessages(code, nil, room.Listing)
	if err != nil {
		return err
	}
	for _, result := range room.Results {
		if room.Listing != nil && room.Listing.Result != nil && room.Listing.Result.Match == result.Match {
			continue // It came with the listing, and a batch may replace a subject only once.
		}
		msg, err := resultMessage(code, result)
		if err != nil {
			return err
		}
		messages = append(messages, msg)
	}
	if room.Deleted {
		messages = append(messages, tombstone(journals.at(code)))
	}
	return s.writeMany(ctx, messages)
}
