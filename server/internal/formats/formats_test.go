package formats

import (
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/sqlite"
)

// stored returns the databases of a format, the oldest first, without their endings.
func stored(format int) (names []string) {
	for _, letter := range []string{"", "[b-z]"} {
		for _, file := range must(filepath.Glob(filepath.Join("testdata", fmt.Sprint("format-", format, letter, ".db.gz")))) {
			names = append(names, strings.TrimSuffix(file, ".db.gz"))
		}
	}
	return names
}

func manifestOf(name string) (m manifest) {
	check(json.Unmarshal(must(os.ReadFile(name+".json")), &m))
	return m
}

// formatOf reads user_version from a database's header.
func formatOf(database []byte) int { return int(binary.BigEndian.Uint32(database[60:])) }

func TestEveryFormatIsReadAndPlayedOn(t *testing.T) {
	dir := t.TempDir()
	check(must(sqlite.Open(t.Context(), dir)).Close())
	current := formatOf(must(os.ReadFile(filepath.Join(dir, "parlour.db"))))
	if current < 1 {
		t.Fatalf("a new database has format %d", current)
	}
	for format := 1; format <= current; format++ {
		if stored(format) == nil {
			t.Errorf("format %d has no stored database; see this package's comment", format)
		}
		for _, name := range stored(format) {
			t.Run(filepath.Base(name), func(t *testing.T) {
				t.Parallel()
				dir, m := unpack(t, name, format), manifestOf(name)
				synctest.Test(t, func(t *testing.T) {
					s := openSite(t, dir)
					defer s.close()
					s.compare(m, func(fact string) string { return fact })
					s.playOn(m)
				})
			})
		}
	}
}

func unpack(t *testing.T, name string, format int) (dir string) {
	t.Helper()
	file := must(os.Open(name + ".db.gz"))
	defer file.Close()
	database := must(io.ReadAll(must(gzip.NewReader(file))))
	if got := formatOf(database); got != format {
		t.Fatalf("the stored database has format %d", got)
	}
	dir = t.TempDir()
	check(os.WriteFile(filepath.Join(dir, "parlour.db"), database, 0o600))
	return dir
}

// compare holds the site to a manifest, in that part of each fact which keep returns.
func (s *site) compare(m manifest, keep func(fact string) string) {
	for _, token := range m.Tokens {
		s.guests = append(s.guests, must(s.hub.Identify(s.Context(), token)).ID)
	}
	// A move that is sent again must change no fact.
	watch := must(s.hub.Watch(s.Context(), m.Resend.Room, m.Resend.Guest, func() {}))
	defer watch.Close()
	must(watch.Do(s.Context(), m.Resend.Command))

	facts := s.facts(m)
	for i := range min(len(facts), len(m.Facts)) {
		if keep(facts[i]) != keep(m.Facts[i]) {
			s.Fatalf("\n got %s\nwant %s", facts[i], m.Facts[i])
		}
	}
	if len(facts) != len(m.Facts) {
		s.Fatalf("got %d facts, want %d", len(facts), len(m.Facts))
	}
}

func (s *site) playOn(m manifest) {
	if m.Party != nil {
		s.finishQuiz(m.Party.Quizzes[1])
		s.finishArena(m.Party.Arenas[1])
	}
	for range must(s.party.View(s.Context(), m.Tournament)).LastRound {
		for _, code := range s.tables(m.Tournament) {
			s.finish(code)
		}
		s.wait(10 * time.Second) // the players read their results
	}
	if view := must(s.party.View(s.Context(), m.Tournament)); view.Phase != party.Finished || len(view.Podium) == 0 {
		s.Errorf("the tournament is %s, in round %d", view.Phase, view.Round)
	}
	for _, code := range slices.Backward(m.Rooms) { // The last has a clock.
		if s.look(code).View(0).Phase == rooms.Waiting {
			must(s.hub.Join(s.Context(), code, s.guests[2]))
		}
		if s.look(code).View(0).Phase == rooms.Playing {
			s.finish(code)
		}
	}
	if open := must(s.store.OpenRooms(s.Context())); len(open) > 0 {
		s.Errorf("%d rooms are still open", len(open))
	}
}
