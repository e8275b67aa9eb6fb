package jetstream

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/transfer"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
	"github.com/parlour/parlour/rooms/sqlite"
)

const oldGuests = maxBatch/3 + 2 // more than one batch

var longAgo = time.Date(2020, time.May, 6, 7, 8, 9, 10, time.UTC)

// oldSite has some of everything.
func oldSite(t *testing.T) *sqlite.Store {
	ctx := t.Context()
	s, err := sqlite.Open(ctx, t.TempDir())
	ok(t, err)
	t.Cleanup(func() { s.Close() })
	var end rooms.Position
	for match := 1; match <= 2; match++ {
		listing := playing("ENDED", "0", "1")
		listing.Phase, listing.Result = rooms.Finished, &rooms.Result{Code: "ENDED", Match: match, Ended: longAgo}
		end = mustAppend(t, s, "ENDED", end, fmt.Sprint("match ", match), listing)
	}
	mustAppend(t, s, "GONE", 0, "gone", playing("GONE"))
	ok(t, s.DeleteRoom(ctx, "GONE"))
	mustAppend(t, s, "OPEN", 0, "create", playing("OPEN", "0"))
	mustAppend(t, s, "_house", 0, "settings", nil)
	for code, added := range map[string]time.Time{"OPEN": longAgo, "_lobby": longAgo.Add(1)} {
		_, err = s.AddChat(ctx, code, 0, []byte("hello"), added)
		ok(t, err)
	}
	for i := range oldGuests {
		ok(t, s.AddGuest(ctx, rooms.Guest{ID: fmt.Sprint(i), Name: fmt.Sprint("Guest ", i)}, rooms.TokenHash{byte(i)}, longAgo.Add(time.Duration(i))))
	}
	ok(t, s.SavePulse(ctx, time.Hour))
	return s
}

// tampered lets a test interfere with an export.
type tampered struct {
	transfer.Source
	exports int
	change  func(export int, room *transfer.Room) error
}

func (s *tampered) Export(ctx context.Context, room func(transfer.Room) error, guest func(transfer.Guest) error) error {
	s.exports++
	return s.Source.Export(ctx, func(r transfer.Room) error {
		if err := s.change(s.exports, &r); err != nil {
			return err
		}
		return room(r)
	}, guest)
}

func TestImport(t *testing.T) {
	t.Parallel()
	ctx, source := t.Context(), oldSite(t)
	config := Config{URL: natstest.Run(t, 1, nil).URL()}

	for want, change := range map[string]func(int, *transfer.Room) error{
		"interrupted": func(_ int, room *transfer.Room) error {
			if room.Code == "_lobby" {
				return errors.New("interrupted")
			}
			return nil
		},
		"the journal of OPEN differs": func(export int, room *transfer.Room) error { //nolint:unparam // The map sets its type.
			if export == 1 && room.Code == "OPEN" {
				room.Entries[0].Data = []byte("garbled")
			}
			return nil
		},
	} {
		_, err := Import(ctx, config, &tampered{Source: source, change: change})
		wantError(t, err, want)
		_, err = Open(ctx, config)
		wantError(t, err, "has not finished")
	}

	counts, err := Import(ctx, config, source)
	ok(t, err)
	if want := (Counts{Journals: 3, Entries: 4, Listings: 2, Results: 2, DeletedCodes: 1, Guests: oldGuests, ChatLines: 2}); counts != want {
		t.Errorf("copied %+v, want %+v", counts, want)
	}
	_, err = Import(ctx, config, source)
	wantError(t, err, "has been used already")

	s := mustOpen(t, config.URL)
	wantEntries(t, s, "ENDED", "match 1", "match 2")
	wantEntries(t, s, "_house", "settings")
	if _, err := s.Append(ctx, "GONE", 0, nil, nil); !errors.Is(err, rooms.ErrConflict) {
		t.Errorf("taking a deleted code gave error %v", err)
	}
	for name, ask := range map[string]func(rooms.Store) (any, error){
		"OpenRooms":    func(s rooms.Store) (any, error) { return s.OpenRooms(ctx) },
		"RoomsOf":      func(s rooms.Store) (any, error) { return s.RoomsOf(ctx, "1", 5) },
		"Results":      func(s rooms.Store) (any, error) { return s.Results(ctx) },
		"GuestByToken": func(s rooms.Store) (any, error) { return s.GuestByToken(ctx, rooms.TokenHash{1}) },
		"GuestByName":  func(s rooms.Store) (any, error) { return s.GuestByName(ctx, "Guest 1") },
		"NewestGuests": func(s rooms.Store) (any, error) { return s.NewestGuests(ctx, 9) },
		"LastPulse":    func(s rooms.Store) (any, error) { return s.LastPulse(ctx) },
		"ForgetGuests": func(s rooms.Store) (any, error) {
			return s.ForgetGuests(ctx, longAgo.Add(4), func(string) bool { return false })
		},
		"ForgetChat": func(s rooms.Store) (any, error) {
			err := s.ForgetChat(ctx, longAgo.Add(1))
			old, oldErr := s.ReadChat(ctx, "OPEN")
			young, youngErr := s.ReadChat(ctx, "_lobby")
			return [2]int{len(old), len(young)}, errors.Join(err, oldErr, youngErr)
		},
	} {
		want, wantErr := ask(source)
		got, err := ask(s)
		if err := errors.Join(wantErr, err); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v (error %v)", name, got, want, err)
		}
	}
}
