package formats

import (
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/sqlite"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
)

// maxSteps bounds a match, in moves and waits.
const maxSteps = 3000

// site is a hub and its party on a store. Its methods that wait need virtual time.
type site struct {
	*testing.T
	store store
	hub   *rooms.Hub
	party *party.Party
	rng   *rand.Rand
	// guests holds the ids of all who play.
	guests []string
}

type store interface {
	rooms.Store
	Close() error
}

// failing turns whatever is logged into a failure.
type failing struct{ *testing.T }

func (f failing) Write(line []byte) (int, error) {
	f.Errorf("logged: %s", line)
	return len(line), nil
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func openSite(t *testing.T, dir string) *site { return siteOn(t, must(sqlite.Open(t.Context(), dir))) }

func siteOn(t *testing.T, store store) *site {
	log := slog.New(slog.NewTextHandler(failing{t}, nil))
	s := &site{T: t, store: store, rng: rand.New(rand.NewPCG(1, 2))}
	s.hub = must(rooms.Open(t.Context(), rooms.Config{Store: s.store, Games: catalog.Games(), Log: log, NoRateLimits: true}))
	s.party = must(party.Open(t.Context(), party.Config{Hub: s.hub, Journal: s.store, Log: log}))
	return s
}

func (s *site) close() {
	s.party.Close()
	check(s.hub.Close())
	check(s.store.Close())
}

func (s *site) look(code string) *rooms.Snapshot { return must(s.hub.Look(s.Context(), code)) }

// send carries out a command on the board that the guest sees now.
func (s *site) send(code, guest string, c rooms.Command) rooms.Command {
	watch := must(s.hub.Watch(s.Context(), code, guest, func() {}))
	defer watch.Close()
	view := watch.Latest().View(watch.Latest().SeatOf(guest))
	c.ID, c.Match, c.Turn = strconv.FormatUint(rand.Uint64(), 36), view.Match, view.Turn
	must(watch.Do(s.Context(), c))
	return c
}

// replay rebuilds a running match from its journal, for a test to choose moves in.
func (s *site) replay(code string) rules.Match {
	view := s.look(code).View(rules.Spectator)
	match, _, err := must(s.hub.Games().Find(view.Settings.Game)).Start(view.Settings.Options)
	check(err)
	for _, move := range movesOf(must(s.store.Read(s.Context(), code, 0))) {
		match, _, err = match.Play(move.By, move.Text)
		check(err)
	}
	return match
}

// step makes one move for a person, or waits for a bot or for chance.
func (s *site) step(code string) (guest string, sent rooms.Command) {
	guest, sent = s.move(code)
	s.wait(time.Second)
	return guest, sent
}

func (s *site) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// move makes one move, if a person is to act.
func (s *site) move(code string) (guest string, sent rooms.Command) {
	snapshot := s.look(code)
	toAct := snapshot.View(rules.Spectator).Status.ToAct
	i := slices.IndexFunc(s.guests, func(guest string) bool { return toAct.Has(snapshot.SeatOf(guest)) })
	if i >= 0 {
		guest = s.guests[i]
		move := s.replay(code).Suggest(s.Context(), rules.Easy, snapshot.SeatOf(guest), s.rng)
		sent = s.send(code, guest, rooms.Command{Kind: rooms.Play, Move: move})
	}
	return guest, sent
}

// finish plays a match until its rules end it.
func (s *site) finish(code string) {
	for range maxSteps {
		if outcome := s.look(code).View(rules.Spectator).Status.Outcome; outcome != nil {
			if s.replay(code).Status().Outcome == nil {
				s.Errorf("%s was cut short: %s", code, outcome.Reason)
			}
			return
		}
		s.step(code)
	}
	s.Fatalf("%s does not end", code)
}

// tables answers the calls of a tournament's round, and returns the rooms that are playing.
func (s *site) tables(id string) (codes []string) {
	for _, guest := range s.guests {
		if s.party.Call(s.Context(), guest).Duty == party.GetReady {
			check(s.party.Ready(s.Context(), id, guest))
		}
	}
	rounds := must(s.party.View(s.Context(), id)).Rounds
	for _, table := range rounds[len(rounds)-1].Tables {
		if table.State == party.Playing {
			codes = append(codes, table.Code)
		}
	}
	return codes
}

// movesOf returns the moves of a journal's latest match, secrets included. A takeback undoes the
// last move of the seat that asked for it, and any reply.
func movesOf(journal []rooms.Record) (moves []rules.Move) {
	for _, record := range journal {
		var entry struct {
			Kind, Move string
			Seat       rules.Seat
		}
		check(json.Unmarshal(record.Data, &entry))
		switch entry.Kind {
		case "moved":
			moves = append(moves, rules.Move{By: entry.Seat, Text: entry.Move})
		case "rematched":
			moves = nil
		case "took-back":
			for moves[len(moves)-1].By == entry.Seat {
				moves = moves[:len(moves)-1]
			}
			moves = moves[:len(moves)-1]
		}
	}
	return moves
}
