package storetest

import (
	"slices"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rules"
)

// These checks cover what a store keeps beside the journal.

func checkOpenRooms(s *fixture) {
	s.wantOpen()
	waiting := listing("A", rooms.Waiting, 0, "ana")
	waiting.Listed = false
	end := s.append("A", 0, "create", waiting)
	s.append("B", 0, "create", listing("B", rooms.Closed, 0))
	s.append("C", 0, "no listing", nil)
	end = s.append("A", end, "the listing stays", nil)
	s.wantOpen(waiting)

	playing := listing("D", rooms.Playing, 0, "ana", "bo")
	s.append("D", 0, "create", playing)
	s.wantOpen(waiting, playing)

	end = s.append("A", end, "finish", listing("A", rooms.Finished, 1, "ana", "bo"))
	s.wantOpen(playing)
	rematch := listing("A", rooms.Playing, 2, "bo", "ana")
	s.append("A", end, "rematch", rematch)
	s.wantOpen(rematch, playing)
}

func checkRoomsOf(s *fixture) {
	a := listing("A", rooms.Finished, time.Second, "ana", "bo")
	b := listing("B", rooms.Playing, time.Second+1, "bo", "ana")
	c := listing("C", rooms.Closed, 0, "ana", "")
	c.Changed = c.Changed.In(time.FixedZone("east", 9*60*60)) // The earliest, though its clock reads latest.
	bothSeats := listing("D", rooms.Playing, time.Minute, "ana", "ana")
	ends := map[string]rooms.Position{}
	for _, l := range []*rooms.Listing{b, bothSeats, c, a} {
		ends[l.Code] = s.append(l.Code, 0, "create", l)
	}
	s.wantRoomsOf("ana", 10, bothSeats, b, a, c)
	s.wantRoomsOf("ana", 2, bothSeats, b)
	s.wantRoomsOf("ana", 0)
	s.wantRoomsOf("ana", -1)
	s.wantRoomsOf("bo", 10, b, a)
	s.wantRoomsOf("an", 10)
	s.wantRoomsOf("", 10) // A free seat is nobody's.

	a = listing("A", rooms.Waiting, time.Hour, "", "bo")
	s.append("A", ends["A"], "leave", a)
	s.wantRoomsOf("ana", 10, bothSeats, b, c)
	s.wantRoomsOf("bo", 10, a, b)
}

func checkGuests(s *fixture) {
	namesake, token := rooms.Guest{ID: "other", Name: ana.Name}, rooms.TokenHash{31: 2}
	s.ok(s.store.AddGuest(s.ctx, ana, anaToken, epoch))
	s.wantError("renaming an unknown guest", s.store.RenameGuest(s.ctx, namesake.ID, "Bo"), rooms.ErrNotFound)
	if s.store.AddGuest(s.ctx, ana, token, epoch) == nil || s.store.AddGuest(s.ctx, namesake, anaToken, epoch) == nil {
		s.Error("a guest's id or token was given out again")
	}
	s.wantNoGuest(token, namesake.ID)
	s.wantGuest(anaToken, ana)

	s.ok(s.store.AddGuest(s.ctx, namesake, token, epoch))
	renamed := rooms.Guest{ID: ana.ID, Name: `'); -- "🎲"`}
	for range 2 {
		s.ok(s.store.RenameGuest(s.ctx, renamed.ID, renamed.Name))
	}
	s.wantGuest(anaToken, renamed)
	s.wantGuest(token, namesake)
}

func checkChat(s *fixture) {
	s.wantChat("A")
	s.say("B", "elsewhere")
	var said []string
	var ends []rooms.Position
	for i := range rooms.KeptLines + 2 {
		said = append(said, strconv.Itoa(i/2))
		ends = append(ends, s.say("A", said[i]))
	}
	for _, after := range []rooms.Position{0, ends[len(ends)-2], farBeyond} {
		_, err := s.store.AddChat(s.ctx, "A", after, []byte("refused"), epoch)
		s.wantError("a line anywhere but at the end", err, rooms.ErrConflict)
	}
	if end := storage.End(s.wantChat("A", said[2:]...)); end != ends[len(ends)-1] {
		s.Errorf("the chat ends at %d, and its last line was added at %d", end, ends[len(ends)-1])
	}
	s.wantChat("B", "elsewhere")

	s.wantEntries("B", 0)
	s.append("B", 0, "chat has not moved the journal", nil)
}

func checkPulse(s *fixture) {
	s.wantPulse(0)
	for _, now := range []rooms.Uptime{time.Second, 100_000*time.Hour + 1, time.Minute} {
		s.ok(s.store.SavePulse(s.ctx, now))
		s.wantPulse(now)
	}
}

func checkGuestBook(s *fixture) {
	bo, newToken := rooms.Guest{ID: "bo", Name: "Bo"}, rooms.TokenHash{31: 3}
	s.ok(s.store.AddGuest(s.ctx, ana, anaToken, epoch))
	s.ok(s.store.AddGuest(s.ctx, bo, rooms.TokenHash{31: 2}, epoch.Add(time.Second)))
	for limit, want := range [][]rooms.Guest{nil, {bo}, {bo, ana}, {bo, ana}} {
		if got, err := s.store.NewestGuests(s.ctx, limit); err != nil || !slices.Equal(got, want) {
			s.Errorf("the newest %d are %v, %v; want %v", limit, got, err, want)
		}
	}
	if got, err := s.store.GuestByName(s.ctx, "Bo"); err != nil || got != bo {
		s.Errorf("Bo is %v, %v", got, err)
	}
	_, err := s.store.GuestByName(s.ctx, "B%")
	s.wantError("another name", err, rooms.ErrNotFound)

	s.wantError("a token for an unknown guest", s.store.ReplaceToken(s.ctx, "nobody", newToken), rooms.ErrNotFound)
	s.ok(s.store.ReplaceToken(s.ctx, ana.ID, newToken))
	_, err = s.store.GuestByToken(s.ctx, anaToken)
	s.wantError("the old token", err, rooms.ErrNotFound)
	if got, err := s.store.GuestByToken(s.ctx, newToken); err != nil || got != ana {
		s.Errorf("the new token is %v's, %v", got, err)
	}
}

// finish appends a listing with a result.
func (s *fixture) finish(code string, after rooms.Position, match int, winner rules.Seat, ended time.Duration) (rooms.Position, rooms.Result) {
	s.Helper()
	l := listing(code, rooms.Finished, ended, "ana", "bo")
	l.Result = &rooms.Result{
		Code: code, Match: match, Game: l.Game, Event: "cup", Players: l.Players,
		Outcome: rules.Outcome{Winner: winner, Reason: "line"}, Ended: l.Changed,
	}
	return s.append(code, after, "finish", l), *l.Result
}

func (s *fixture) wantResults(want ...rooms.Result) {
	s.Helper()
	if got, err := s.store.Results(s.ctx); err != nil || !slices.Equal(got, want) {
		s.Errorf("the results are %v, %v; want %v", got, err, want)
	}
}

func checkResults(s *fixture) {
	end, first := s.finish("B", 0, 1, 0, time.Second)
	end = s.append("B", end, "rematch", listing("B", rooms.Playing, 0))
	end, _ = s.finish("B", end, 2, 0, time.Hour)
	_, between := s.finish("A", 0, 1, rules.Nobody, time.Minute)
	_, corrected := s.finish("B", end, 2, 1, time.Hour)
	s.wantResults(first, between, corrected)
	s.ok(s.store.DeleteRoom(s.ctx, "B"))
	s.wantResults(between)
}

func checkErase(s *fixture) {
	s.finish("A", 0, 1, 0, 0)
	s.append("B", 0, "create", listing("B", rooms.Playing, 0, "ana"))
	s.append("_house", 0, "settings", nil)
	s.say("B", "hello")
	s.ok(s.store.AddGuest(s.ctx, ana, anaToken, epoch))
	s.ok(s.store.Erase(s.ctx))

	s.wantResults()
	s.wantOpen()
	s.wantChat("B")
	s.wantEntries("A", 0)
	s.wantConflict("A", 0)
	s.append("_house", 0, "anew", nil)
	s.wantEntries("_house", 0, "anew")
	_, err := s.store.GuestByToken(s.ctx, anaToken)
	s.wantError("an erased guest", err, rooms.ErrNotFound)
}
