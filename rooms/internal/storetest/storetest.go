// Package storetest holds the suite that every [rooms.Store] passes, and a store in memory for
// tests of the hub.
package storetest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rules"
)

// Opener returns an empty store, which it closes when the test ends. For a durable store it also
// returns reopen, which closes the store and opens the same data again; otherwise reopen is nil.
type Opener func(t *testing.T) (store rooms.Store, reopen func() rooms.Store)

// Run checks the contract of [rooms.Store], on a new store for each subtest.
func Run(t *testing.T, open Opener) {
	for _, test := range []struct {
		name  string
		check func(*fixture)
	}{
		{"entries are read in order", checkOrder},
		{"an append anywhere but the end conflicts", checkConflicts},
		{"racing appends have one winner", checkRaces},
		{"followers hear of stored entries", checkFollow},
		{"a deleted room stays taken", checkDelete},
		{"open rooms follow the latest listing", checkOpenRooms},
		{"a guest's rooms come latest first", checkRoomsOf},
		{"guests", checkGuests},
		{"guests are found by name and age, and get new tokens", checkGuestBook},
		{"results keep each match's last correction", checkResults},
		{"erasing leaves only taken codes", checkErase},
		{"chat keeps its last lines", checkChat},
		{"pulse", checkPulse},
		{"ended rooms are found by age", checkEndedRooms},
		{"old chat is forgotten", checkForgetChat},
		{"old guests without a seat are forgotten", checkForgetGuests},
		{"bytes are opaque", checkOpaque},
		{"no memory is shared with callers", checkAliasing},
		{"a cancelled context does nothing", checkCancelled},
		{"everything survives a reopen", checkReopen},
	} {
		t.Run(test.name, func(t *testing.T) {
			store, reopen := open(t)
			test.check(&fixture{T: t, ctx: t.Context(), store: store, reopen: reopen})
		})
	}
}

// fixture is one test and its store.
type fixture struct {
	*testing.T
	ctx    context.Context
	store  rooms.Store
	reopen func() rooms.Store
}

var (
	epoch = time.Date(2030, time.March, 4, 5, 6, 7, 0, time.UTC)

	ana      = rooms.Guest{ID: "ana", Name: "Ана"}
	anaToken = rooms.TokenHash{31: 1}
)

const farBeyond = rooms.Position(math.MaxUint64)

// listing fills every field, so that a store which drops one is caught.
func listing(code string, phase rooms.Phase, changed time.Duration, players ...string) *rooms.Listing {
	l := &rooms.Listing{
		Code: code, Game: "tictactoe", Options: rules.Options{"size": "3"}, Clock: "3+2",
		Phase: phase, Listed: true, Pairing: rooms.AnyGame, Matches: 2,
		Created: epoch, Changed: epoch.Add(changed), Due: time.Hour + 1,
	}
	copy(l.Players[:], players)
	return l
}

func (s *fixture) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *fixture) wantError(what string, err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Errorf("%s: got error %v, want %v", what, err, want)
	}
}

func (s *fixture) append(code string, after rooms.Position, data string, l *rooms.Listing) rooms.Position {
	s.Helper()
	position, err := s.store.Append(s.ctx, code, after, []byte(data), l)
	s.ok(err)
	if position <= after {
		s.Fatalf("an append after %d landed at %d", after, position)
	}
	return position
}

// wantConflict also offers an open listing, which must not reach the index.
func (s *fixture) wantConflict(code string, after rooms.Position) {
	s.Helper()
	_, err := s.store.Append(s.ctx, code, after, []byte("refused"), listing(code, rooms.Playing, 0, "intruder"))
	s.wantError(fmt.Sprintf("append to %s after %d", code, after), err, rooms.ErrConflict)
	s.wantRoomsOf("intruder", 1)
}

func (s *fixture) wantEntries(code string, after rooms.Position, want ...string) []rooms.Record {
	s.Helper()
	records, err := s.store.Read(s.ctx, code, after)
	s.ok(err)
	if !slices.EqualFunc(records, want, func(r rooms.Record, data string) bool { return string(r.Data) == data }) {
		s.Fatalf("%s after %d holds %.40v, want %.40q", code, after, records, want)
	}
	return records
}

// say adds a line wherever a stream ends.
func (s *fixture) say(code, line string) rooms.Position {
	s.Helper()
	lines, err := s.store.ReadChat(s.ctx, code)
	s.ok(err)
	position, err := s.store.AddChat(s.ctx, code, storage.End(lines), []byte(line), epoch)
	s.ok(err)
	return position
}

func (s *fixture) wantChat(code string, want ...string) []rooms.Record {
	s.Helper()
	lines, err := s.store.ReadChat(s.ctx, code)
	s.ok(err)
	if !slices.EqualFunc(lines, want, func(line rooms.Record, text string) bool { return string(line.Data) == text }) {
		s.Fatalf("the chat of %s is %.40v, want %.40q", code, lines, want)
	}
	return lines
}

// wantOpen takes listings in the order of their codes.
func (s *fixture) wantOpen(want ...*rooms.Listing) []rooms.Listing {
	s.Helper()
	got, err := s.store.OpenRooms(s.ctx)
	s.ok(err)
	slices.SortFunc(got, func(a, b rooms.Listing) int { return strings.Compare(a.Code, b.Code) })
	s.wantListings("open rooms", got, want)
	return got
}

func (s *fixture) wantRoomsOf(guest string, limit int, want ...*rooms.Listing) []rooms.Listing {
	s.Helper()
	got, err := s.store.RoomsOf(s.ctx, guest, limit)
	s.ok(err)
	s.wantListings(fmt.Sprintf("up to %d rooms of %q", limit, guest), got, want)
	return got
}

func (s *fixture) wantListings(what string, got []rooms.Listing, want []*rooms.Listing) {
	s.Helper()
	if len(got) != len(want) {
		s.Fatalf("%s: got %+v, want %d listings", what, got, len(want))
	}
	inUTC := func(l rooms.Listing) rooms.Listing {
		l.Created, l.Changed = l.Created.UTC(), l.Changed.UTC()
		return l
	}
	for i := range got {
		if !reflect.DeepEqual(inUTC(got[i]), inUTC(*want[i])) {
			s.Fatalf("%s: listing %d is %+v, want %+v", what, i, got[i], *want[i])
		}
	}
}

func (s *fixture) wantGuest(token rooms.TokenHash, want rooms.Guest) {
	s.Helper()
	byToken, err := s.store.GuestByToken(s.ctx, token)
	s.ok(err)
	byID, err := s.store.GuestByID(s.ctx, want.ID)
	s.ok(err)
	if byToken != want || byID != want {
		s.Errorf("got %+v by token and %+v by id, want %+v", byToken, byID, want)
	}
}

func (s *fixture) wantNoGuest(token rooms.TokenHash, id string) {
	s.Helper()
	_, err := s.store.GuestByToken(s.ctx, token)
	s.wantError("an unknown token", err, rooms.ErrNotFound)
	_, err = s.store.GuestByID(s.ctx, id)
	s.wantError("an unknown id", err, rooms.ErrNotFound)
}

func (s *fixture) wantPulse(want rooms.Uptime) {
	s.Helper()
	got, err := s.store.LastPulse(s.ctx)
	s.ok(err)
	if got != want {
		s.Errorf("the pulse is %v, want %v", got, want)
	}
}
